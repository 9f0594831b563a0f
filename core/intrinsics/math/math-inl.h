// Every one of FRAGSTEP_MATH_PRIMITIVES, under its own name. Included once for each target.
//
// They give the same bits on every target, and no lane's result depends on another's. So they use only
// correctly rounded operations, never FMA, and a slow path leaves the lanes that did not need it as the
// fast path has them. Polynomials are minimax fits for relative error.
#if defined(FRAGSTEP_MATH_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_MATH_MATH_INL_H
#undef FRAGSTEP_MATH_MATH_INL_H
#else
#define FRAGSTEP_MATH_MATH_INL_H
#endif

#include "core/intrinsics/math/exponential-inl.h"
#include "core/intrinsics/math/hyperbolic-inl.h"
#include "core/intrinsics/math/trigonometry-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

inline constexpr int kBitsLostToHalf = 13;
inline constexpr std::int32_t kHalfBiasChange = (127 - 15) << kMantissaBits;
inline constexpr std::int32_t kHalfInfinity = 0x7c00;
inline constexpr std::int32_t kHalfSmallestNormal = 0x0400;

HWY_INLINE Floats FloatToHalf(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Ints odd = hn::And(hn::ShiftRight<kBitsLostToHalf>(bitsOf(magnitude)), splatInt(1));
  const Ints normal = hn::ShiftRight<kBitsLostToHalf>(bitsOf(magnitude) + splatInt(0xfff - kHalfBiasChange) + odd);
  // The last place of 0.5 is worth the smallest half, so this sum does the rounding.
  const Ints denormal = bitsOf(magnitude + splat(0.5F)) - bitsOf(splat(0.5F));
  const Ints number = selectInts(magnitude < splat(0x1p-14F), denormal, hn::Min(normal, splatInt(kHalfInfinity)));
  const Ints sign = hn::And(hn::ShiftRight<16>(bitsOf(x)), splatInt(0x8000));
  return fromBits(selectInts(isNumber(x), hn::Or(number, sign), splatInt(0x7e00)));
}

HWY_INLINE Floats HalfToFloat(FloatTag tag, Floats half) {
  const Ints magnitude = hn::And(bitsOf(half), splatInt(0x7fff));
  const Floats normal = fromBits(hn::ShiftLeft<kBitsLostToHalf>(magnitude) + splatInt(kHalfBiasChange));
  const Floats denormal = hn::ConvertTo(tag, magnitude) * splat(0x1p-24F);
  const Floats finite = hn::IfThenElse(floatMask(magnitude < splatInt(kHalfSmallestNormal)), denormal, normal);
  const Floats number = hn::IfThenElse(floatMask(magnitude == splatInt(kHalfInfinity)), splat(kInfinity), finite);
  const Floats sign = signOf(fromBits(hn::ShiftLeft<16>(bitsOf(half))));
  return nanUnless(floatMask(magnitude < splatInt(kHalfInfinity + 1)), hn::Or(number, sign));
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
