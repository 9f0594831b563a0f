#include "interpreter/pipeline/stages/bins.h"

#include <numeric>

namespace fragstep::raster {

BinGrid::BinGrid(Size size) : across_(((size.width - 1) >> kWidthBits) + 1) {
  constexpr int kLeastHeightBits = 4;
  constexpr int kMostBins = 256;
  for (heightBits_ = kLeastHeightBits;; ++heightBits_) {
    down_ = ((size.height - 1) >> heightBits_) + 1;
    if (count() <= kMostBins) return;
  }
}

Box BinGrid::boxOf(int bin) const {
  const int x = bin % across_;
  const int y = bin / across_;
  return {x << kWidthBits, y << heightBits_, (x + 1) << kWidthBits, (y + 1) << heightBits_};
}

void BinnedPieces::fill(const Setup& setup, const BinGrid& grid, const ShadedInstances& shaded, std::uint32_t begin,
                        std::uint32_t end) {
  pieces_.clear();
  pieces_.list.reserve(end - begin);
  shaded.forEach(begin, end, [&](const PrimitiveRows& primitive) { setup.place(primitive, shaded.vertices, pieces_); });

  // A counting sort, which fills each bin from its end.
  starts_.assign(static_cast<std::size_t>(grid.count()) + 1, 0);
  for (const Piece& piece : pieces_.list) grid.forEachBin(piece.box, [&](int bin) { ++starts_[bin]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (std::size_t index = pieces_.list.size(); index-- > 0;) {
    grid.forEachBin(pieces_.list[index].box,
                    [&](int bin) { entries_[--starts_[bin]] = static_cast<std::uint16_t>(index); });
  }
}

}  // namespace fragstep::raster
