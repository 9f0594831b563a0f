// Vector types and helpers that behave alike on every target. Included once for each target.
#if defined(FRAGSTEP_MATH_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_MATH_VECTORS_INL_H
#undef FRAGSTEP_MATH_VECTORS_INL_H
#else
#define FRAGSTEP_MATH_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kSmallestNormal = std::numeric_limits<float>::min();
inline constexpr int kMantissaBits = 23;

// Adding one of these rounds a small number to an integer, which is left in the sum's low bits.
inline constexpr float kRounder = 0x1.8p23F;
inline constexpr double kDoubleRounder = 0x1.8p52;

HWY_INLINE Floats splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints splatInt(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Ints bitsOf(Floats value) { return hn::BitCast(IntTag(), value); }
HWY_INLINE Floats fromBits(Ints bits) { return hn::BitCast(FloatTag(), bits); }
HWY_INLINE Mask floatMask(hn::Mask<IntTag> mask) { return hn::RebindMask(FloatTag(), mask); }
HWY_INLINE Ints selectInts(Mask mask, Ints yes, Ints no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }

HWY_INLINE Floats signOf(Floats value) { return hn::And(value, splat(-0.0F)); }
HWY_INLINE Floats magnitudeOf(Floats value) { return hn::AndNot(splat(-0.0F), value); }
HWY_INLINE Floats selectBySign(Ints bits, Floats ifNegative, Floats otherwise) {
  return fromBits(hn::IfNegativeThenElse(bits, bitsOf(ifNegative), bitsOf(otherwise)));
}

// The sign and payload of a computed NaN depend on the CPU and on operand order, so results use this one.
HWY_INLINE Floats nanUnless(Mask valid, Floats value) {
  return hn::IfThenElse(valid, value, splat(std::numeric_limits<float>::quiet_NaN()));
}
HWY_INLINE Mask isNumber(Floats value) { return hn::Eq(value, value); }

// Coefficients run from the constant term upwards.
template <class Vector, class Number, class... Numbers>
HWY_INLINE Vector polynomial(Vector x, Number lowest, Numbers... higher) {
  const Vector constant = hn::Set(hn::DFromV<Vector>(), lowest);
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return constant + x * polynomial(x, higher...);
  }
}

struct FloatPair {
  Floats first;
  Floats second;
};

#if HWY_TARGET == HWY_SCALAR
using DoubleTag = hn::Rebind<double, FloatTag>;
#else
using DoubleTag = hn::Repartition<double, FloatTag>;
#endif
using Doubles = hn::Vec<DoubleTag>;

// A vector's lanes in double precision. With one lane to a vector, only `low` counts.
struct Widened {
  Doubles low;
  Doubles high;
};

// Targets differ in how they narrow a number that is outside the range of float.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Widened widened(Floats x) { return {hn::PromoteTo(DoubleTag(), x), hn::Zero(DoubleTag())}; }
HWY_INLINE Floats narrowed(Widened x) { return hn::DemoteTo(FloatTag(), x.low); }
#else
HWY_INLINE Widened widened(Floats x) {
  const hn::Half<FloatTag> half;
  return {hn::PromoteTo(DoubleTag(), hn::LowerHalf(half, x)), hn::PromoteTo(DoubleTag(), hn::UpperHalf(half, x))};
}
HWY_INLINE Floats narrowed(Widened x) {
  const hn::Half<FloatTag> half;
  return hn::Combine(FloatTag(), hn::DemoteTo(half, x.high), hn::DemoteTo(half, x.low));
}
#endif

struct DoublePair {
  Doubles first;
  Doubles second;
};

template <class Step>
HWY_INLINE FloatPair narrowedResultsOf(Widened x) {
  const DoublePair low = Step::run(x.low);
  const DoublePair high = Step::run(x.high);
  return {narrowed({low.first, high.first}), narrowed({low.second, high.second})};
}

HWY_INLINE Doubles splatDouble(double value) { return hn::Set(DoubleTag(), value); }
HWY_INLINE Doubles nearestInteger(Doubles value) {
  return (value + splatDouble(kDoubleRounder)) - splatDouble(kDoubleRounder);
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
