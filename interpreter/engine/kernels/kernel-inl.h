// Included once for each instruction set.
#if defined(FRAGSTEP_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_KERNEL_INL_H
#undef FRAGSTEP_KERNEL_INL_H
#else
#define FRAGSTEP_KERNEL_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>
#include <utility>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/kernels/lane_masks.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::kernels {

namespace hn = hwy::HWY_NAMESPACE;

// Every word travels in a float vector, even an int or a bool.
using FloatTag = hn::CappedTag<float, kGroupLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using UintTag = hn::RebindToUnsigned<FloatTag>;
using Words = hn::Vec<FloatTag>;

inline constexpr std::size_t kVectorLanes = hn::MaxLanes(FloatTag());
inline constexpr std::size_t kVectorBytes = kVectorLanes * sizeof(float);
inline constexpr std::size_t kGroupBytes = kGroupLanes * sizeof(float);

template <class V>
HWY_INLINE Words asWords(V vector) {
  return hn::BitCast(FloatTag(), vector);
}
HWY_INLINE auto asInts(Words words) { return hn::BitCast(IntTag(), words); }
HWY_INLINE auto asUints(Words words) { return hn::BitCast(UintTag(), words); }

HWY_INLINE ir::Word wordAt(const std::byte* at) {
  ir::Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}
HWY_INLINE void setWord(std::byte* at, ir::Word word) { std::memcpy(at, &word, sizeof word); }
HWY_INLINE Words loadWords(const std::byte* at) { return hn::Load(FloatTag(), reinterpret_cast<const float*>(at)); }
HWY_INLINE void storeWords(Words words, std::byte* at) { hn::Store(words, FloatTag(), reinterpret_cast<float*>(at)); }
HWY_INLINE Words spreadWord(ir::Word word) { return asWords(hn::Set(UintTag(), word)); }
HWY_INLINE Words selectWords(Words condition, Words ifTrue, Words ifFalse) {
  return hn::IfThenElse(hn::MaskFromVec(condition), ifTrue, ifFalse);
}

// The mask `lanes` as words of all ones or zeros, for the vector at `offset` in a slot.
HWY_INLINE Words laneWords(const LaneMask& lanes, std::size_t offset) {
  const std::uint8_t bits = lanes.group(static_cast<int>(offset / kGroupBytes));
  return loadWords(reinterpret_cast<const std::byte*>(kExpandedMasks[bits].data()) + offset % kGroupBytes);
}

// An operand: a slot, or a scalar that is spread once.
template <bool kScalar>
struct Source {
  const std::byte* slot;
  Words spread;

  HWY_INLINE Source(const std::byte* memory, std::uint32_t offset)
      : slot(memory + offset), spread(kScalar ? spreadWord(wordAt(slot)) : hn::Zero(FloatTag())) {}
  HWY_INLINE Words at(std::size_t offset) const { return kScalar ? spread : loadWords(slot + offset); }
};

// Calls `visit` with the offset of each vector in the running groups.
template <class Visit>
HWY_INLINE void forEachVector(Groups groups, const Visit& visit) {
  do {
    const auto group = static_cast<std::size_t>(std::countr_zero(groups)) * 8;
#pragma GCC unroll 1
    for (std::size_t offset = 0; offset < kGroupBytes; offset += kVectorBytes) visit(group + offset);
    groups &= groups - 1;
  } while (groups != 0);
}

// Like forEachVector, for work so short that the loop's own cost would matter.
template <class Visit>
HWY_INLINE void forEachVectorUnrolled(Groups groups, const Visit& visit) {
  if constexpr (kVectorLanes == kGroupLanes) {
    if (groups == kAllGroups) {
#pragma GCC unroll 16
      for (std::size_t offset = 0; offset < kSlotBytes; offset += kVectorBytes) visit(offset);
      return;
    }
  }
  forEachVector(groups, visit);
}

#undef FRAGSTEP_KERNEL
#undef FRAGSTEP_NEXT
#define FRAGSTEP_KERNEL(name)                                                                                \
  const BoundOp* name(const BoundOp* op, [[maybe_unused]] std::byte* memory, [[maybe_unused]] Groups groups, \
                      LaneState& state)
#define FRAGSTEP_NEXT() return op[1].run(op + 1, memory, groups, state)

template <class Function, unsigned kScalars, std::size_t... kIndices>
HWY_INLINE void mapOperands(const BoundOp* op, std::byte* memory, Groups groups, const LaneState& state,
                            std::index_sequence<kIndices...> /*all*/) {
  std::byte* const result = memory + op->result;
  [&](const auto... sources) HWY_ATTR {
    const auto visit = [&](std::size_t offset)
                           HWY_ATTR { storeWords(Function::apply(sources.at(offset)...), result + offset); };
    if constexpr (kScalars + 1 == 1U << sizeof...(kIndices)) {
      setWord(result, hn::GetLane(asUints(Function::apply(sources.spread...))));
    } else if constexpr (Function::kShort) {
      forEachVectorUnrolled(groups, visit);
    } else {
      forEachVector(state.groups, visit);
    }
  }(Source < ((kScalars >> kIndices) & 1) != 0 > (memory, op->operands[kIndices])...);
}

// Applies `Function` lane by lane. Scalars go through the same vector code, so they get the same bits.
template <class Function, unsigned kScalars>
HWY_FLATTEN FRAGSTEP_KERNEL(laneKernel) {
  mapOperands<Function, kScalars>(op, memory, groups, state, std::make_index_sequence<Function::kOperands>());
  FRAGSTEP_NEXT();
}

template <class Function, unsigned... kScalars>
KernelFunction laneKernelAmong(unsigned scalars, std::integer_sequence<unsigned, kScalars...> /*all*/) {
  return std::array<KernelFunction, sizeof...(kScalars)>{laneKernel<Function, kScalars>...}[scalars];
}

template <class Function>
KernelFunction laneKernelFor(const SlotOp& op) {
  return laneKernelAmong<Function>(op.scalarOperands,
                                   std::make_integer_sequence<unsigned, 1U << Function::kOperands>());
}

// The lanes of `groups` in which `test`, given a vector's offset, holds.
template <class Test>
HWY_INLINE LaneMask lanesWhere(Groups groups, const Test& test) {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  forEachVectorUnrolled(groups, [&](std::size_t offset) HWY_ATTR {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag(), test(offset), bits.data());
    const std::size_t lane = offset / sizeof(float);
    const std::uint64_t placed = std::uint64_t{bits[0]} << (lane % 64);
    const std::uint64_t isHigh = 0 - std::uint64_t{lane / 64};
    low |= placed & ~isHigh;
    high |= placed & isHigh;
  });
  return {{low, high}};
}

}  // namespace fragstep::HWY_NAMESPACE::kernels
HWY_AFTER_NAMESPACE();

#endif
