// The hyperbolic functions and their inverses. Included once for each target.
#if defined(FRAGSTEP_MATH_HYPERBOLIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_MATH_HYPERBOLIC_INL_H
#undef FRAGSTEP_MATH_HYPERBOLIC_INL_H
#else
#define FRAGSTEP_MATH_HYPERBOLIC_INL_H
#endif

#include "core/intrinsics/math/exponential-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

// Stays finite a little beyond the point where e^x overflows.
HWY_INLINE Floats halfOfExp(Floats x) {
  const Scaled whole = scaledExp(x);
  return join({whole.mantissa, whole.exponent - splat(1)});
}

HWY_INLINE Floats Sinh(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Floats z = x * x;
  const Floats series = magnitude + (magnitude * z) * polynomial(z, 0.166667178F, 0.00833022315F, 0.000203766336F);
  const Floats half = halfOfExp(magnitude);
  const Floats result = hn::IfThenElse(magnitude < splat(1), series, half - splat(0.25F) / half);
  return nanUnless(isNumber(x), hn::Or(result, signOf(x)));
}

HWY_INLINE Floats Cosh(FloatTag /*tag*/, Floats x) {
  const Floats half = halfOfExp(magnitudeOf(x));
  // Rounding must not take the result below 1, where acosh has no value.
  return nanUnless(isNumber(x), hn::Max(half + splat(0.25F) / half, splat(1)));
}

HWY_INLINE Floats Tanh(FloatTag tag, Floats x) {
  const Floats magnitude = hn::Min(magnitudeOf(x), splat(10));  // From this magnitude on, the result rounds to 1.
  const Floats z = magnitude * magnitude;
  const Floats series = magnitude + (magnitude * z) * polynomial(z, -0.333332837F, 0.133314848F, -0.0537429973F,
                                                                 0.0206490625F, -0.00571544282F);
  const Floats quotient = splat(1) - splat(2) / (Exp(tag, magnitude + magnitude) + splat(1));
  return nanUnless(isNumber(x), hn::Or(hn::IfThenElse(magnitude < splat(0.625F), series, quotient), signOf(x)));
}

// ln(1 + u) for a u that is not negative, plus ln 2 where `doubled`.
HWY_INLINE Floats logOfOnePlus(Floats u, Mask doubled) {
  const Floats sum = u + splat(1);
  const Floats roundedAway = hn::IfThenElseZero(sum < splat(0x1p24F), (u - (sum - splat(1))) / sum);
  const Scaled parts = split(sum);
  return logOf({parts.mantissa, parts.exponent + hn::IfThenElseZero(doubled, splat(1))}) + roundedAway;
}

// Above this bound, asinh and acosh are ln 2x to within rounding, and x squared may overflow.
inline constexpr float kLargeHyperbolic = 0x1p24F;

HWY_INLINE Floats Asinh(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Mask large = magnitude > splat(kLargeHyperbolic);
  const Floats z = x * x;
  const Floats u = magnitude + hn::IfThenZeroElse(large, z / (splat(1) + hn::Sqrt(splat(1) + z)));
  return nanUnless(isNumber(x), hn::Or(logOfOnePlus(u, large), signOf(x)));
}

HWY_INLINE Floats Acosh(FloatTag /*tag*/, Floats x) {
  const Mask large = x > splat(kLargeHyperbolic);
  const Floats t = magnitudeOf(x - splat(1));
  return nanUnless(x >= splat(1), logOfOnePlus(t + hn::IfThenZeroElse(large, hn::Sqrt(t * t + (t + t))), large));
}

HWY_INLINE Floats Atanh(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Floats u = (magnitude + magnitude) / (splat(1) - magnitude);
  const Floats result = splat(0.5F) * logOfOnePlus(u, hn::FirstN(FloatTag(), 0));
  return nanUnless(magnitude <= splat(1), hn::Or(result, signOf(x)));
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
