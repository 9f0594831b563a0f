// The component-wise built-ins: angles, exponentials, the common functions, derivatives and colour.

#include <numbers>

#include "core/intrinsics/families.h"

namespace fragstep::expansion {
namespace {

// The built-ins that are one primitive.
std::optional<Primitive> primitiveFor(Intrinsic intrinsic) {
  // clang-format off
#define FRAGSTEP_SAME_NAME(X)                                                                              \
  X(Sin) X(Cos) X(Tan) X(Asin) X(Acos) X(Atan) X(Atan2) X(Sinh) X(Cosh) X(Tanh) X(Asinh) X(Acosh) X(Atanh) \
  X(Exp) X(Log) X(Exp2) X(Log2) X(Sqrt) X(Floor) X(Ceil) X(Trunc) X(RoundEven)                             \
  X(DxFine) X(DyFine) X(DxCoarse) X(DyCoarse)
#define X(name) case Intrinsic::name: return Primitive::name;
  // clang-format on
  if (intrinsic == Intrinsic::Round) intrinsic = Intrinsic::RoundEven;
  switch (intrinsic) {
    FRAGSTEP_SAME_NAME(X)
    default: return std::nullopt;
  }
#undef X
#undef FRAGSTEP_SAME_NAME
}

// GPUs compute exp2(y * log2(x)), which has no value for a negative base even if the exponent is whole.
Term power(Term x, Term y) { return select(x < 0, x.word(kNanBits), emit(Primitive::Pow, absolute(x), y)); }

Term smallPower(Term x, Term y) {
  const Term square = x * x;
  return select(y < 2.5f, select(y < 1.5f, x, square), square * select(y < 3.5f, x, square));
}

Term absoluteInt(Term x) { return emit(Primitive::MaxInt, x, subtractInt(x.word(0), x)); }
Term signOfFloat(Term x) { return ((x > 0) & x.real(1)) | ((x < 0) & x.real(-1)); }
Term signOfInt(Term x) { return emit(Primitive::MinInt, emit(Primitive::MaxInt, x, x.word(ir::kTrue)), x.word(1)); }

// Keeps the sign of a whole number, and gives zero for an infinity.
Term fractionOf(Term x) {
  const Term whole = emit(Primitive::Trunc, x);
  return select(equal(x, whole), x & kSignBit, x - whole);
}

Term smoothStep(Term low, Term high, Term x) {
  const Term t = clamp((x - low) / (high - low), 0, 1);
  return t * (t * (3 - (t + t)));
}

Terms quadWidth(const Operation& operation, Primitive dx, Primitive dy) {
  return operation.each<1>([&](Term x) { return absolute(emit(dx, x)) + absolute(emit(dy, x)); });
}

// The sRGB curves of IEC 61966-2-1, mirrored for negative values as in Skia.
Term decodeSrgb(Term encoded) {
  const Term x = absolute(encoded);
  const Term curve = emit(Primitive::Pow, (x + 0.055f) / 1.055f, x.real(2.4f));
  return select(x <= 0.04045f, x / 12.92f, curve) | (encoded & kSignBit);
}

Term encodeSrgb(Term linear) {
  const Term x = absolute(linear);
  const Term curve = emit(Primitive::Pow, x, x.real(1 / 2.4f)) * 1.055f + -0.055f;
  return select(x <= 0.0031308f, x * 12.92f, curve) | (linear & kSignBit);
}

Terms unpremultiply(Terms colour) {
  const Term alpha = emit(Primitive::Max, colour.at(3), colour.at(3).real(0.0001f));
  for (std::size_t channel = 0; channel < 3; ++channel) colour[channel] = colour[channel] / alpha;
  return colour;
}

std::optional<Terms> expandCommon(const Operation& operation) {
  const bool isFloat = operation.scalar() == ir::Scalar::Float;
  const Primitive least = operation.pick(Primitive::Min, Primitive::MinInt, Primitive::MinUint);
  const Primitive most = operation.pick(Primitive::Max, Primitive::MaxInt, Primitive::MaxUint);
  switch (operation.intrinsic()) {
    case Intrinsic::Abs:
      if (operation.scalar() == ir::Scalar::Uint) return operation.operand(0);
      return operation.each<1>(isFloat ? absolute : absoluteInt);
    case Intrinsic::Sign: return operation.each<1>(isFloat ? signOfFloat : signOfInt);
    case Intrinsic::Fract: return operation.each<1>([](Term x) { return x - emit(Primitive::Floor, x); });
    case Intrinsic::Modf: return joined(operation.each<1>(fractionOf), operation.each(Primitive::Trunc));
    case Intrinsic::Min: return operation.each(least);
    case Intrinsic::Max: return operation.each(most);
    case Intrinsic::Clamp:
      return operation.each<3>([&](Term x, Term low, Term high) { return emit(least, emit(most, x, low), high); });
    case Intrinsic::Saturate: return operation.each<1>([](Term x) { return clamp(x, 0, 1); });
    case Intrinsic::Mix: return operation.each<3>([](Term x, Term y, Term a) { return x * (1 - a) + y * a; });
    case Intrinsic::Step: return operation.each<2>([](Term edge, Term x) { return (edge <= x) & x.real(1); });
    case Intrinsic::SmoothStep: return operation.each<3>(smoothStep);
    case Intrinsic::IsNan: return operation.each<1>([](Term x) { return emit(Primitive::NotEqual, x, x); });
    case Intrinsic::IsInf: return operation.each<1>([](Term x) { return equal(absolute(x), x.word(kInfinityBits)); });
    case Intrinsic::Fma: return operation.each<3>([](Term a, Term b, Term c) { return a * b + c; });
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Terms> expandMaths(const Operation& operation) {
  constexpr auto kRadiansPerDegree = static_cast<float>(std::numbers::pi / 180);
  constexpr auto kDegreesPerRadian = static_cast<float>(180 / std::numbers::pi);
  if (const auto primitive = primitiveFor(operation.intrinsic())) return operation.each(*primitive);
  switch (operation.intrinsic()) {
    case Intrinsic::Radians: return operation.each<1>([](Term x) { return x * kRadiansPerDegree; });
    case Intrinsic::Degrees: return operation.each<1>([](Term x) { return x * kDegreesPerRadian; });
    case Intrinsic::Pow: return operation.each<2>(power);
    case Intrinsic::SmallPow: return operation.each<2>(smallPower);
    case Intrinsic::InverseSqrt: return operation.each<1>([](Term x) { return 1 / squareRoot(x); });
    case Intrinsic::WidthFine: return quadWidth(operation, Primitive::DxFine, Primitive::DyFine);
    case Intrinsic::WidthCoarse: return quadWidth(operation, Primitive::DxCoarse, Primitive::DyCoarse);
    case Intrinsic::Unpremultiply: return unpremultiply(operation.operand(0));
    case Intrinsic::ToLinearSrgb: return operation.each<1>(decodeSrgb);
    case Intrinsic::FromLinearSrgb: return operation.each<1>(encodeSrgb);
    default: return expandCommon(operation);
  }
}

}  // namespace fragstep::expansion
