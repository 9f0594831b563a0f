#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "interpreter/pipeline/stages/edge_function.h"
#include "interpreter/pipeline/stages/setup.h"

namespace fragstep::raster {

// For each sample, a bit for each pixel of a row in which it is covered.
template <std::size_t kCount>
using RowBits = std::array<std::uint64_t, kCount>;

template <std::size_t kCount>
std::uint64_t pixelsOf(const RowBits<kCount>& row) {
  std::uint64_t pixels = 0;
  for (const std::uint64_t ofSample : row) pixels |= ofSample;
  return pixels;
}

// Which pixels' centres a piece covers: those of its box at which no edge is negative.
class Coverage {
 public:
  Coverage(const Piece& piece, std::uint32_t corners);

  // In proportion to the linear weights of the piece's vertices. For a point, the second and third are gl_PointCoord.
  const std::array<EdgeFunction, 3>& weights() const { return weights_; }
  std::int64_t sumOfWeights() const { return sum_; }

  Box box() const { return box_; }

  // For [x0, x1), which lies in the box and is at most kRowBits wide.
  RowBits<1> rowOf(int x0, int x1, int y) const {
    if (x1 - x0 > kWidestTestedRow) return {wideRowOf(x0, x1, y)};
    std::uint64_t row = 0;
    std::int64_t a = edges_[0].at(x0, y);
    std::int64_t b = edges_[1].at(x0, y);
    std::int64_t c = edges_[2].at(x0, y);
    for (int x = 0; x < x1 - x0; ++x, a += edges_[0].perX, b += edges_[1].perX, c += edges_[2].perX) {
      row |= static_cast<std::uint64_t>((a | b | c) >= 0) << x;
    }
    return {row};
  }

 private:
  static constexpr int kWidestTestedRow = 6;  // A wider row is quicker found by dividing.

  std::uint64_t wideRowOf(int x0, int x1, int y) const;
  void setUpLine(const Piece& piece);

  Box box_;
  std::array<EdgeFunction, 3> edges_;
  std::array<EdgeFunction, 3> weights_;
  std::int64_t sum_ = 0;
};

// Which samples of a multisampled target a piece covers. A primitive gives a pixel one fragment, so where the pieces
// of a clipped triangle share a pixel, one of them takes the samples of all.
class SampleCoverage {
 public:
  SampleCoverage(const Piece& piece, std::uint32_t corners, const Coverage& centres);

  Box box() const { return box_; }
  RowBits<kPixelSamples> rowOf(int x0, int x1, int y) const;

 private:
  using Outline = std::array<EdgeFunction, 4>;

  static Outline outlineOf(const Piece& piece, std::uint32_t corners, const Coverage& centres);
  static RowBits<kPixelSamples> samplesWithin(const Outline& outline, int x0, int x1, int y);

  Box box_;
  Outline own_;
  std::vector<Outline> fan_;  // Of all the primitive's pieces, if it has several.
  std::size_t placeInFan_;
};

}  // namespace fragstep::raster
