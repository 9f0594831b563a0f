#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/stages/formats.h"

namespace fragstep::raster {

// The stencil and depth tests, with their writes. Threads may share it while they keep to different quads.
class DepthStencil {
 public:
  DepthStencil(const DrawState& state, const Targets& targets);

  bool testsDepth() const { return depths_ != nullptr; }
  bool testsStencil() const { return stencils_ != nullptr; }

  // Depths within [0, 1], as the target would hold them.
  Four rounded(Four depths) const { return roundDepths(format_, depths); }

  // Gives Written, Depth or Stencil for a rounded depth at the pixel of that index.
  Fate test(std::size_t pixel, float depth, bool frontFacing) const;

  // The depth test alone, for the `lanes` of a quad at once. Returns those that pass.
  unsigned testQuad(Pixel corner, Four depths, unsigned lanes) const {
    if (corner.x + 1 >= size_.width || corner.y + 1 >= size_.height) return testQuadAtBorder(corner, depths, lanes);
    float* const low = depths_ + size_.indexOf(corner);
    float* const high = low + size_.width;
    const Four stored{low[0], low[1], high[0], high[1]};
    depths = rounded(depths);
    const FourInts passed =
        (((depths < stored) & ifLess_) | ((depths == stored) & ifEqual_) | ((depths > stored) & ifGreater_)) &
        maskOf(lanes);
    if (state_.depth.write) {
      const Colour kept = colourOf(passed ? depths : stored);
      std::memcpy(low, kept.data(), 2 * sizeof(float));
      std::memcpy(high, kept.data() + 2, 2 * sizeof(float));
    }
    return bitsOf(passed);
  }

 private:
  unsigned testQuadAtBorder(Pixel corner, Four depths, unsigned lanes) const;

  const DrawState& state_;
  Size size_;
  DepthFormat format_ = DepthFormat::Float32;
  float* depths_ = nullptr;  // Each is null unless its test is on and has a target.
  std::uint8_t* stencils_ = nullptr;
  FourInts ifLess_;  // All ones if the depth function passes in that case.
  FourInts ifEqual_;
  FourInts ifGreater_;
};

}  // namespace fragstep::raster
