// The circular functions and their inverses. Included once for each target.
#if defined(FRAGSTEP_MATH_TRIGONOMETRY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_MATH_TRIGONOMETRY_INL_H
#undef FRAGSTEP_MATH_TRIGONOMETRY_INL_H
#else
#define FRAGSTEP_MATH_TRIGONOMETRY_INL_H
#endif

#include <array>
#include <cstddef>
#include <numbers>

#include "core/intrinsics/math/huge_angle.h"
#include "core/intrinsics/math/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

inline constexpr float kPi = std::numbers::pi_v<float>;

// An angle as a count of quarter turns, of which the low two bits matter, and a remainder within pi/4.
struct Angle {
  Floats remainder;
  Ints quarterTurns;
};

struct ReduceInDoubles {
  static constexpr float kLimit = 0x1p26F;

  static HWY_INLINE DoublePair run(Doubles angle) {
    const Doubles turns = nearestInteger(angle * splatDouble(2 / std::numbers::pi));
    // The first piece of pi/2 has 27 bits, so its product is exact.
    const Doubles remainder = angle - turns * splatDouble(0x1.921fb54p0) - turns * splatDouble(0x1.10b4611a62633p-30);
    const Doubles wholeTurns = (turns + splatDouble(4 * kDoubleRounder)) - splatDouble(4 * kDoubleRounder);
    return {remainder, turns - wholeTurns};
  }
};

// Reduces the lanes that are not `done`. The remainder is NaN where the angle is not finite.
static HWY_NOINLINE HWY_MAYBE_UNUSED void finishReduction(Floats magnitude, Mask done, Angle& angle) {
  const FloatPair reduced = narrowedResultsOf<ReduceInDoubles>(widened(magnitude));
  const Mask finite = magnitude < splat(kInfinity);
  angle.remainder = nanUnless(finite, hn::IfThenElse(done, angle.remainder, reduced.first));
  angle.quarterTurns = selectInts(done, angle.quarterTurns, bitsOf(reduced.second + splat(kRounder)));

  const Floats huge = hn::IfThenElseZero(hn::And(finite, magnitude > splat(ReduceInDoubles::kLimit)), magnitude);
  if (HWY_LIKELY(all(huge == splat(0)))) return;
  std::array<float, hn::MaxLanes(FloatTag())> angles{};
  std::array<float, hn::MaxLanes(FloatTag())> remainders{};
  std::array<std::int32_t, hn::MaxLanes(FloatTag())> quarterTurns{};
  hn::StoreU(huge, FloatTag(), angles.data());
  hn::StoreU(angle.remainder, FloatTag(), remainders.data());
  hn::StoreU(angle.quarterTurns, IntTag(), quarterTurns.data());
  for (std::size_t lane = 0; lane < angles.size(); ++lane) {
    if (angles[lane] == 0) continue;
    const ReducedAngle exact = reduceHugeAngle(angles[lane]);
    remainders[lane] = exact.remainder;
    quarterTurns[lane] = exact.quarterTurns;
  }
  angle = {hn::LoadU(FloatTag(), remainders.data()), hn::LoadU(IntTag(), quarterTurns.data())};
}

HWY_INLINE FloatPair sineAndCosineOf(Floats x, Angle angle) {
  const Floats r = angle.remainder;
  const Floats z = r * r;
  const Floats sine = r + (r * z) * polynomial(z, -0.166666538F, 0.00833210722F, -0.000195080531F);
  const Floats cosine = polynomial(z, 1.0F, -0.5F, 0.0416666456F, -0.00138872978F, 2.44300827e-05F);
  const Ints odd = hn::ShiftLeft<31>(angle.quarterTurns);
  const Ints secondHalf = hn::ShiftLeft<30>(angle.quarterTurns);
  return {hn::Xor(selectBySign(odd, cosine, sine), signOf(hn::Xor(fromBits(secondHalf), x))),
          hn::Xor(selectBySign(odd, sine, cosine), signOf(fromBits(hn::Xor(secondHalf, odd))))};
}

HWY_INLINE FloatPair sineAndCosine(Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Floats rounded = magnitude * splat(2 / kPi) + splat(kRounder);
  const Floats turns = rounded - splat(kRounder);
  // The first three pieces of pi/2 have at most 8 bits, so below 2^16 quarter turns they come off exactly.
  const Floats remainder = magnitude - turns * splat(201 * 0x1p-7F) - turns * splat(253 * 0x1p-19F) -
                           turns * splat(21 * 0x1p-24F) - turns * splat(1.58932548e-08F);
  // The last piece's rounding error swamps a remainder that is tiny beside the angle.
  const Mask done = magnitude <= hn::Min(magnitudeOf(remainder) * splat(0x1p25F), splat(102'400));
  if (HWY_LIKELY(all(done))) return sineAndCosineOf(x, {remainder, bitsOf(rounded)});

  Angle angle{remainder, bitsOf(rounded)};
  finishReduction(magnitude, done, angle);
  const FloatPair result = sineAndCosineOf(x, angle);
  const Mask finite = isNumber(angle.remainder);
  return {nanUnless(finite, result.first), nanUnless(finite, result.second)};
}

HWY_INLINE Floats Sin(FloatTag /*tag*/, Floats x) { return sineAndCosine(x).first; }
HWY_INLINE Floats Cos(FloatTag /*tag*/, Floats x) { return sineAndCosine(x).second; }

HWY_INLINE Floats Tan(FloatTag /*tag*/, Floats x) {
  const FloatPair both = sineAndCosine(x);
  return both.first / both.second;
}

// The angle in [0, pi/2] of a point whose coordinates are not negative and have a finite sum above zero.
HWY_INLINE Floats firstQuadrantAngle(Floats y, Floats x) {
  const Floats small = hn::Min(x, y);
  const Floats large = hn::Max(x, y);
  // Past tan(pi/8), measure from the diagonal.
  const Mask nearDiagonal = small > large * splat(0.414213562F);
  const Floats t =
      (small - hn::IfThenElseZero(nearDiagonal, large)) / (large + hn::IfThenElseZero(nearDiagonal, small));
  const Floats z = t * t;
  const Floats arc = t + (t * z) * polynomial(z, -0.333329558F, 0.199779436F, -0.13880007F, 0.080607444F);
  const Floats angle = arc + hn::IfThenElseZero(nearDiagonal, splat(kPi / 4));
  return hn::IfThenElse(y > x, splat(kPi / 2) - angle, angle);
}

HWY_INLINE Floats Atan(FloatTag /*tag*/, Floats x) {
  return nanUnless(isNumber(x),
                   hn::Or(firstQuadrantAngle(hn::Min(magnitudeOf(x), splat(0x1p60F)), splat(1)), signOf(x)));
}

HWY_INLINE Floats Atan2(FloatTag /*tag*/, Floats y, Floats x) {
  Floats across = magnitudeOf(x);
  Floats up = magnitudeOf(y);
  const Floats sum = across + up;
  // Near the denormals, the test for the diagonal would round too coarsely.
  const Mask tiny = sum < splat(0x1p-100F);
  if (HWY_UNLIKELY(!all(hn::AndNot(tiny, sum < splat(kInfinity))))) {
    const Mask wide = across == splat(kInfinity);
    const Mask tall = up == splat(kInfinity);
    const Floats scale =
        hn::IfThenElse(tiny, splat(0x1p64F), hn::IfThenElse(sum == splat(kInfinity), splat(0.25F), splat(1)));
    across = hn::IfThenElse(hn::Or(wide, sum == splat(0)), splat(1), hn::IfThenZeroElse(tall, across * scale));
    up = hn::IfThenElse(tall, splat(1), hn::IfThenZeroElse(wide, up * scale));
  }
  const Floats angle = firstQuadrantAngle(up, across);
  return nanUnless(isNumber(sum), hn::Or(selectBySign(bitsOf(x), splat(kPi) - angle, angle), signOf(y)));
}

// asin(m) up to a half; above it, acos(m) / 2.
HWY_INLINE Floats foldedArcsine(Floats magnitude, Mask aboveHalf) {
  const Floats z = hn::IfThenElse(aboveHalf, magnitudeOf(splat(0.5F) - splat(0.5F) * magnitude), magnitude * magnitude);
  const Floats s = hn::IfThenElse(aboveHalf, hn::Sqrt(z), magnitude);
  return s + (s * z) * polynomial(z, 0.166667536F, 0.0749525204F, 0.0454760417F, 0.0241520926F, 0.0422117971F);
}

HWY_INLINE Floats Asin(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Mask aboveHalf = magnitude > splat(0.5F);
  const Floats arc = foldedArcsine(magnitude, aboveHalf);
  const Floats angle = hn::IfThenElse(aboveHalf, splat(kPi / 2) - (arc + arc), arc);
  return nanUnless(magnitude <= splat(1), hn::Or(angle, signOf(x)));
}

HWY_INLINE Floats Acos(FloatTag /*tag*/, Floats x) {
  const Floats magnitude = magnitudeOf(x);
  const Mask aboveHalf = magnitude > splat(0.5F);
  const Floats arc = foldedArcsine(magnitude, aboveHalf);
  const Floats nearEnds = selectBySign(bitsOf(x), splat(kPi) - (arc + arc), arc + arc);
  const Floats nearMiddle = splat(kPi / 2) - hn::Or(arc, signOf(x));
  return nanUnless(magnitude <= splat(1), hn::IfThenElse(aboveHalf, nearEnds, nearMiddle));
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
