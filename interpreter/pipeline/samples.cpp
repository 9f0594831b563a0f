#include "interpreter/pipeline/samples.h"

#include <bit>

#include "interpreter/pipeline/stages/formats.h"
#include "interpreter/pipeline/tile.h"

namespace fragstep {

Colour meanOf(const Samples<Colour>& samples, SampleMask mask) {
  const raster::Four first = raster::loadFour(samples[std::countr_zero(mask)].data());
  const float share = 1 / static_cast<float>(std::popcount(mask));
  raster::FourInts same = ~raster::FourInts{};
  raster::Four mean{};
  for (int sample = 0; sample < kPixelSamples; ++sample) {
    if (!hasSample(mask, sample)) continue;
    const raster::Four colour = raster::loadFour(samples[sample].data());
    same &= colour == first;
    mean += colour * share;
  }
  return raster::colourOf(same ? first : mean);
}

SplitPixels::SplitPixels(Size size) : size_(size), slots_(size.pixels()), tiles_(tilesOf(size).pixels()) {}

std::size_t SplitPixels::tileOf(std::size_t pixel) const { return tileIndexOf(size_, size_.pixelAt(pixel)); }

void SplitPixels::split(std::size_t pixel, const Colour& colour) {
  static_assert(kTileWidth * kTileHeight <= UINT8_MAX);
  if (has(pixel)) return;
  std::vector<Samples<Colour>>& tile = tiles_[tileOf(pixel)];
  tile.emplace_back().fill(colour);
  slots_[pixel] = static_cast<std::uint8_t>(tile.size());
}

std::size_t SplitPixels::bytes() const {
  std::size_t total = slots_.size();
  for (const std::vector<Samples<Colour>>& tile : tiles_) total += tile.size() * sizeof(Samples<Colour>);
  return total;
}

}  // namespace fragstep
