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
      ifLess_(allIf(passes(state.depth.function, 0, 1))),
      ifEqual_(allIf(passes(state.depth.function, 0, 0))),
      ifGreater_(allIf(passes(state.depth.function, 1, 0))) {
  if (targets.depth) {
    size_ = targets.depth->size;
    format_ = targets.depth->format;
    if (state.depth.test) depths_ = targets.depth->depths.data();
  }
  if (targets.stencil && state.stencil.test) stencils_ = targets.stencil->values.data();
}

Fate DepthStencil::test(std::size_t pixel, float depth, bool frontFacing) const {
  Fate fate = depths_ == nullptr || passes(state_.depth.function, depth, depths_[pixel]) ? Fate::Written : Fate::Depth;
  if (stencils_ != nullptr) {
    const StencilFace& face = frontFacing ? state_.stencil.front : state_.stencil.back;
    const int value = stencils_[pixel];
    StencilOp op = fate == Fate::Written ? face.onPass : face.onDepthFail;
    if (!passes(face.function, face.reference & face.readMask, value & face.readMask)) {
      fate = Fate::Stencil;
      op = face.onStencilFail;
    }
    stencils_[pixel] = static_cast<std::uint8_t>((value & ~face.writeMask) |
                                                 (stencilAfter(op, value, face.reference) & face.writeMask));
  }
  if (fate == Fate::Written && depths_ != nullptr && state_.depth.write) depths_[pixel] = depth;
  return fate;
}

unsigned DepthStencil::testQuadAtBorder(Pixel corner, Four depths, unsigned lanes) const {
  depths = rounded(depths);
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if ((lanes >> lane & 1) == 0) continue;
    const std::size_t pixel = size_.indexOf({corner.x + lane % 2, corner.y + lane / 2});
    if (test(pixel, depths[lane], true) != Fate::Written) lanes &= ~(1U << lane);
  }
  return lanes;
}

}  // namespace fragstep::raster
