#include "interpreter/pipeline/stages/depth_stencil.h"

#include <algorithm>

namespace fragstep::raster {
namespace {

int stencilAfter(StencilOp op, int value, int reference) {
  switch (op) {
    case StencilOp::Zero: return 0;
    case StencilOp::Replace: return reference;
    case StencilOp::Increment: return std::min(value + 1, 0xff);
    case StencilOp::Decrement: return std::max(value - 1, 0);
    case StencilOp::Invert: return ~value;
    case StencilOp::IncrementWrap: return value + 1;
    case StencilOp::DecrementWrap: return value - 1;
    case StencilOp::Keep: break;
  }
  return value;
}

FourInts allIf(bool condition) { return FourInts{} - (condition ? 1 : 0); }

}  // namespace

DepthStencil::DepthStencil(const DrawState& state, const Targets& targets)
    : state_(state),
      size_(targets.layout().size),
      samples_(targets.layout().samples),
      ifLess_(allIf(passes(state.depth.function, 0, 1))),
      ifEqual_(allIf(passes(state.depth.function, 0, 0))),
      ifGreater_(allIf(passes(state.depth.function, 1, 0))) {
  if (targets.depth) {
    format_ = targets.depth->format;
    if (state.depth.test) depths_ = targets.depth->depths.data();
  }
  if (targets.stencil && state.stencil.test) stencils_ = targets.stencil->values.data();
}

Fate DepthStencil::test(std::size_t pixel, int sample, float depth, bool frontFacing) const {
  const std::size_t at = static_cast<std::size_t>(sample) * size_.pixels() + pixel;
  Fate fate = depths_ == nullptr || passes(state_.depth.function, depth, depths_[at]) ? Fate::Written : Fate::Depth;
  if (stencils_ != nullptr) {
    const StencilFace& face = frontFacing ? state_.stencil.front : state_.stencil.back;
    const int value = stencils_[at];
    StencilOp op = fate == Fate::Written ? face.onPass : face.onDepthFail;
    if (!passes(face.function, face.reference & face.readMask, value & face.readMask)) {
      fate = Fate::Stencil;
      op = face.onStencilFail;
    }
    stencils_[at] = static_cast<std::uint8_t>((value & ~face.writeMask) |
                                              (stencilAfter(op, value, face.reference) & face.writeMask));
  }
  if (fate == Fate::Written && depths_ != nullptr && state_.depth.write) depths_[at] = depth;
  return fate;
}

template <int kCount>
void DepthStencil::testEachSample(std::span<Quad> quads) const {
  // Copies can stay in registers across the stores.
  const DepthStencil own = *this;
  const bool writes = state_.depth.write;
  for (Quad& quad : quads) {
    const Pixel corner = quad.corner;
    unsigned live = 0;
#pragma GCC unroll 4
    for (int sample = 0; sample < kCount; ++sample) {
      const unsigned lanes = quad.live >> sample * kQuadLanes & 0xfU;
      const Four depths = own.rounded(kCount == 1 ? quad.depths() : quad.depthsAt(sample));
      if (corner.x + 1 >= own.size_.width || corner.y + 1 >= own.size_.height) {
        live |= testQuadAtBorder(corner, sample, depths, lanes) << sample * kQuadLanes;
        continue;
      }
      float* const low =
          own.depths_ + static_cast<std::size_t>(sample) * own.size_.pixels() + own.size_.indexOf(corner);
      float* const high = low + own.size_.width;
      if (corner.y + 3 < own.size_.height) {
        __builtin_prefetch(high + own.size_.width, 1);
        __builtin_prefetch(high + own.size_.width + own.size_.width, 1);
      }
      const Four stored = loadPairs(low, high);
      const FourInts passed = (((depths < stored) & own.ifLess_) | ((depths == stored) & own.ifEqual_) |
                               ((depths > stored) & own.ifGreater_)) &
                              maskOf(lanes);
      if (writes) storePairs(passed ? depths : stored, low, high);
      live |= bitsOf(passed) << sample * kQuadLanes;
    }
    quad.live = static_cast<QuadSamples>(live);
  }
}

void DepthStencil::testQuads(std::span<Quad> quads) const {
  return samples_ == 1 ? testEachSample<1>(quads) : testEachSample<kPixelSamples>(quads);
}

unsigned DepthStencil::testQuadAtBorder(Pixel corner, int sample, Four depths, unsigned lanes) const {
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if ((lanes >> lane & 1) == 0) continue;
    const std::size_t pixel = size_.indexOf({corner.x + lane % 2, corner.y + lane / 2});
    if (test(pixel, sample, depths[lane], true) != Fate::Written) lanes &= ~(1U << lane);
  }
  return lanes;
}

}  // namespace fragstep::raster
