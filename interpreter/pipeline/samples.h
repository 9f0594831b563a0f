#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "interpreter/engine/pixels/frame.h"

// Multisampling: a fragment is shaded once, but covers, tests and writes each of a pixel's samples apart.
namespace fragstep {

inline constexpr int kPixelSamples = 4;  // Of a multisampled pixel.

template <class Value>
using Samples = std::array<Value, kPixelSamples>;

using SampleMask = std::uint8_t;  // A bit for each sample. A pixel of one sample has all of them or none.
inline constexpr SampleMask kAllSamples = (1 << kPixelSamples) - 1;

constexpr bool hasSample(SampleMask mask, int sample) { return (mask >> sample & 1) != 0; }

// The unrounded mean of some samples, of which there must be one. Equal values give exactly that value.
Colour meanOf(const Samples<Colour>& samples, SampleMask mask = kAllSamples);

// The samples of those pixels of a target that a fragment has covered in part. Any other pixel has one colour for all
// its samples. Threads may share it while they keep to different tiles.
class SplitPixels {
 public:
  SplitPixels() = default;
  explicit SplitPixels(Size size);

  bool has(std::size_t pixel) const { return slots_[pixel] != 0; }
  Samples<Colour>& at(std::size_t pixel) { return tiles_[tileOf(pixel)][slots_[pixel] - 1U]; }
  const Samples<Colour>& at(std::size_t pixel) const { return tiles_[tileOf(pixel)][slots_[pixel] - 1U]; }
  void split(std::size_t pixel, const Colour& colour);  // Leaves a pixel that is already split as it is.

  std::size_t bytes() const;

 private:
  std::size_t tileOf(std::size_t pixel) const;

  Size size_;
  std::vector<std::uint8_t> slots_;  // By pixel: its place in its tile's list, counted from 1.
  std::vector<std::vector<Samples<Colour>>> tiles_;
};

}  // namespace fragstep
