#include "interpreter/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/kernels/control_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/kernels/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

HWY_INLINE const BoundOp* jumpTo(const BoundOp* from, const BoundOp* to, LaneState& state) {
  state.jumpedFrom = from;
  return to;
}

HWY_INLINE const BoundOp* skipAhead(const BoundOp* op, LaneState& state) {
  state.running = {};
  return jumpTo(op, state.ops + op->b, state);
}

FRAGSTEP_KERNEL(jump) {
  state.waiting[op->a] = state.waiting[op->a] | state.running;
  return skipAhead(op, state);
}

template <bool kLeavesIfTrue>
FRAGSTEP_KERNEL(branchOnScalar) {
  if ((wordAt(memory + op->operands[0]) != 0) == kLeavesIfTrue) return jump(op, memory, groups, state);
  FRAGSTEP_NEXT();
}

template <bool kLeavesIfTrue>
HWY_FLATTEN FRAGSTEP_KERNEL(branch) {
  const std::byte* const condition = memory + op->operands[0];
  const LaneMask holds =
      lanesWhere([&](std::size_t offset) HWY_ATTR { return hn::MaskFromVec(loadWords(condition + offset)); });
  const LaneMask leaving = kLeavesIfTrue ? state.running & holds : state.running.without(holds);
  const LaneMask staying = state.running.without(leaving);
  state.waiting[op->a] = state.waiting[op->a] | leaving;
  if (!staying.any()) return skipAhead(op, state);
  state.running = staying;
  groups = state.groups = groupsOf(staying);
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(resume) {
  const LaneMask running = state.running | std::exchange(state.waiting[op->a], {});
  if (!running.any()) return skipAhead(op, state);
  state.running = running;
  groups = state.groups = groupsOf(running);
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(demote) {
  state.discarded = state.discarded | state.running;
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(discard) {
  state.discarded = state.discarded | state.running;
  return skipAhead(op, state);
}

FRAGSTEP_KERNEL(loopStart) {
  state.jumpsBeforeLoop[op->a] = state.jumps;
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(loopBack) { return jumpTo(op, state.ops + op->b, state); }

FRAGSTEP_KERNEL(call) {
  state.calls.push_back(op);
  return jumpTo(op, state.ops + op->b, state);
}

FRAGSTEP_KERNEL(afterCall) {
  if (!state.running.any()) return skipAhead(op, state);
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(returnFromCall) {
  if (state.calls.empty()) return jumpTo(op, nullptr, state);
  const BoundOp* const caller = state.calls.back();
  state.calls.pop_back();
  return jumpTo(op, caller + 1, state);
}

FRAGSTEP_KERNEL(yield) { return jumpTo(op, op + 1, state); }

template <void (Effects::*kEffect)(const Site&)>
FRAGSTEP_KERNEL(effect) {
  (state.effects->*kEffect)(state.sites[op->a]);
  FRAGSTEP_NEXT();
}

HWY_INLINE bool isAbove(ir::Word word, ir::Word mask, std::int32_t above) {
  return static_cast<std::int32_t>(word & mask) > above;
}

}  // namespace kernels

HWY_FLATTEN LaneMask findLanesAbove(const std::byte* memory, Operand value, ir::Word mask, std::int32_t above) {
  namespace hn = kernels::hn;
  const std::byte* const words = memory + value.offset;
  if (value.scalar) return kernels::isAbove(kernels::wordAt(words), mask, above) ? LaneMask::all() : LaneMask();
  const auto masks = hn::Set(kernels::IntTag(), static_cast<std::int32_t>(mask));
  const auto bound = hn::Set(kernels::IntTag(), above);
  return kernels::lanesWhere([&](std::size_t offset) HWY_ATTR {
    return hn::RebindMask(kernels::FloatTag(),
                          hn::Gt(hn::And(kernels::asInts(kernels::loadWords(words + offset)), masks), bound));
  });
}

KernelFunction chooseControl(const SlotOp& op) {
  switch (op.kernel) {
    case Kernel::Texture: return kernels::effect<&Effects::texture>;
    case Kernel::Observe: return kernels::effect<&Effects::observe>;
    case Kernel::Check: return kernels::effect<&Effects::check>;
    case Kernel::Output: return kernels::effect<&Effects::output>;
    case Kernel::Demote: return kernels::demote;
    case Kernel::Discard: return kernels::discard;
    case Kernel::Branch:
      if (op.scalarOperands != 0) return op.code != 0 ? kernels::branchOnScalar<true> : kernels::branchOnScalar<false>;
      return op.code != 0 ? kernels::branch<true> : kernels::branch<false>;
    case Kernel::Jump: return kernels::jump;
    case Kernel::Resume: return kernels::resume;
    case Kernel::LoopStart: return kernels::loopStart;
    case Kernel::LoopBack: return kernels::loopBack;
    case Kernel::Call: return kernels::call;
    case Kernel::AfterCall: return kernels::afterCall;
    case Kernel::Return: return kernels::returnFromCall;
    default: return kernels::yield;
  }
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseControl);
KernelFunction controlKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseControl)(op); }

HWY_EXPORT(findLanesAbove);
LaneMask lanesAbove(const std::byte* memory, Operand value, ir::Word mask, std::int32_t above) {
  return HWY_DYNAMIC_DISPATCH(findLanesAbove)(memory, value, mask, above);
}

}  // namespace fragstep
#endif
