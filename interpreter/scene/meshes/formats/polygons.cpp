#include "interpreter/scene/meshes/formats/polygons.h"

#include <algorithm>
#include <cmath>

#include "interpreter/scene/meshes/mesh_limits.h"
#include "interpreter/scene/meshes/space.h"

namespace fragstep {

void PolygonCutter::flatten(std::span<const std::uint32_t> corners, std::span<const std::array<float, 3>> positions) {
  const auto place = [&](std::size_t corner) {
    return space::vectorOf(positions[corners[corner]]) - space::vectorOf(positions[corners[0]]);
  };
  space::Vector normal;
  for (std::size_t corner = 2; corner < corners.size(); ++corner) normal += cross(place(corner - 1), place(corner));
  const space::Vector across =
      cross(normal, std::abs(normal.x) > std::abs(normal.y) ? space::Vector{0, 1, 0} : space::Vector{1, 0, 0});
  const space::Vector up = cross(normal, across);
  ring_.clear();
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    ring_.push_back({dot(place(corner), across), dot(place(corner), up), corners[corner]});
  }
}

double PolygonCutter::turn(const Corner& a, const Corner& b, const Corner& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool PolygonCutter::isConvex() const {
  for (std::size_t first = 0; first < ring_.size(); ++first) {
    if (turn(at(first), at(first + 1), at(first + 2)) < 0) return false;
  }
  return true;
}

bool PolygonCutter::isEar(std::size_t first) const {
  const Corner& a = at(first);
  const Corner& b = at(first + 1);
  const Corner& c = at(first + 2);
  return turn(a, b, c) > 0 && std::ranges::none_of(ring_, [&](const Corner& other) {
           const auto isAt = [&](const Corner& corner) { return corner.x == other.x && corner.y == other.y; };
           return turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0 && !isAt(a) && !isAt(b) &&
                  !isAt(c);
         });
}

bool PolygonCutter::cut(std::span<const std::uint32_t> corners, std::span<const std::array<float, 3>> positions,
                        std::vector<std::uint32_t>& triangles) {
  if (corners.size() == 3) {
    triangles.insert(triangles.end(), corners.begin(), corners.end());
    return true;
  }
  flatten(corners, positions);
  if (!isConvex()) {
    // A polygon that crosses itself runs out of ears, and the rest of it becomes a fan.
    for (std::size_t first = 0, misses = 0; ring_.size() > 3 && misses < ring_.size();) {
      tests_ += ring_.size();
      if (tests_ > limits::kPolygonTests) return false;
      if (!isEar(first)) {
        ++first;
        ++misses;
        continue;
      }
      triangles.insert(triangles.end(), {at(first).vertex, at(first + 1).vertex, at(first + 2).vertex});
      const std::size_t tip = (first + 1) % ring_.size();
      ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
      first = tip + ring_.size() - 1;
      misses = 0;
    }
  }
  for (std::size_t last = 2; last < ring_.size(); ++last) {
    triangles.insert(triangles.end(), {ring_[0].vertex, ring_[last - 1].vertex, ring_[last].vertex});
  }
  return true;
}

}  // namespace fragstep
