#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace fragstep {

// Cuts polygons into triangles that keep their winding: a convex one as a fan from its first corner, and any other by
// clipping ears.
class PolygonCutter {
 public:
  // Appends corners.size() - 2 triangles. Returns false once limits::kPolygonTests has been passed.
  bool cut(std::span<const std::uint32_t> corners, std::span<const std::array<float, 3>> positions,
           std::vector<std::uint32_t>& triangles);

 private:
  struct Corner {
    double x = 0;
    double y = 0;
    std::uint32_t vertex = 0;
  };

  void flatten(std::span<const std::uint32_t> corners, std::span<const std::array<float, 3>> positions);
  static double turn(const Corner& a, const Corner& b, const Corner& c);  // Positive to the left.
  const Corner& at(std::size_t index) const { return ring_[index % ring_.size()]; }
  bool isConvex() const;
  bool isEar(std::size_t first) const;

  std::vector<Corner> ring_;  // What is left of the polygon, in its own plane and anticlockwise.
  std::size_t tests_ = 0;
};

}  // namespace fragstep
