#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "interpreter/pipeline/stages/coverage.h"

// The ways to walk what a Coverage or a SampleCoverage covers.
namespace fragstep::raster {

// Has the bit `sample * kQuadLanes + lane` for each sample of a quad that it holds.
using QuadSamples = std::uint16_t;

constexpr unsigned lanesIn(unsigned samples) { return (samples | samples >> 4 | samples >> 8 | samples >> 12) & 0xf; }

constexpr SampleMask samplesOfLane(QuadSamples samples, int lane) {
  const unsigned spread = samples >> lane & 0x1111U;
  return (spread | spread >> 3 | spread >> 6 | spread >> 9) & kAllSamples;
}

// Up to kRowBits / 2 quads side by side.
template <std::size_t kCount>
struct QuadRow {
  Pixel corner;
  RowBits<kCount> low{};
  RowBits<kCount> high{};

  // Calls `visit(corner, samples)` for each quad in which something is covered.
  template <class Visit>
  void forEachQuad(Visit visit) const {
    const std::uint64_t either = pixelsOf(low) | pixelsOf(high);
    for (std::uint64_t quads = (either | either >> 1) & 0x5555555555555555; quads != 0; quads &= quads - 1) {
      const int x = std::countr_zero(quads);
      unsigned samples = 0;
#pragma GCC unroll 4
      for (std::size_t sample = 0; sample < kCount; ++sample)
        samples |= static_cast<unsigned>((low[sample] >> x & 3) | (high[sample] >> x & 3) << 2) << sample * kQuadLanes;
      visit(Pixel{corner.x + x, corner.y}, samples);
    }
  }
};

template <class Covered, class Visit>
void forEachQuadRow(const Covered& covered, Box area, Visit visit) {
  using Bits = decltype(covered.rowOf(0, 0, 0));
  area = area & covered.box();
  for (int y = area.y0 & ~1; y < area.y1; y += 2) {
    for (int left = area.x0 & ~1; left < area.x1; left += kRowBits) {
      const int x0 = std::max(area.x0, left);
      const int x1 = std::min(area.x1, left + kRowBits);
      QuadRow<std::tuple_size_v<Bits>> row{{left, y},
                                           y >= area.y0 ? covered.rowOf(x0, x1, y) : Bits{},
                                           y + 1 < area.y1 ? covered.rowOf(x0, x1, y + 1) : Bits{}};
      for (std::uint64_t& bits : row.low) bits <<= x0 - left;
      for (std::uint64_t& bits : row.high) bits <<= x0 - left;
      visit(row);
    }
  }
}

// Calls `use` with the kind of coverage that the draw's targets have.
template <class Use>
auto withCoverage(const DrawPlan& plan, const Piece& piece, const Coverage& centres, Use use) {
  return plan.draw.layout.samples == 1 ? use(centres) : use(SampleCoverage(piece, plan.corners, centres));
}

// Whether the piece gives a fragment to some pixel of the area.
inline bool coversAnyOf(Box area, const DrawPlan& plan, const Piece& piece) {
  area = area & piece.box;
  return !area.empty() && withCoverage(plan, piece, Coverage(piece, plan.corners), [&](const auto& covered) {
    for (int y = area.y0; y < area.y1; ++y) {
      for (int x = area.x0; x < area.x1; x += kRowBits) {
        if (pixelsOf(covered.rowOf(x, std::min(x + kRowBits, area.x1), y)) != 0) return true;
      }
    }
    return false;
  });
}

}  // namespace fragstep::raster
