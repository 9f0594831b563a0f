#define FRAGSTEP_PAIRS_GROUPS
#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/math_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/intrinsics/math/math-inl.h"
#include "core/intrinsics/primitive.h"
#include "interpreter/engine/kernels/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

using math::Floats;

#if HWY_TARGET == HWY_AVX3

// The offsets of two running groups. The last of an odd number is paired with itself.
struct Place {
  std::size_t low;
  std::size_t high;
};

HWY_INLINE Floats loadAt(const std::byte* slot, Place place) {
  return hn::Combine(math::FloatTag(), loadWords(slot + place.high), loadWords(slot + place.low));
}

HWY_INLINE void storeAt(Floats values, std::byte* slot, Place place) {
  storeWords(hn::LowerHalf(FloatTag(), values), slot + place.low);
  storeWords(hn::UpperHalf(FloatTag(), values), slot + place.high);
}

template <class Visit>
HWY_INLINE void forEachPlace(Groups groups, const Visit& visit) {
  do {
    const Groups others = groups & (groups - 1);
    visit(Place{std::countr_zero(groups) * std::size_t{8},
                std::countr_zero(others != 0 ? others : groups) * std::size_t{8}});
    groups = others & (others - 1);
  } while (groups != 0);
}

#else

using Place = std::size_t;
HWY_INLINE Floats loadAt(const std::byte* slot, Place place) { return loadWords(slot + place); }
HWY_INLINE void storeAt(Floats values, std::byte* slot, Place place) { storeWords(values, slot + place); }

template <class Visit>
HWY_INLINE void forEachPlace(Groups groups, const Visit& visit) {
  forEachVector(groups, visit);
}

#endif

// Scalars go through the same vector code as slots, so they get the same bits.
template <bool kScalar>
HWY_INLINE Floats read(const std::byte* operand, Place place) {
  if constexpr (kScalar) return math::fromBits(math::splatInt(std::bit_cast<std::int32_t>(wordAt(operand))));
  return loadAt(operand, place);
}

template <bool kScalar>
HWY_INLINE void write(Floats values, std::byte* result, Place place) {
  if constexpr (kScalar) return setWord(result, std::bit_cast<ir::Word>(hn::GetLane(math::bitsOf(values))));
  storeAt(values, result, place);
}

#define X(name, operands, ...)                           \
  struct name##Function {                                \
    static constexpr std::size_t kOperands = operands;   \
    template <class... Operands>                         \
    static HWY_INLINE Floats apply(Operands... values) { \
      return math::name(math::FloatTag(), values...);    \
    }                                                    \
  };
FRAGSTEP_MATH_PRIMITIVES(X)
#undef X

// Bit N of `kScalars` is set if operand N is a scalar.
template <class Function, unsigned kScalars>
HWY_FLATTEN FRAGSTEP_KERNEL(function) {
  constexpr bool kAllScalar = kScalars + 1 == 1U << Function::kOperands;
  const std::byte* const first = memory + op->operands[0];
  const std::byte* const second = memory + op->operands[1];
  std::byte* const result = memory + op->result;
  const auto visit = [&](Place place) HWY_ATTR __attribute__((always_inline)) {
    const Floats x = read < (kScalars & 1) != 0 > (first, place);
    if constexpr (Function::kOperands == 1) {
      write<kAllScalar>(Function::apply(x), result, place);
    } else {
      write<kAllScalar>(Function::apply(x, read < (kScalars & 2) != 0 > (second, place)), result, place);
    }
  };
  kAllScalar ? visit({}) : forEachPlace(state.groups, visit);
  FRAGSTEP_NEXT();
}

template <class Function, unsigned... kScalars>
KernelFunction functionAmong(unsigned scalars, std::integer_sequence<unsigned, kScalars...> /*all*/) {
  return std::array<KernelFunction, sizeof...(kScalars)>{function<Function, kScalars>...}[scalars];
}

// A vector's lanes between two steps of pow.
struct PowerStep {
  std::array<double, hn::MaxLanes(math::DoubleTag())> low, high;

  HWY_INLINE math::Widened get() const {
    return {hn::LoadU(math::DoubleTag(), low.data()), hn::LoadU(math::DoubleTag(), high.data())};
  }
  HWY_INLINE void set(math::Widened lanes) {
    hn::StoreU(lanes.low, math::DoubleTag(), low.data());
    hn::StoreU(lanes.high, math::DoubleTag(), high.data());
  }
};

// Each step goes over all the lanes before the next step starts.
template <bool kScalarExponent>
HWY_NOINLINE HWY_FLATTEN void raise(const BoundOp* op, std::byte* memory, const LaneState& state) {
  const std::byte* const bases = memory + op->operands[0];
  const std::byte* const exponents = memory + op->operands[1];
  std::byte* const result = memory + op->result;
  alignas(64) PowerStep steps[kLanes / hn::MaxLanes(math::FloatTag())];
  PowerStep* step = steps;
  forEachPlace(state.groups, [&](Place place) HWY_ATTR __attribute__((always_inline)) {
    (step++)->set(math::beginPower(math::usualBase(loadAt(bases, place))));
  });
  step = steps;
  forEachPlace(state.groups, [&](Place place) HWY_ATTR __attribute__((always_inline)) {
    step->set(math::continuePower(step->get(), math::usualBase(loadAt(bases, place)),
                                  read<kScalarExponent>(exponents, place)));
    ++step;
  });
  step = steps;
  forEachPlace(state.groups, [&](Place place) HWY_ATTR __attribute__((always_inline)) {
    storeAt(math::endPower((step++)->get(), loadAt(bases, place), read<kScalarExponent>(exponents, place)), result,
            place);
  });
}

// Apart from `raise`, whose array would stay on the stack if the next op's call were not a tail call.
template <bool kScalarExponent>
FRAGSTEP_KERNEL(power) {
  raise<kScalarExponent>(op, memory, state);
  FRAGSTEP_NEXT();
}

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(sineAndCosine) {
  const std::byte* const angles = memory + op->operands[0];
  std::byte* const sines = memory + op->result;
  std::byte* const cosines = memory + op->a;
  const auto visit = [&](Place place) HWY_ATTR __attribute__((always_inline)) {
    const auto [sine, cosine] = math::sineAndCosine(read<kScalar>(angles, place));
    write<kScalar>(sine, sines, place);
    write<kScalar>(cosine, cosines, place);
  };
  kScalar ? visit({}) : forEachPlace(state.groups, visit);
  FRAGSTEP_NEXT();
}

}  // namespace kernels

KernelFunction chooseMath(const SlotOp& op) {
  if (op.kernel == Kernel::SineAndCosine)
    return op.scalarResult ? kernels::sineAndCosine<true> : kernels::sineAndCosine<false>;
  if (static_cast<Primitive>(op.code) == Primitive::Pow && !op.operand(0).scalar)
    return op.operand(1).scalar ? kernels::power<true> : kernels::power<false>;
  switch (static_cast<Primitive>(op.code)) {
#define X(name, operands, ...)                                                \
  case Primitive::name:                                                       \
    return kernels::functionAmong<kernels::name##Function>(op.scalarOperands, \
                                                           std::make_integer_sequence<unsigned, 1U << (operands)>());
    FRAGSTEP_MATH_PRIMITIVES(X)
#undef X
    default: return nullptr;
  }
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseMath);
KernelFunction mathKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseMath)(op); }

}  // namespace fragstep
#endif
