#include "interpreter/analysis/scan/seam_watcher.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace fragstep {
namespace {

constexpr int kQuadsOfATile = kLanes / kQuadLanes;
// A seam's level is at least three above that of the quads beside it. A wrap is a faint seam from two levels on.
constexpr float kSeamRatio = 8;
constexpr float kFaintSeamRatio = 4;
constexpr float kMostGrowthAcrossWrap = 1.25F;

bool isMipmapped(const TextureBinding& binding) {
  return binding.filter == Filter::Mipmap && binding.texture && binding.texture->levels().size() > 1;
}

// The longest step that a coordinate takes from one pixel of a quad to the next.
struct QuadStride {
  float texels = 0;  // From 1 to the texture's size, as the level is clamped; 0 for a quad that takes no part.
  float length = 0;  // Where the texture's width is 1.
  bool isVertical = false;
  float unwrapped = 0;  // As `texels`, had the coordinate not jumped by whole periods.
};
using QuadStrides = std::array<QuadStride, kQuadsOfATile>;

QuadStride strideOfQuad(const Observation& seen, const ir::TextureOp& op, const TextureLevel& base, int first) {
  const std::array sizes{base.width, base.height, base.depth};
  const auto operand = [&](std::size_t index, int lane) { return std::bit_cast<float>(seen.popped[index][lane]); };
  const std::size_t level = 1 + op.coordinateSlots() + (op.compares() ? 1 : 0);
  QuadStride longest;
  float unwrapped = 0;
  for (const int direction : {0, 1}) {
    for (std::size_t axis = 0; axis < op.axes(); ++axis) {
      const float length =
          std::abs(op.usesQuad() ? operand(1 + axis, first + 1 + direction) - operand(1 + axis, first)
                                 : operand(level + static_cast<std::size_t>(direction) * op.axes() + axis, first));
      const float texels = length * static_cast<float>(sizes[axis]);
      unwrapped = std::max(unwrapped, std::abs(length - std::round(length)) * static_cast<float>(sizes[axis]));
      if (texels > longest.texels) longest = {texels, length, direction == 1};
    }
  }
  const float bias = op.level == ir::TextureOp::Level::Bias ? std::exp2(operand(level, first)) : 1;
  longest.texels *= bias;
  longest.unwrapped = unwrapped * bias;
  if (std::isnan(longest.texels)) return {};
  longest.texels = std::clamp(longest.texels, 1.0F, static_cast<float>(std::max(base.width, base.height)));
  return longest;
}

// The longest stride of the quads on either side of a jump, or 0 if none of them is in the tile.
float strideBeside(const Tile& tile, const QuadStrides& strides, int quad) {
  const Pixel own = tile.pixelOf(quad * kQuadLanes);
  const bool isVertical = strides[static_cast<std::size_t>(quad)].isVertical;
  float longest = 0;
  for (int other = 0; other < kQuadsOfATile; ++other) {
    const float texels = strides[static_cast<std::size_t>(other)].texels;
    if (texels == 0 || (tile.quads != nullptr && tile.quads[other].primitive != tile.quads[quad].primitive)) continue;
    const Pixel place = tile.pixelOf(other * kQuadLanes);
    const int along = std::abs(isVertical ? place.y - own.y : place.x - own.x);
    if (along == 2 && (isVertical ? place.x == own.x : place.y == own.y)) longest = std::max(longest, texels);
  }
  return longest;
}

}  // namespace

SeamWatcher::SeamWatcher(const AnalysedRun& subject)
    : program_(subject.program()),
      bindings_(subject.bindings),
      hasMipmaps_(subject.stage == ir::Stage::Fragment && std::ranges::any_of(bindings_.textures, isMipmapped)) {}

bool SeamWatcher::needs(std::uint32_t pc) const {
  if (!hasMipmaps_ || program_.code[pc].op != bytecode::Op::Texture) return false;
  const ir::TextureOp& op = program_.textureOps[program_.code[pc].index()];
  return op.kind == ir::TextureOp::Kind::Sample && op.sampler.dimension != ir::Dimension::Cube &&
         (op.usesQuad() || op.level == ir::TextureOp::Level::Gradient);
}

void SeamWatcher::see(const Observation& seen, Observer& observer) const {
  if (!needs(seen.pc)) return;
  const ir::TextureOp& op = program_.textureOps[program_.code[seen.pc].index()];
  QuadStrides strides;
  float shortest = tile_ ? std::numeric_limits<float>::infinity() : 1;
  for (int quad = 0; quad < kQuadsOfATile; ++quad) {
    LaneMask lanes;
    lanes.addQuad(quad, 0xF);
    // A quad that has parted is a divergent derivative.
    if ((seen.lanes & lanes) != lanes) continue;
    const ir::Word handle = seen.popped[0][quad * kQuadLanes];
    if (handle >= bindings_.textures.size() || !isMipmapped(bindings_.textures[handle])) continue;
    const QuadStride stride =
        strideOfQuad(seen, op, bindings_.textures[handle].texture->levels()[0], quad * kQuadLanes);
    strides[static_cast<std::size_t>(quad)] = stride;
    shortest = std::min(shortest, stride.texels);
  }
  for (int quad = 0; quad < kQuadsOfATile; ++quad) {
    const QuadStride& stride = strides[static_cast<std::size_t>(quad)];
    if (stride.texels < kFaintSeamRatio * shortest) continue;
    const float beside = tile_ ? strideBeside(*tile_, strides, quad) : 1;
    if (beside == 0) continue;
    // A wrap by the texture's own period cuts through a smooth picture. Any other jump is an edge already.
    const bool wraps = stride.length < 2.5F && stride.unwrapped <= kMostGrowthAcrossWrap * beside;
    if (stride.texels < (wraps ? kFaintSeamRatio : kSeamRatio) * beside) continue;

    const auto words = std::bit_cast<std::array<ir::Word, 3>>(
        std::array{stride.length, std::round(std::log2(stride.texels)), std::round(std::log2(beside))});
    const std::array<LaneValues, 3> operands{{{&words[0], true}, {&words[1], true}, {&words[2], true}}};
    Fault fault{FaultKind::DerivativeSeam,
                seen.pc,
                {},
                "the coordinate jumps inside a quad, so a far smaller mip level draws a seam",
                "use textureGrad with the derivatives of the coordinate before it wraps, or textureLod",
                operands};
    fault.lanes.addQuad(quad, 0xF);
    fault.isMild = !wraps || stride.texels < kSeamRatio * beside;
    observer.fault(fault);
  }
}

}  // namespace fragstep
