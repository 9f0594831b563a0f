#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "interpreter/pipeline/stages/setup.h"

namespace fragstep::raster {

// An exact linear function of a pixel's centre.
struct EdgeFunction {
  std::int64_t perX = 0;
  std::int64_t perY = 0;
  std::int64_t atOrigin = 0;

  std::int64_t at(int x, int y) const { return perX * x + perY * y + atOrigin; }
};

// Which pixels a piece covers: those of its box at which no edge is negative.
class Coverage {
 public:
  Coverage(const Piece& piece, std::uint32_t corners);

  // In proportion to the linear weights of the piece's vertices. For a point, the second and third are gl_PointCoord.
  const std::array<EdgeFunction, 3>& weights() const { return weights_; }
  std::int64_t sumOfWeights() const { return sum_; }

  // Calls `visit(corner, lanes)` for each quad that has a covered pixel in `area`, with a bit for each such lane.
  template <class Visit>
  void forEachQuad(Box area, Visit visit) const {
    area = area & box_;
    for (int left = area.x0 & ~1; left < area.x1; left += kRowBits) {
      const int x0 = std::max(area.x0, left);
      const int x1 = std::min(area.x1, left + kRowBits);
      for (int y = area.y0 & ~1; y < area.y1; y += 2) {
        const std::uint64_t low = y >= area.y0 ? rowOf(x0, x1, y) << (x0 - left) : 0;
        const std::uint64_t high = y + 1 < area.y1 ? rowOf(x0, x1, y + 1) << (x0 - left) : 0;
        const std::uint64_t either = low | high;
        for (std::uint64_t quads = (either | either >> 1) & 0x5555555555555555; quads != 0; quads &= quads - 1) {
          const int x = std::countr_zero(quads);
          visit(Pixel{left + x, y}, static_cast<unsigned>((low >> x & 3) | (high >> x & 3) << 2));
        }
      }
    }
  }

  bool covers(Pixel pixel) const { return box_.contains(pixel) && rowOf(pixel.x, pixel.x + 1, pixel.y) != 0; }
  bool coversAny() const;

 private:
  static constexpr int kRowBits = 64;
  static constexpr int kWidestTestedRow = 6;  // A wider row is quicker found by dividing.

  // A bit for each covered pixel of [x0, x1), which is at most kRowBits wide.
  std::uint64_t rowOf(int x0, int x1, int y) const {
    if (x1 - x0 > kWidestTestedRow) return wideRowOf(x0, x1, y);
    std::uint64_t row = 0;
    std::int64_t a = edges_[0].at(x0, y);
    std::int64_t b = edges_[1].at(x0, y);
    std::int64_t c = edges_[2].at(x0, y);
    for (int x = 0; x < x1 - x0; ++x, a += edges_[0].perX, b += edges_[1].perX, c += edges_[2].perX) {
      row |= static_cast<std::uint64_t>((a | b | c) >= 0) << x;
    }
    return row;
  }
  std::uint64_t wideRowOf(int x0, int x1, int y) const;
  void setUpLine(const Piece& piece);

  Box box_;
  std::array<EdgeFunction, 3> edges_;
  std::array<EdgeFunction, 3> weights_;
  std::int64_t sum_ = 0;
};

}  // namespace fragstep::raster
