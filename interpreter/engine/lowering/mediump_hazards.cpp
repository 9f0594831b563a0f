#include "interpreter/engine/lowering/mediump_hazards.h"

#include <algorithm>
#include <optional>

#include "core/intrinsics/families.h"
#include "interpreter/engine/lowering/half_precision.h"

namespace fragstep::lowering {
namespace {

using expansion::Term;

// Below 2^-14 a 16-bit float is denormal, and a GPU may flush it to zero.
Term isBelowHalfRange(Term x) { return (absolute(x) < 0x1p-14f) & (absolute(x) > 0); }

Term differInBits(Term a, Term b) { return ~emit(Primitive::EqualInt, a, b); }

std::vector<ir::Scalar> scalarsInARow(std::span<const ir::Type> types) {
  std::vector<ir::Scalar> scalars;
  for (const ir::Type& type : types) {
    for (const ir::Scalar scalar : ir::scalarsOf(type))
      scalars.push_back(type.holdsOpaque() ? ir::Scalar::Bool : scalar);
  }
  return scalars;
}

Hazard integerOverflow(Term condition) {
  return {FaultKind::MediumpIntOverflow, condition.id, "the integer does not fit 16 bits, and wraps round",
          "declare it highp, or write 'precision highp int;'"};
}

Hazard tinyOperand(Term condition) {
  return {FaultKind::MediumpUnderflow, condition.id, "a value is below 2^-14, so in 16 bits it may count as zero",
          "use 1e-4 or more, or declare it highp"};
}

// The sum of squares that the operation takes a root of, if it does.
std::optional<Term> squareInside(const expansion::Operation& operation) {
  expansion::Terms vector = operation.operand(0);
  if (operation.intrinsic() == Intrinsic::Distance) {
    vector = operation.each(Primitive::Subtract);
  } else if (operation.intrinsic() != Intrinsic::Length && operation.intrinsic() != Intrinsic::Normalize) {
    return std::nullopt;
  }
  return vector.size() > 1 ? std::optional(expansion::dot(vector, vector)) : std::nullopt;
}

// `operands` are `given` in 16 bits. An operand that is itself tiny has its own finding.
Hazard tinyResult(ValueBuilder& values, Signature signature, std::span<const NodeId> given,
                  std::span<const NodeId> operands) {
  signature.result = signature.result.spelled({});  // So that an f16 is not rounded to zero.
  Term faults{&values, values.constant(0)};
  for (const NodeId result : expand(signature, operands, values)) faults = faults | isBelowHalfRange({&values, result});
  if (const auto square = squareInside({signature, operands, values})) faults = faults | isBelowHalfRange(*square);
  const std::vector<ir::Scalar> scalars = scalarsInARow(signature.operands);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (scalars[i] == ir::Scalar::Float) faults = faults & ~isBelowHalfRange({&values, given[i]});
  }
  return {FaultKind::MediumpUnderflow, faults.id, "the operation falls below 2^-14, where 16 bits may give zero",
          "declare an operand highp, or scale it up first"};
}

// With a tiny limit flushed to zero, `x < limit` no longer catches a zero, but `x > limit` works as before.
Term flushingTurns(ValueBuilder& values, const Signature& comparison, std::span<const NodeId> given) {
  std::vector<NodeId> flushed;
  for (const NodeId operand : given)
    flushed.push_back((Term{&values, operand} & ~isBelowHalfRange({&values, operand})).id);
  const std::vector<NodeId> before = expand(comparison, given, values);
  const std::vector<NodeId> after = expand(comparison, flushed, values);
  Term turns{&values, values.constant(0)};
  for (std::size_t i = 0; i < before.size(); ++i)
    turns = turns | differInBits({&values, before[i]}, {&values, after[i]});
  return turns;
}

}  // namespace

std::vector<Hazard> narrowingHazards(ValueBuilder& values, std::span<const ir::Type> types,
                                     std::span<const NodeId> given, std::span<const NodeId> narrowed) {
  Term underflows{&values, values.constant(0)};
  Term wraps = underflows;
  const std::vector<ir::Scalar> scalars = scalarsInARow(types);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] == narrowed[i]) continue;
    // A value that already had 16 bits was reported where it was made.
    const Term changes = differInBits({&values, given[i]}, {&values, narrowed[i]});
    if (scalars[i] == ir::Scalar::Float) {
      underflows = underflows | (changes & isBelowHalfRange({&values, given[i]}));
    } else {
      wraps = wraps | changes;
    }
  }
  return {tinyOperand(underflows), integerOverflow(wraps)};
}

std::vector<Hazard> mediumpHazards(ValueBuilder& values, const Signature& signature, std::span<const NodeId> given,
                                   std::span<const NodeId> narrowed) {
  std::vector<Hazard> hazards = narrowingHazards(values, signature.operands, given, narrowed);
  if (!signature.result.isNumeric()) return hazards;
  const ir::Scalar scalar = signature.result.shape().scalar;
  if (scalar == ir::Scalar::Float) {
    hazards.push_back(tinyResult(values, signature, given, narrowed));
  } else if (scalar == ir::Scalar::Bool) {
    NodeId& isTiny = hazards.front().condition;
    isTiny = (Term{&values, isTiny} & flushingTurns(values, signature, given)).id;
  } else if (signature.intrinsic != Intrinsic::BitNot) {
    Term faults{&values, values.constant(0)};
    HalfPrecisionBuilder half(values, values);
    for (const NodeId result : expand(signature, narrowed, values)) {
      faults = faults | differInBits({&values, result}, {&values, half.wrap(result, scalar)});
    }
    hazards.push_back(integerOverflow(faults));
  }
  return hazards;
}

std::vector<Hazard> F16Hazards::of(const Signature& signature, std::span<const NodeId> operands,
                                   std::span<const NodeId> results) {
  if (!signature.result.isNumeric()) return {};
  const auto isF16 = [](const ir::Type& type) { return type.isHalf() && type.isNumeric(); };
  const bool compares =
      signature.result.shape().scalar == ir::Scalar::Bool && std::ranges::all_of(signature.operands, isF16);
  if (!compares && !signature.result.isHalf()) return {};

  Term isTiny{&values_, values_.constant(0)};
  std::size_t slot = 0;
  for (const ir::Type& type : signature.operands) {
    for (const ir::Scalar scalar : ir::scalarsOf(type)) {
      const NodeId operand = operands[slot++];
      const bool isNew = !type.isHalf() || (values_.graph().nodes[operand].invariant && !results_.contains(operand));
      if (scalar == ir::Scalar::Float && isNew) isTiny = isTiny | isBelowHalfRange({&values_, operand});
    }
  }
  if (compares) return {tinyOperand(isTiny & flushingTurns(values_, signature, operands))};

  results_.insert(results.begin(), results.end());
  std::vector<Hazard> hazards{tinyOperand(isTiny), tinyResult(values_, signature, operands, operands)};
  if (const auto square = squareInside({signature, operands, values_})) {
    hazards.push_back({FaultKind::MediumpOverflow, ((*square > 65504) & (*square < 0x1p127f)).id,
                       "the sum of squares inside passes 65504, the most that 16 bits hold",
                       "declare it highp, or scale it down first"});
  }
  return hazards;
}

}  // namespace fragstep::lowering
