#include "interpreter/pipeline/stages/clipping.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace fragstep::raster {
namespace {

// Keeps the part where `distanceOf` is not negative. `settle` may put a new vertex exactly on the plane.
template <class Distance, class Settle>
void cutByPlane(Clipped& shape, bool isLine, Distance distanceOf, Settle settle) {
  std::array<double, std::tuple_size_v<decltype(shape.vertices)>> distances;
  bool cuts = false;
  for (std::size_t i = 0; i < shape.count; ++i) {
    distances[i] = distanceOf(shape.vertices[i]);
    cuts = cuts || distances[i] < 0;
  }
  if (!cuts) return;

  Clipped kept;
  for (std::size_t i = 0; i < shape.count && kept.count + 2 <= kept.vertices.size(); ++i) {
    const std::size_t next = (i + 1) % shape.count;
    if (distances[i] >= 0) kept.vertices[kept.count++] = shape.vertices[i];
    if ((distances[i] >= 0) == (distances[next] >= 0) || (isLine && next == 0)) continue;
    // Always measured from the inside, so that an edge's direction does not matter.
    const auto [inside, outside] = distances[i] >= 0 ? std::pair(i, next) : std::pair(next, i);
    const double share = distances[inside] / (distances[inside] - distances[outside]);
    Clipped::Vertex& cut = kept.vertices[kept.count++] = shape.vertices[inside];
    const Clipped::Vertex& far = shape.vertices[outside];
    for (std::size_t c = 0; c < 4; ++c) cut.position[c] += share * (far.position[c] - cut.position[c]);
    for (std::size_t c = 0; c < 3; ++c) cut.weights[c] += share * (far.weights[c] - cut.weights[c]);
    if (share > 0) settle(cut);
  }
  std::copy_n(kept.vertices.begin(), kept.count, shape.vertices.begin());
  shape.count = kept.count;
}

}  // namespace

ClipPosition Clipped::Vertex::rounded() const {
  return {static_cast<float>(position[0]), static_cast<float>(position[1]), static_cast<float>(position[2]),
          static_cast<float>(position[3])};
}

Clipped clip(const DrawPlan& plan, const ShadedVertices& shaded, std::span<const std::uint32_t> rows) {
  Clipped shape;
  for (const std::uint32_t row : rows) {
    const ClipPosition& position = shaded.position(row);
    shape.vertices[shape.count] = {{position[0], position[1], position[2], position[3]}, {0, 0, 0}};
    shape.vertices[shape.count].weights[shape.count] = 1;
    ++shape.count;
  }
  const bool isLine = rows.size() == 2;
  for (const std::size_t axis : {2, 0, 1}) {
    if (axis == 2 && plan.draw.state.depth.clamps) continue;
    for (const bool isLow : {true, false}) {
      const double side = isLow ? plan.viewport.lowSides()[axis] : 1;
      const double inward = isLow ? 1 : -1;
      cutByPlane(
          shape, isLine,
          [&](const Clipped::Vertex& vertex) { return inward * (vertex.position[axis] - side * vertex.position[3]); },
          [&](Clipped::Vertex& vertex) { vertex.position[axis] = side * vertex.position[3]; });
    }
  }
  for (std::uint32_t plane = 0; plane < plan.clipDistances; ++plane) {
    std::array<double, 3> distances{};
    for (std::size_t corner = 0; corner < rows.size(); ++corner) {
      constexpr float kLargest = std::numeric_limits<float>::max();
      distances[corner] = std::clamp(shaded.number(rows[corner], plan.distanceColumn + plane), -kLargest, kLargest);
      if (std::isnan(distances[corner])) shape.count = 0;
    }
    const auto distanceOf = [&](const Clipped::Vertex& vertex) {
      return vertex.weights[0] * distances[0] + vertex.weights[1] * distances[1] + vertex.weights[2] * distances[2];
    };
    cutByPlane(shape, isLine, distanceOf, [](Clipped::Vertex&) {});
  }
  // Only a primitive that passes through the eye still has such a vertex, and it is seen edge on.
  const auto atTheEye = [](const Clipped::Vertex& vertex) { return vertex.position[3] < kLeastW; };
  if (shape.count < rows.size() || std::ranges::any_of(std::span(shape.vertices).first(shape.count), atTheEye)) {
    shape.count = 0;
  }
  return shape;
}

}  // namespace fragstep::raster
