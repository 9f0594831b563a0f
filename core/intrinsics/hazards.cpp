// Where each intrinsic is undefined.

#include "core/intrinsics/families.h"

namespace fragstep::expansion {
namespace {

using Hazards = std::vector<Hazard>;

// A lane is at fault if any component is.
Hazard hazard(FaultKind kind, const Terms& faults, std::string_view problem, std::string_view cure) {
  return {kind, reduce(Primitive::Or, faults).id, problem, cure};
}

Term isNumber(Term x) { return equal(x, x); }

Hazard zeroDivisor(const Operation& operation, std::string_view problem) {
  if (operation.scalar() != ir::Scalar::Float) {
    return hazard(FaultKind::DivisionByZero, operation.each<2>([](Term, Term y) { return isZeroInt(y); }), problem,
                  "test the divisor first, or use max(divisor, 1)");
  }
  return hazard(FaultKind::DivisionByZero, operation.each<2>([](Term x, Term y) { return isZero(y) & isNumber(x); }),
                problem, "test the divisor first, or keep it from zero with max(divisor, 1e-6)");
}

Hazards remainderHazards(const Operation& operation) {
  Hazards hazards{zeroDivisor(operation, "remainder of a division by zero")};
  const Intrinsic intrinsic = operation.intrinsic();
  if ((intrinsic == Intrinsic::Remainder || intrinsic == Intrinsic::RemainderOfBits) &&
      operation.scalar() == ir::Scalar::Int) {
    hazards.push_back(hazard(FaultKind::NegativeRemainder,
                             operation.each<2>([](Term x, Term y) { return isNegativeInt(x | y); }),
                             "% with a negative operand is undefined, and GPUs disagree",
                             "add a multiple of the divisor first, or use int(mod(float(a), float(b)))"));
  }
  return hazards;
}

Hazards conversionHazards(const Operation& operation) {
  if (operation.scalar() != ir::Scalar::Float) return {};
  switch (operation.resultType().shape().scalar) {
    case ir::Scalar::Int:
      return {hazard(FaultKind::ConversionOverflow,
                     operation.each<1>([](Term x) { return (x >= 0x1p31f) | (x < -0x1p31f); }),
                     "the float is too large for an int", "clamp or wrap it before converting")};
    case ir::Scalar::Uint:
      return {hazard(FaultKind::ConversionOverflow, operation.each<1>([](Term x) { return x >= 0x1p32f; }),
                     "the float is too large for a uint", "clamp or wrap it before converting"),
              hazard(FaultKind::ConversionOverflow, operation.each<1>([](Term x) { return x <= -1; }),
                     "a negative float has no uint value, and GPUs disagree", "convert through int: uint(int(x))")};
    default: return {};
  }
}

Hazard badField(const Operation& operation, std::size_t offsetOperand) {
  const Term offset = operation.operand(offsetOperand).at(0);
  const Term bits = operation.operand(offsetOperand + 1).at(0);
  return hazard(FaultKind::OutOfRange,
                {exceedsUint(offset, 32) | exceedsUint(bits, 32) | exceedsUint(addInt(offset, bits), 32)},
                "the bit field does not lie within 32 bits", "keep offset and bits from 0, and their sum up to 32");
}

Hazard crossedBounds(const Operation& operation) {
  const Primitive less = operation.pick(Primitive::Less, Primitive::LessInt, Primitive::LessUint);
  const Terms faults = operation.each<3>([&](Term x, Term low, Term high) {
    const Term crossed = emit(less, high, low);
    return less == Primitive::Less ? crossed & isNumber(x) : crossed;
  });
  return hazard(FaultKind::Domain, faults, "clamp with its minimum above its maximum",
                "give the arguments as clamp(x, minimum, maximum)");
}

Hazards edgeHazards(const Operation& operation) {
  Hazards hazards{hazard(FaultKind::DivisionByZero,
                         operation.each<3>([](Term low, Term high, Term x) { return equal(low, high) & isNumber(x); }),
                         "smoothstep with equal edges divides by zero", "part the edges a little, or use step")};
  if (operation.type(0).notation() == ir::Notation::Wgsl) return hazards;
  hazards.push_back(hazard(FaultKind::ReversedEdges,
                           operation.each<3>([](Term low, Term high, Term x) { return (high < low) & isNumber(x); }),
                           "smoothstep with reversed edges is undefined, though most GPUs mirror the curve",
                           "write 1.0 - smoothstep(low, high, x)"));
  return hazards;
}

template <std::size_t Count, class Test>
Hazard domain(const Operation& operation, Test test, std::string_view problem, std::string_view cure) {
  return hazard(FaultKind::Domain, operation.each<Count>(test), problem, cure);
}

Hazards domainHazards(const Operation& operation) {
  constexpr std::string_view kKeepPositive = "keep it positive with max(x, 1e-6)";
  constexpr std::string_view kClampToUnit = "use clamp(x, -1.0, 1.0): rounding can push a dot product past 1";
  const auto negative = [](Term x) { return x < 0; };
  const auto notPositive = [](Term x) { return x <= 0; };
  const auto beyondUnit = [](Term x) { return absolute(x) > 1; };
  switch (operation.intrinsic()) {
    case Intrinsic::Sqrt: return {domain<1>(operation, negative, "sqrt of a negative number", "use max(x, 0.0)")};
    case Intrinsic::InverseSqrt:
      return {domain<1>(operation, notPositive, "inversesqrt of zero or a negative number", kKeepPositive)};
    case Intrinsic::Log:
    case Intrinsic::Log2:
      return {domain<1>(operation, notPositive, "logarithm of zero or a negative number", kKeepPositive)};
    case Intrinsic::Asin: return {domain<1>(operation, beyondUnit, "asin of a number outside -1 to 1", kClampToUnit)};
    case Intrinsic::Acos: return {domain<1>(operation, beyondUnit, "acos of a number outside -1 to 1", kClampToUnit)};
    case Intrinsic::Acosh:
      return {domain<1>(operation, [](Term x) { return x < 1; }, "acosh of a number below 1", "use max(x, 1.0)")};
    case Intrinsic::Atanh:
      return {domain<1>(
          operation, [](Term x) { return absolute(x) >= 1; }, "atanh of a number that is not between -1 and 1",
          "use clamp(x, -0.999999, 0.999999)")};
    case Intrinsic::Atan2:
      return {domain<2>(
          operation, [](Term y, Term x) { return isZero(y) & isZero(x); }, "atan(0, 0) has no angle",
          "treat the origin apart, or add 1e-6 to x")};
    case Intrinsic::Pow:
    case Intrinsic::SmallPow:
      return {domain<2>(
                  operation, [](Term x, Term y) { return (x < 0) & isNumber(y); }, "pow of a negative base",
                  "use max(x, 0.0) or abs(x); for a square write x * x"),
              domain<2>(
                  operation, [](Term x, Term y) { return isZero(x) & (y <= 0); },
                  "pow of zero with an exponent that is not positive", kKeepPositive)};
    case Intrinsic::Frexp:
      return {domain<1>(
          operation, [](Term x) { return equal(absolute(x), x.word(kInfinityBits)); }, "frexp of an infinity",
          "test with isinf first")};
    case Intrinsic::Ldexp:
      return {domain<2>(
          operation, [](Term x, Term e) { return emit(Primitive::LessInt, e.word(128), e) & isNumber(x); },
          "ldexp with an exponent above 128", "use min(exponent, 128)")};
    default: return {};
  }
}

// What GLSL leaves open and the operation's own language does not.
bool isDefinedByLanguage(const Operation& operation) {
  using enum Intrinsic;
  const Intrinsic intrinsic = operation.intrinsic();
  const bool isShift = intrinsic == ShiftLeft || intrinsic == ShiftRight;
  return operation.type(0).notation() != ir::Notation::Glsl && (isShift || intrinsic == Clamp);
}

Hazards findHazards(const Operation& operation) {
  if (isDefinedByLanguage(operation)) return {};
  const Terms& first = operation.operand(0);
  switch (operation.intrinsic()) {
    case Intrinsic::Divide: return {zeroDivisor(operation, "division by zero")};
    case Intrinsic::DivideOrKeep: return {zeroDivisor(operation, "division by zero, which gives the dividend")};
    case Intrinsic::RemainderOrZero: return {zeroDivisor(operation, "remainder of a division by zero, which gives 0")};
    case Intrinsic::RemainderOfBits:
    case Intrinsic::Remainder:
    case Intrinsic::Mod:
    case Intrinsic::Fmod: return remainderHazards(operation);
    case Intrinsic::ShiftLeft:
    case Intrinsic::ShiftRight:
      return {hazard(FaultKind::BadShift, operation.each<2>([](Term, Term count) { return exceedsUint(count, 31); }),
                     "shift by a count outside 0 to 31", "mask the count with & 31")};
    case Intrinsic::Convert: return conversionHazards(operation);
    case Intrinsic::BitfieldExtract: return {badField(operation, 1)};
    case Intrinsic::BitfieldInsert: return {badField(operation, 2)};
    case Intrinsic::Clamp: return {crossedBounds(operation)};
    case Intrinsic::SmoothStep: return edgeHazards(operation);
    case Intrinsic::Normalize:
      return {hazard(FaultKind::Domain, {isZero(first.size() == 1 ? first[0] : dot(first, first))},
                     "normalize of a vector of zero length", "test the length first, or use v / max(length(v), 1e-6)")};
    case Intrinsic::Inverse:
      return {hazard(FaultKind::Domain, {isZero(determinant(first, operation.type(0).shape().rows))},
                     "inverse of a singular matrix", "test its determinant first")};
    default: return domainHazards(operation);
  }
}

}  // namespace
}  // namespace fragstep::expansion

namespace fragstep {

std::vector<Hazard> hazardsOf(const Signature& signature, std::span<const ScalarId> operands, ScalarBuilder& builder) {
  return expansion::findHazards(expansion::Operation(signature, operands, builder));
}

}  // namespace fragstep
