// Exponentials, logarithms and powers. Included once for each target.
#if defined(FRAGSTEP_MATH_EXPONENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_MATH_EXPONENTIAL_INL_H
#undef FRAGSTEP_MATH_EXPONENTIAL_INL_H
#else
#define FRAGSTEP_MATH_EXPONENTIAL_INL_H
#endif

#include <numbers>

#include "core/intrinsics/math/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

inline constexpr float kLog2OfE = std::numbers::log2e_v<float>;
// ln 2 in two pieces; the first has 9 bits, so its product with an exponent is exact.
inline constexpr float kLn2High = 0.693359375F;
inline constexpr float kLn2Low = -2.12194440e-4F;

// A number as `mantissa` times two to the whole `exponent`, with the mantissa within a factor of sqrt(2) of 1.
struct Scaled {
  Floats mantissa;
  Floats exponent;
};

// Where the exponent is NaN or far out of range, the mantissa may hold anything.
HWY_INLINE Floats join(Scaled number) {
  const Ints rounded = bitsOf(number.exponent + splat(kRounder));
  if (HWY_LIKELY(all(magnitudeOf(number.exponent) < splat(126)))) {
    return fromBits(bitsOf(number.mantissa) + hn::ShiftLeft<kMantissaBits>(rounded));
  }
  const Mask inRange = magnitudeOf(number.exponent) < splat(152);
  // In two steps, since the whole power of two may not fit in a float.
  const Ints exponent = selectInts(inRange, rounded - bitsOf(splat(kRounder)), splatInt(0));
  const Ints half = hn::ShiftRight<1>(exponent);
  const Floats product = fromBits(bitsOf(number.mantissa) + hn::ShiftLeft<kMantissaBits>(half)) *
                         fromBits(bitsOf(splat(1)) + hn::ShiftLeft<kMantissaBits>(exponent - half));
  const Floats limit = hn::IfThenElseZero(number.exponent > splat(0), splat(kInfinity));
  return nanUnless(isNumber(number.exponent), hn::IfThenElse(inRange, product, limit));
}

HWY_INLINE Mask isPositiveNormal(Floats x) { return hn::And(x >= splat(kSmallestNormal), x < splat(kInfinity)); }

HWY_INLINE Scaled splitNormal(Floats x) {
  const Ints exponent = hn::ShiftRight<kMantissaBits>(bitsOf(x) - bitsOf(splat(0.707106781F)));
  return {fromBits(bitsOf(x) - hn::ShiftLeft<kMantissaBits>(exponent)), hn::ConvertTo(FloatTag(), exponent)};
}

// Also takes denormals. Zero and infinity get an infinite exponent, and other lanes with no logarithm a NaN.
HWY_INLINE Scaled splitAny(Floats x) {
  const Mask denormal = x < splat(kSmallestNormal);
  const Mask finite = hn::And(x > splat(0), x < splat(kInfinity));
  const Scaled parts =
      splitNormal(hn::IfThenElse(finite, x * hn::IfThenElse(denormal, splat(0x1p24F), splat(1)), splat(1)));
  const Floats special = nanUnless(x >= splat(0), hn::IfThenElse(x == splat(0), splat(-kInfinity), x));
  return {parts.mantissa, hn::IfThenElse(finite, parts.exponent - hn::IfThenElseZero(denormal, splat(24)), special)};
}

HWY_INLINE Scaled split(Floats x) {
  if (HWY_LIKELY(all(isPositiveNormal(x)))) return splitNormal(x);
  return splitAny(x);
}

HWY_INLINE Scaled scaledExp(Floats x) {
  const Floats n = (x * splat(kLog2OfE) + splat(kRounder)) - splat(kRounder);
  const Floats r = x - n * splat(kLn2High) - n * splat(kLn2Low);
  const Floats z = r * r;
  const Floats tail =
      polynomial(r, 0.49999994F, 0.166665211F) + z * polynomial(r, 0.0416682623F, 0.0083686728F, 0.00138209946F);
  return {splat(1) + (r + z * tail), n};
}

HWY_INLINE Floats Exp(FloatTag /*tag*/, Floats x) { return join(scaledExp(x)); }

HWY_INLINE Floats Exp2(FloatTag /*tag*/, Floats x) {
  const Floats n = (x + splat(kRounder)) - splat(kRounder);
  const Floats f = x - n;
  return join(
      {polynomial(f, 1.0F, 0.693147182F, 0.240226477F, 0.0555035993F, 0.00961850584F, 0.00133908063F, 0.000153264613F),
       n});
}

// ln m = 2 atanh(s), arranged so that the leading term, m - 1, is exact.
HWY_INLINE Floats logOfMantissa(Floats m) {
  const Floats f = m - splat(1);
  const Floats s = f / (m + splat(1));
  const Floats z = s * s;
  return f - s * (f - z * polynomial(z, 0.666667759F, 0.399775833F, 0.298707962F));
}

HWY_INLINE Floats logOf(Scaled number) {
  return logOfMantissa(number.mantissa) + number.exponent * splat(std::numbers::ln2_v<float>);
}

HWY_INLINE Floats Log(FloatTag /*tag*/, Floats x) { return logOf(split(x)); }

HWY_INLINE Floats Log2(FloatTag /*tag*/, Floats x) {
  const Scaled parts = split(x);
  return logOfMantissa(parts.mantissa) * splat(kLog2OfE) + parts.exponent;
}

// Single precision would lose a bit for each bit of y log x, and would miss exact results such as pow(3, 2).
// So pow runs in doubles. It has three steps, each short enough for a CPU to overlap it with the next vector's.
HWY_INLINE Widened beginPower(Scaled base) {
  const auto [low, high] = widened(base.mantissa);
  const Doubles one = splatDouble(1);
  return {(low - one) / (low + one), (high - one) / (high + one)};
}

HWY_INLINE Doubles logarithmOfPower(Doubles s, Doubles exponent, Doubles y) {
  const Doubles z = s * s;
  const Doubles series = polynomial(z, 2.8853900797789884, 0.96179885371715435) +
                         (z * z) * polynomial(z, 0.57671383367729101, 0.43174834060232253);
  return y * exponent + (y * s) * series;
}

HWY_INLINE Widened continuePower(Widened begun, Scaled base, Floats y) {
  const Widened exponent = widened(base.exponent);
  const Widened times = widened(y);
  return {logarithmOfPower(begun.low, exponent.low, times.low),
          logarithmOfPower(begun.high, exponent.high, times.high)};
}

struct Exp2InDoubles {
  static HWY_INLINE DoublePair run(Doubles power) {
    const Doubles n = nearestInteger(power);
    const Doubles f = power - n;
    const Doubles low = polynomial(f, 1.0, 0.69314720285519238, 0.24022647913610065);
    const Doubles high =
        polynomial(f, 0.055503324709234872, 0.0096184373589501652, 0.0013398874478121915, 0.00015353361717038334);
    return {low + (f * f * f) * high, n};
  }
};

HWY_INLINE Floats exp2Of(Widened power) {
  const FloatPair result = narrowedResultsOf<Exp2InDoubles>(power);
  return join({result.first, result.second});
}

HWY_INLINE Floats powerOf(Scaled base, Floats y) { return exp2Of(continuePower(beginPower(base), base, y)); }

static HWY_NOINLINE HWY_MAYBE_UNUSED Floats powerOfAnything(Floats x, Floats y) {
  const Floats base = magnitudeOf(x);
  const Floats size = magnitudeOf(y);
  // An infinite y acts as a huge even number.
  const Floats finiteY = hn::IfThenElse(size == splat(kInfinity), hn::Or(splat(0x1p100F), signOf(y)), y);
  const Scaled parts = splitAny(base);
  const Floats limit = hn::IfThenElseZero(parts.exponent * finiteY > splat(0), splat(kInfinity));
  const Floats magnitude =
      hn::IfThenElse(magnitudeOf(parts.exponent) == splat(kInfinity), limit, powerOf(parts, finiteY));

  const Mask mayBeOdd = size < splat(0x1p24F);
  const Floats bounded = hn::IfThenElseZero(mayBeOdd, size);
  const Ints truncated = hn::ConvertTo(IntTag(), bounded);
  const Mask whole = hn::ConvertTo(FloatTag(), truncated) == bounded;
  const Floats sign = hn::IfThenElseZero(whole, hn::And(x, fromBits(hn::ShiftLeft<31>(truncated))));

  const Mask complex = hn::AndNot(whole, hn::And(x < splat(0), base < splat(kInfinity)));
  const Floats result = nanUnless(hn::AndNot(complex, hn::And(isNumber(x), isNumber(y))), hn::Or(magnitude, sign));
  return hn::IfThenElse(hn::Or(x == splat(1), y == splat(0)), splat(1), result);
}

// Lighting raises clamped dot products to powers, so zero belongs on the fast path.
HWY_INLINE Mask isZeroBase(Floats x) { return floatMask(bitsOf(x) == splatInt(0)); }
HWY_INLINE Scaled usualBase(Floats x) { return splitNormal(hn::IfThenElse(isZeroBase(x), splat(1), x)); }

// `continued` comes from usualBase(x), and is not used unless every lane is a usual one.
HWY_INLINE Floats endPower(Widened continued, Floats x, Floats y) {
  const Mask zero = hn::And(isZeroBase(x), y > splat(0));
  if (HWY_UNLIKELY(!all(hn::And(hn::Or(zero, isPositiveNormal(x)), magnitudeOf(y) < splat(kInfinity)))))
    return powerOfAnything(x, y);
  return hn::IfThenZeroElse(zero, exp2Of(continued));
}

HWY_INLINE Floats Pow(FloatTag /*tag*/, Floats x, Floats y) {
  return endPower(continuePower(beginPower(usualBase(x)), usualBase(x), y), x, y);
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
