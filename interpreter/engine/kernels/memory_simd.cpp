#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/memory_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/kernels/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

template <bool kScalar>
HWY_INLINE void copySlot(std::byte* to, Source<kScalar> from, Groups groups) {
  forEachVectorUnrolled(groups, [&](std::size_t offset) HWY_ATTR { storeWords(from.at(offset), to + offset); });
}

template <bool kScalar>
HWY_INLINE void blendSlot(std::byte* to, Source<kScalar> from, Groups groups, const LaneState& state) {
  if (state.running == LaneMask::all()) return copySlot(to, from, groups);
  forEachVectorUnrolled(groups, [&](std::size_t offset) HWY_ATTR {
    storeWords(selectWords(laneWords(state.running, offset), from.at(offset), loadWords(to + offset)), to + offset);
  });
}

// A masked-off lane may hold any offset, so each is clamped once more here.
HWY_INLINE std::size_t offsetAt(const BoundOp* op, const std::byte* at) { return HWY_MIN(wordAt(at), op->b); }

FRAGSTEP_KERNEL(copyScalar) {
  setWord(memory + op->result, wordAt(memory + op->operands[0]));
  FRAGSTEP_NEXT();
}

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(copy) {
  copySlot(memory + op->result, Source<kScalar>(memory, op->operands[0]), groups);
  FRAGSTEP_NEXT();
}

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(blend) {
  blendSlot(memory + op->result, Source<kScalar>(memory, op->operands[0]), groups, state);
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(loadTableEntry) {
  setWord(memory + op->result, wordAt(memory + op->a + offsetAt(op, memory + op->operands[0]) * sizeof(ir::Word)));
  FRAGSTEP_NEXT();
}

HWY_FLATTEN FRAGSTEP_KERNEL(loadSlot) {
  const auto slot = static_cast<std::uint32_t>(op->a + offsetAt(op, memory + op->operands[0]) * kSlotBytes);
  copySlot(memory + op->result, Source<false>(memory, slot), groups);
  FRAGSTEP_NEXT();
}

template <bool kFromTable>
HWY_FLATTEN FRAGSTEP_KERNEL(gather) {
  const BoundOp own = *op;
  forEachVector(state.groups, [&](std::size_t offset) HWY_ATTR {
#pragma GCC unroll 8
    for (std::size_t step = 0; step < kVectorBytes; step += sizeof(ir::Word)) {
      const std::size_t lane = offset + step;
      const std::size_t index = offsetAt(&own, memory + own.operands[0] + lane);
      setWord(memory + own.result + lane,
              wordAt(memory + own.a + (kFromTable ? index * sizeof(ir::Word) : index * kSlotBytes + lane)));
    }
  });
  FRAGSTEP_NEXT();
}

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(storeSlot) {
  std::byte* const slot = memory + op->a + offsetAt(op, memory + op->operands[0]) * kSlotBytes;
  blendSlot(slot, Source<kScalar>(memory, op->operands[1]), groups, state);
  FRAGSTEP_NEXT();
}

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(scatter) {
  state.running.forEach([&](int index) {
    const std::size_t lane = static_cast<std::size_t>(index) * sizeof(ir::Word);
    const ir::Word word = wordAt(memory + op->operands[1] + (kScalar ? 0 : lane));
    setWord(memory + op->a + offsetAt(op, memory + op->operands[0] + lane) * kSlotBytes + lane, word);
  });
  FRAGSTEP_NEXT();
}

HWY_FLATTEN FRAGSTEP_KERNEL(fill) {
  const Source<true> value(memory, op->operands[0]);
  for (std::size_t slot = 0; slot < op->b; ++slot) blendSlot(memory + op->a + slot * kSlotBytes, value, groups, state);
  FRAGSTEP_NEXT();
}

FRAGSTEP_KERNEL(isHelper) {
  const LaneMask helpers = state.helpers | state.discarded;
  for (int group = 0; group < kGroups; ++group) {
    std::memcpy(memory + op->result + group * kGroupBytes, kExpandedMasks[helpers.group(group)].data(), kGroupBytes);
  }
  FRAGSTEP_NEXT();
}

}  // namespace kernels

HWY_FLATTEN void interleaveChannels(const std::byte* memory, std::span<const Operand> channels, LaneMask discarded,
                                    float* colours) {
  namespace hn = kernels::hn;
  const auto channel = [&](std::size_t index, std::size_t offset) HWY_ATTR {
    const std::byte* const at = memory + channels[index].offset;
    const kernels::Words words =
        channels[index].scalar ? kernels::spreadWord(kernels::wordAt(at)) : kernels::loadWords(at + offset);
    // CPUs differ in the sign that they give a NaN. Other bits stay, since buffers pack data in them.
    const auto bits = kernels::asUints(hn::AndNot(kernels::laneWords(discarded, offset), words));
    const kernels::UintTag tag;
    return kernels::asWords(hn::IfThenElse(hn::Eq(bits, hn::Set(tag, 0xFFC00000)), hn::Set(tag, 0x7FC00000), bits));
  };
  for (std::size_t offset = 0; offset < kSlotBytes; offset += kernels::kVectorBytes) {
    hn::StoreInterleaved4(channel(0, offset), channel(1, offset), channel(2, offset), channel(3, offset),
                          kernels::FloatTag(), colours + offset);
  }
}

KernelFunction chooseMemory(const SlotOp& op) {
  const bool first = (op.scalarOperands & 1) != 0;
  const bool second = (op.scalarOperands & 2) != 0;
  switch (op.kernel) {
    case Kernel::Copy:
      if (op.scalarResult) return kernels::copyScalar;
      return first ? kernels::copy<true> : kernels::copy<false>;
    case Kernel::Blend: return first ? kernels::blend<true> : kernels::blend<false>;
    case Kernel::LoadTable: return first ? kernels::loadTableEntry : kernels::gather<true>;
    case Kernel::LoadMemory: return first ? kernels::loadSlot : kernels::gather<false>;
    case Kernel::StoreMemory:
      if (first) return second ? kernels::storeSlot<true> : kernels::storeSlot<false>;
      return second ? kernels::scatter<true> : kernels::scatter<false>;
    case Kernel::FillMemory: return kernels::fill;
    default: return kernels::isHelper;
  }
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(interleaveChannels);
void gatherColours(const std::byte* memory, std::span<const Operand> channels, LaneMask discarded, float* colours) {
  HWY_DYNAMIC_DISPATCH(interleaveChannels)(memory, channels, discarded, colours);
}

HWY_EXPORT(chooseMemory);
KernelFunction memoryKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseMemory)(op); }

}  // namespace fragstep
#endif
