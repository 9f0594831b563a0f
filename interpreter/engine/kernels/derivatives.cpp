#include <cstring>

#include "core/intrinsics/primitive.h"
#include "interpreter/engine/kernels/kernel.h"

namespace fragstep {
namespace {

// `kAcross` is the distance between the lanes of a pair: 1 along x and 2 along y.
template <int kAcross, bool kFine>
const BoundOp* differenceKernel(const BoundOp* op, std::byte* memory, Groups /*groups*/, LaneState& state) {
  constexpr int kOther = 3 - kAcross;
  constexpr unsigned kPair = 1U | 1U << kAcross;
  for (int quad = 0; quad < kLanes / kQuadLanes; ++quad) {
    const unsigned running = (state.running.group(quad / 2) >> (quad % 2 * kQuadLanes)) & 0xF;
    if (running == 0) continue;
    std::array<float, kQuadLanes> lanes{};
    const std::size_t offset = static_cast<std::size_t>(quad) * sizeof lanes;
    std::memcpy(lanes.data(), memory + op->operands[0] + offset, sizeof lanes);

    const bool hasFirst = (running & kPair) == kPair;
    const bool hasSecond = ((running >> kOther) & kPair) == kPair;
    const float second = hasSecond ? lanes[3] - lanes[kOther] : 0.0f;
    const float first = hasFirst ? lanes[kAcross] - lanes[0] : second;
    lanes[0] = lanes[kAcross] = first;
    lanes[kOther] = lanes[3] = kFine && hasSecond ? second : first;
    std::memcpy(memory + op->result + offset, lanes.data(), sizeof lanes);
  }
  state.jumpedFrom = op;
  return op + 1;
}

}  // namespace

KernelFunction quadKernel(const SlotOp& op) {
  switch (static_cast<Primitive>(op.code)) {
    case Primitive::DxFine: return differenceKernel<1, true>;
    case Primitive::DyFine: return differenceKernel<2, true>;
    case Primitive::DxCoarse: return differenceKernel<1, false>;
    default: return differenceKernel<2, false>;
  }
}

}  // namespace fragstep
