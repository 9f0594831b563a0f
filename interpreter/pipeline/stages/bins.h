#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/pipeline/stages/setup.h"

namespace fragstep::raster {

// Cuts a target into bins, each of which one worker draws at a time. They are wide, since the CPU fetches a long row
// ahead. Larger targets get taller bins, which bounds the lists of pieces.
class BinGrid {
 public:
  explicit BinGrid(Size size);

  int count() const { return across_ * down_; }
  int across() const { return across_; }
  int binHeight() const { return 1 << heightBits_; }
  Box boxOf(int bin) const;

  template <class Visit>
  void forEachBin(Box box, Visit visit) const {
    for (int y = box.y0 >> heightBits_; y <= (box.y1 - 1) >> heightBits_; ++y) {
      for (int x = box.x0 >> kWidthBits; x <= (box.x1 - 1) >> kWidthBits; ++x) visit(y * across_ + x);
    }
  }

 private:
  static constexpr int kWidthBits = 8;

  int heightBits_ = 0;
  int across_ = 0;
  int down_ = 0;
};

// The pieces of some successive primitives, listed by bin in draw order.
class BinnedPieces {
 public:
  static constexpr std::uint32_t kMostPrimitives = 1024;  // So that 16 bits can count their pieces.

  void fill(const Setup& setup, const BinGrid& grid, const ShadedInstances& shaded, std::uint32_t begin,
            std::uint32_t end);

  std::span<const std::uint16_t> in(int bin) const {
    return std::span(entries_).subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
  }
  const Piece& operator[](std::uint16_t entry) const { return pieces_.list[entry]; }

 private:
  Pieces pieces_;
  std::vector<std::uint32_t> starts_;  // By bin, in `entries_`.
  std::vector<std::uint16_t> entries_;
};

}  // namespace fragstep::raster
