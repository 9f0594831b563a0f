#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "interpreter/pipeline/stages/viewport.h"

namespace fragstep::raster {

inline constexpr int kRowBits = 64;  // The most pixels of a row that are tested at once, with a bit for each.

// An exact linear function of a place in a pixel: by default, of its centre.
struct EdgeFunction {
  std::int64_t perX = 0;
  std::int64_t perY = 0;
  std::int64_t atOrigin = 0;

  std::int64_t at(int x, int y) const { return perX * x + perY * y + atOrigin; }
  std::int64_t changeOver(SubpixelOffset offset) const {
    return (perX >> kSubpixelBits) * offset.x + (perY >> kSubpixelBits) * offset.y;
  }
};

// The function `perX * (x - from.x) + perY * (y - from.y) + offset` of a place in subpixels.
inline EdgeFunction measuredFrom(const ScreenVertex& from, std::int64_t perX, std::int64_t perY,
                                 std::int64_t offset = 0) {
  return {perX * kSubpixels, perY * kSubpixels,
          perX * (kSubpixels / 2 - from.x) + perY * (kSubpixels / 2 - from.y) + offset};
}

// The fill rule: a place on an edge belongs to the shape that lies towards +x or, for a level edge, towards +y.
inline EdgeFunction withFillRule(EdgeFunction edge) {
  edge.atOrigin -=
      static_cast<int>(edge.perX < 0) | (static_cast<int>(edge.perX == 0) & static_cast<int>(edge.perY < 0));
  return edge;
}

// A bit for each pixel of [x0, x1) at which no edge is negative, at `offset` from the pixel's centre.
template <std::size_t kEdges>
[[gnu::always_inline]] inline std::uint64_t rowWithin(const std::array<EdgeFunction, kEdges>& edges, int x0, int x1,
                                                      int y, SubpixelOffset offset = {}) {
  std::int64_t begin = 0;
  std::int64_t end = x1 - x0;
  for (const EdgeFunction& edge : edges) {
    const std::int64_t first = edge.at(x0, y) + edge.changeOver(offset);
    const std::int64_t last = first + edge.perX * (x1 - x0 - 1);
    if ((first | last) >= 0) continue;
    if ((first & last) < 0) return 0;
    if (first < 0) {
      begin = std::max(begin, (edge.perX - 1 - first) / edge.perX);
    } else {
      end = std::min(end, first / -edge.perX + 1);
    }
  }
  return begin < end ? ~std::uint64_t{0} >> (kRowBits - (end - begin)) << begin : 0;
}

}  // namespace fragstep::raster
