#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/control_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/kernels/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

HWY_INLINE const BoundOp* jumpTo(const BoundOp* from, const BoundOp* to, LaneState& state) {
  state.jumpedFrom = from;
  return to;
}

HWY_INLINE Groups setRunning(LaneMask lanes, LaneState& state) {
  state.running = lanes;
  state.groups = groupsOf(lanes);
  return roundedUp(state.groups);
}

HWY_INLINE FRAGSTEP_KERNEL(skipAhead) {
  state.running = {};
  const BoundOp* const target = state.ops + op->b;
  return target->run(target, memory, groups, state);
}

HWY_INLINE FRAGSTEP_KERNEL(jump) {
  state.waiting[op->a] = state.waiting[op->a] | state.running;
  return skipAhead(op, memory, groups, state);
}

// Where all lanes leave for the very next label, and no lane waits there, the masks need not change.
HWY_INLINE FRAGSTEP_KERNEL(leaveTogether) {
  const BoundOp* const target = state.ops + op->b;
  if (target->a != op->a || state.waiting[op->a].any()) return jump(op, memory, groups, state);
  return target[1].run(target + 1, memory, groups, state);
}

struct Itself {
  static constexpr std::size_t kOperands = 1;
  static HWY_INLINE Words apply(Words condition) { return condition; }
};

template <class Condition, unsigned kScalars, bool kInverted>
HWY_FLATTEN FRAGSTEP_KERNEL(branch) {
  const Source<(kScalars & 1) != 0> first(memory, op->operands[0]);
  const Source<(kScalars & 2) != 0> second(memory, op->operands[1]);
  const auto test = [&](std::size_t offset) HWY_ATTR {
    if constexpr (Condition::kOperands == 1) {
      return hn::MaskFromVec(Condition::apply(first.at(offset)));
    } else {
      return hn::MaskFromVec(Condition::apply(first.at(offset), second.at(offset)));
    }
  };
  if constexpr (kScalars + 1 == 1U << Condition::kOperands) {
    if (hn::AllFalse(FloatTag(), test(0)) != kInverted) return leaveTogether(op, memory, groups, state);
  } else {
    const LaneMask holds = lanesWhere(groups, test);
    const LaneMask leaving = kInverted ? state.running & holds : state.running.without(holds);
    if (leaving.any()) {
      const LaneMask staying = state.running.without(leaving);
      if (!staying.any()) return leaveTogether(op, memory, groups, state);
      state.waiting[op->a] = state.waiting[op->a] | leaving;
      groups = setRunning(staying, state);
    }
  }
  FRAGSTEP_NEXT();
}

template <class Condition, unsigned... kScalars>
KernelFunction branchAmong(const SlotOp& op) {
  using Kernels = std::array<KernelFunction, sizeof...(kScalars)>;
  return (op.inverted ? Kernels{branch<Condition, kScalars, true>...}
                      : Kernels{branch<Condition, kScalars, false>...})[op.scalarOperands];
}

KernelFunction comparingBranch(const SlotOp& op) {
  switch (static_cast<Primitive>(op.code)) {
    case Primitive::Less: return branchAmong<Arithmetic<Primitive::Less>, 0, 1, 2, 3>(op);
    case Primitive::LessEqual: return branchAmong<Arithmetic<Primitive::LessEqual>, 0, 1, 2, 3>(op);
    case Primitive::LessInt: return branchAmong<Arithmetic<Primitive::LessInt>, 0, 1, 2, 3>(op);
    default: return branchAmong<Arithmetic<Primitive::EqualInt>, 0, 1, 2, 3>(op);
  }
}

FRAGSTEP_KERNEL(resume) {
  if (state.waiting[op->a].any()) {
    groups = setRunning(state.running | std::exchange(state.waiting[op->a], {}), state);
  } else if (!state.running.any()) {
    return skipAhead(op, memory, groups, state);
  }
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(demote) {
  state.discarded = state.discarded | state.running;
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(discard) {
  state.discarded = state.discarded | state.running;
  return skipAhead(op, memory, groups, state);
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
  if (!state.running.any()) return skipAhead(op, memory, groups, state);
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

HWY_NOINLINE FRAGSTEP_KERNEL(countOtherLanes) {
  RunCounter& counter = state.counters[op->a];
  if (counter.repeats == 0) {
    state.countersInUse.push_back(op->a);
  } else {
    auto* const slot = reinterpret_cast<std::byte*>(state.counterSlots + std::size_t{op->a} * kLanes);
    if (!counter.earlierLanes.any()) std::memset(slot, 0, kSlotBytes);
    const Words repeats = spreadWord(counter.repeats);
    forEachVectorUnrolled(roundedUp(groupsOf(counter.lanes)), [&](std::size_t at) HWY_ATTR {
      const Words runs = hn::And(repeats, laneWords(counter.lanes, at));
      storeWords(asWords(hn::Add(asUints(loadWords(slot + at)), asUints(runs))), slot + at);
    });
    counter.earlierLanes = counter.earlierLanes | counter.lanes;
  }
  counter.lanes = state.running;
  counter.repeats = 1;
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(count) {
  RunCounter& counter = state.counters[op->a];
  if (counter.lanes != state.running) return countOtherLanes(op, memory, groups, state);
  ++counter.repeats;
  FRAGSTEP_NEXT();
}

// Most checks find nothing, so one quick pass decides whether to look closer. `b` counts the results.
HWY_FLATTEN FRAGSTEP_KERNEL(check) {
  const Site& site = state.sites[op->a];
  const bool allRun = state.running == LaneMask::all();
  Words found = hn::Zero(FloatTag());
  for (std::size_t i = site.inputs; i < site.operands.size(); ++i) {
    const auto gather = [&](const auto& suspicion) HWY_ATTR {
      const std::byte* const value = memory + site.operands[i].offset;
      if (site.operands[i].scalar) {
        found = hn::Or(found, suspicion(spreadWord(wordAt(value))));
      } else if (allRun) {
        forEachVectorUnrolled(
            groups, [&](std::size_t at) HWY_ATTR { found = hn::Or(found, suspicion(loadWords(value + at))); });
      } else {
        forEachVectorUnrolled(groups, [&](std::size_t at) HWY_ATTR {
          found = hn::Or(found, hn::And(suspicion(loadWords(value + at)), laneWords(state.running, at)));
        });
      }
    };
    if (i < site.inputs + op->b) {
      gather([](Words result) HWY_ATTR { return hn::Sub(result, result); });  // Zero only for a finite result.
    } else {
      gather([](Words condition) HWY_ATTR { return condition; });
    }
  }
  if (!hn::AllTrue(IntTag(), hn::Eq(asInts(found), hn::Zero(IntTag())))) state.effects->check(site);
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
  return kernels::lanesWhere(kAllGroups, [&](std::size_t offset) HWY_ATTR {
    return hn::RebindMask(kernels::FloatTag(),
                          hn::Gt(hn::And(kernels::asInts(kernels::loadWords(words + offset)), masks), bound));
  });
}

KernelFunction chooseControl(const SlotOp& op) {
  switch (op.kernel) {
    case Kernel::Texture: return kernels::effect<&Effects::texture>;
    case Kernel::Observe: return kernels::effect<&Effects::observe>;
    case Kernel::Check: return op.code != 0 ? kernels::effect<&Effects::check> : kernels::check;
    case Kernel::Count: return kernels::count;
    case Kernel::Demote: return kernels::demote;
    case Kernel::Discard: return kernels::discard;
    case Kernel::Branch: return kernels::branchAmong<kernels::Itself, 0, 1>(op);
    case Kernel::BranchOnComparison: return kernels::comparingBranch(op);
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
