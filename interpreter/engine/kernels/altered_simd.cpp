#include <array>
#include <cmath>

#include "interpreter/engine/kernels/altered_ops.h"
#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/altered_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/kernels/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

// Fibonacci hashing of the magnitude, so that -x moves as x does. The key's lowest bit turns the sign over.
HWY_INLINE auto hashOf(Words value, Words key) {
  const auto mixed = asUints(hn::Xor(hn::Abs(value), hn::And(key, spreadWord(~ir::Word{1}))));
  return asInts(asWords(hn::Xor(hn::Mul(mixed, hn::Set(UintTag(), 0x9E3779B1U)), hn::ShiftLeft<31>(asUints(key)))));
}

// Steps half of all inexact results over the exact result, whose side `error` gives by its sign. Near the ends of the
// range the errors below are not exact, so such results stay.
HWY_INLINE Words roundedEitherWay(Words nearest, Words error, Words key) {
  const Words magnitude = hn::Abs(nearest);
  const auto inRange =
      hn::And(hn::Gt(magnitude, hn::Set(FloatTag(), 0x1p-100f)), hn::Lt(magnitude, hn::Set(FloatTag(), 0x1p126f)));
  const auto moves = hn::And(inRange, hn::Gt(hn::Abs(error), hn::Zero(FloatTag())));
  const auto step = hn::Or(hn::ShiftRight<31>(asInts(hn::Xor(nearest, error))), hn::Set(IntTag(), 1));
  const Words chosen = asWords(hn::And(step, hn::ShiftRight<31>(hashOf(nearest, key))));
  return asWords(hn::Add(asUints(nearest), asUints(hn::IfThenElseZero(moves, chosen))));
}

// Knuth's TwoSum.
HWY_INLINE Words sumEitherWay(Words a, Words b, Words key) {
  const Words sum = hn::Add(a, b);
  const Words partOfB = hn::Sub(sum, a);
  return roundedEitherWay(sum, hn::Add(hn::Sub(a, hn::Sub(sum, partOfB)), hn::Sub(b, partOfB)), key);
}

// MinGW's std::fma rounds wrongly. The product is exact in a double, and a sum that is rounded to odd is then rounded
// to a float as the exact sum would be.
HWY_INLINE float fusedInDoubles(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  const double partOfC = sum - product;
  const double lost = (product - (sum - partOfC)) + (c - partOfC);
  auto bits = std::bit_cast<std::uint64_t>(sum);
  if (std::isfinite(sum) && lost != 0 && bits % 2 == 0) bits += (lost > 0) == (sum > 0) ? 1 : -1;
  return static_cast<float>(std::bit_cast<double>(bits));
}

HWY_INLINE Words fusedMultiplyAdd(Words a, Words b, Words c) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(a, b, c);
#else
  HWY_ALIGN std::array<std::array<float, kGroupLanes>, 3> lanes{};
  hn::Store(a, FloatTag(), lanes[0].data());
  hn::Store(b, FloatTag(), lanes[1].data());
  hn::Store(c, FloatTag(), lanes[2].data());
  for (std::size_t lane = 0; lane < kVectorLanes; ++lane)
    lanes[0][lane] = fusedInDoubles(lanes[0][lane], lanes[1][lane], lanes[2][lane]);
  return hn::Load(FloatTag(), lanes[0].data());
#endif
}

HWY_INLINE Words excessOfProduct(Words a, Words b, Words over) { return fusedMultiplyAdd(a, b, hn::Neg(over)); }

// A value with half of its significand empty is taken for an exact result, such as cos(0) or pow(3, 2).
HWY_INLINE Words nudged(Words value, Words bound, Words key) {
  const Words share = hn::Mul(hn::ConvertTo(FloatTag(), hashOf(value, key)), hn::Set(FloatTag(), 0x1p-31f));
  const Words moved = hn::CopySign(hn::Add(hn::Abs(value), hn::Mul(share, bound)), value);
  const auto isExact = hn::Eq(asInts(hn::And(value, spreadWord(0xFFF))), hn::Zero(IntTag()));
  return hn::IfThenElse(hn::AndNot(hn::RebindMask(FloatTag(), isExact), hn::IsFinite(moved)), moved, value);
}

template <AlteredOp kOp>
struct Altered {
  static constexpr std::size_t kOperands = kOp == AlteredOp::Flush ? 1 : kOp == AlteredOp::Sqrt ? 2 : 3;
  static constexpr bool kShort = false;

  static HWY_INLINE Words apply(Words a) {
    return hn::IfThenElse(hn::Lt(hn::Abs(a), hn::Set(FloatTag(), 0x1p-126f)), hn::And(a, spreadWord(0x80000000)), a);
  }

  static HWY_INLINE Words apply(Words a, Words key) {
    const Words root = hn::Sqrt(a);
    return roundedEitherWay(root, hn::Neg(excessOfProduct(root, root, a)), key);
  }

  static HWY_INLINE Words apply(Words a, Words b, Words c) {
    if constexpr (kOp == AlteredOp::Add) {
      return sumEitherWay(a, b, c);
    } else if constexpr (kOp == AlteredOp::Subtract) {
      return sumEitherWay(a, hn::Neg(b), c);
    } else if constexpr (kOp == AlteredOp::Multiply) {
      const Words product = hn::Mul(a, b);
      return roundedEitherWay(product, excessOfProduct(a, b, product), c);
    } else if constexpr (kOp == AlteredOp::Divide) {
      const Words quotient = hn::Div(a, b);
      const Words shortfall = hn::Neg(excessOfProduct(quotient, b, a));
      return roundedEitherWay(quotient, hn::Xor(shortfall, hn::And(b, spreadWord(0x80000000))), c);
    } else if constexpr (kOp == AlteredOp::Nudge) {
      return nudged(a, b, c);
    } else {
      return fusedMultiplyAdd(a, b, c);
    }
  }
};

}  // namespace kernels

KernelFunction chooseAltered(const SlotOp& op) {
  switch (static_cast<AlteredOp>(op.code)) {
#define X(name) \
  case AlteredOp::name: return kernels::laneKernelFor<kernels::Altered<AlteredOp::name>>(op);
    FRAGSTEP_ALTERED_OPS(X)
#undef X
  }
  return nullptr;
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseAltered);
KernelFunction alteredKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseAltered)(op); }

}  // namespace fragstep
#endif
