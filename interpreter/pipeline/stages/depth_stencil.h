#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/stages/formats.h"
#include "interpreter/pipeline/stages/quads.h"

namespace fragstep::raster {

// The stencil and depth tests, with their writes. Threads may share it while they keep to different quads.
class DepthStencil {
 public:
  DepthStencil(const DrawState& state, const Targets& targets);

  bool testsDepth() const { return depths_ != nullptr; }
  bool testsStencil() const { return stencils_ != nullptr; }

  // Depths within [0, 1], as the target would hold them.
  Four rounded(Four depths) const { return roundDepths(format_, depths); }

  // Gives Written, Depth or Stencil for a rounded depth at one sample of the pixel with that index.
  Fate test(std::size_t pixel, int sample, float depth, bool frontFacing) const;

  // The depth test alone. It leaves `live` the samples that pass.
  void testQuads(std::span<Quad> quads) const;

 private:
  template <int kCount>
  void testEachSample(std::span<Quad> quads) const;
  unsigned testQuadAtBorder(Pixel corner, int sample, Four depths, unsigned lanes) const;

  const DrawState& state_;
  Size size_;
  int samples_ = 1;
  DepthFormat format_ = DepthFormat::Float32;
  float* depths_ = nullptr;  // Each is null unless its test is on and has a target.
  std::uint8_t* stencils_ = nullptr;
  FourInts ifLess_;  // All ones if the depth function passes in that case.
  FourInts ifEqual_;
  FourInts ifGreater_;
};

}  // namespace fragstep::raster
