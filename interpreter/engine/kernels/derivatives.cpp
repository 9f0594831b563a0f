#include "interpreter/engine/kernels/derivatives.h"

#include "core/intrinsics/primitive.h"
#include "interpreter/engine/kernels/kernel.h"

namespace fragstep {
namespace {

template <int kAcross, bool kFine>
const BoundOp* differenceKernel(const BoundOp* op, std::byte* memory, Groups /*groups*/, LaneState& state) {
  differencesInSlot<kAcross, kFine>(reinterpret_cast<const ir::Word*>(memory + op->operands[0]),
                                    reinterpret_cast<ir::Word*>(memory + op->result), state.running);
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
