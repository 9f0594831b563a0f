// Arithmetic, logic, comparison and conversion.

#include "core/intrinsics/families.h"

namespace fragstep::expansion {
namespace {

using ir::Scalar;

Term isLess(Scalar scalar, Term x, Term y) {
  if (scalar == Scalar::Float) return x < y;
  return emit(scalar == Scalar::Int ? Primitive::LessInt : Primitive::LessUint, x, y);
}

Term isLessOrEqual(Scalar scalar, Term x, Term y) { return scalar == Scalar::Float ? x <= y : ~isLess(scalar, y, x); }

Term isEqual(Scalar scalar, Term x, Term y) {
  return emit(scalar == Scalar::Float ? Primitive::Equal : Primitive::EqualInt, x, y);
}

Term isUnequal(Scalar scalar, Term x, Term y) {
  if (scalar == Scalar::Float) return emit(Primitive::NotEqual, x, y);
  return scalar == Scalar::Bool ? x ^ y : ~isEqual(scalar, x, y);
}

Term compareWhole(const Operation& operation, Term (*compare)(Scalar, Term, Term), Primitive combine) {
  const std::vector<Scalar> scalars = ir::scalarsOf(operation.type(0));
  const auto slot = [&](std::size_t i) {
    return compare(scalars[i], operation.operand(0)[i], operation.operand(1)[i]);
  };
  Term result = slot(0);
  for (std::size_t i = 1; i < scalars.size(); ++i) result = emit(combine, result, slot(i));
  return result;
}

Term convert(Term x, Scalar from, Scalar to) {
  if (from == to) return x;
  if (from == Scalar::Bool) return x & (to == Scalar::Float ? x.real(1) : x.word(1));
  if (to == Scalar::Bool) return from == Scalar::Float ? emit(Primitive::NotEqual, x, x.real(0)) : exceedsUint(x, 0);
  if (from == Scalar::Float) return emit(to == Scalar::Int ? Primitive::FloatToInt : Primitive::FloatToUint, x);
  if (to == Scalar::Float) return emit(from == Scalar::Int ? Primitive::IntToFloat : Primitive::UintToFloat, x);
  return x;
}

Term convertSaturating(Term x, Scalar to) {
  const Term inRange = to == Scalar::Int ? clamp(x, -0x1p31f, 0x1p31f - 128) : clamp(x, 0, 0x1p32f - 256);
  return convert(inRange, Scalar::Float, to) & equal(x, x);
}

// Dividing by 1 in place of 0 gives both of WGSL's results.
Terms divideByNonZero(const Operation& operation, Primitive forInt, Primitive forUint) {
  const Primitive divide = operation.pick(forInt, forInt, forUint);
  return operation.each<2>([&](Term x, Term y) { return emit(divide, x, select(isZeroInt(y), y.word(1), y)); });
}

Term truncatedRemainder(Term x, Term y) { return x - y * emit(Primitive::Trunc, x / y); }
Term flooredRemainder(Term x, Term y) { return x - y * emit(Primitive::Floor, x / y); }

Term flooredRemainderInt(Term x, Term y) {
  const Term rest = emit(Primitive::RemainderInt, x, y);
  return addInt(rest, y & (exceedsUint(rest, 0) & isNegativeInt(rest ^ y)));
}

Terms remainderOf(const Operation& operation, bool floored) {
  switch (operation.scalar()) {
    case Scalar::Float: return operation.each<2>(floored ? flooredRemainder : truncatedRemainder);
    case Scalar::Int: return floored ? operation.each<2>(flooredRemainderInt) : operation.each(Primitive::RemainderInt);
    default: return operation.each(Primitive::RemainderUint);
  }
}

std::optional<Terms> expandComparison(const Operation& operation) {
  const Scalar scalar = operation.scalar();
  switch (operation.intrinsic()) {
    case Intrinsic::Less: return operation.each<2>([&](Term x, Term y) { return isLess(scalar, x, y); });
    case Intrinsic::Greater: return operation.each<2>([&](Term x, Term y) { return isLess(scalar, y, x); });
    case Intrinsic::LessEqual: return operation.each<2>([&](Term x, Term y) { return isLessOrEqual(scalar, x, y); });
    case Intrinsic::GreaterEqual: return operation.each<2>([&](Term x, Term y) { return isLessOrEqual(scalar, y, x); });
    case Intrinsic::Equal: return operation.each<2>([&](Term x, Term y) { return isEqual(scalar, x, y); });
    case Intrinsic::NotEqual: return operation.each<2>([&](Term x, Term y) { return isUnequal(scalar, x, y); });
    case Intrinsic::Any: return Terms{reduce(Primitive::Or, operation.operand(0))};
    case Intrinsic::All: return Terms{reduce(Primitive::And, operation.operand(0))};
    case Intrinsic::Same: return Terms{compareWhole(operation, isEqual, Primitive::And)};
    case Intrinsic::Different: return Terms{compareWhole(operation, isUnequal, Primitive::Or)};
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Terms> expandOperator(const Operation& operation) {
  using P = Primitive;
  const Scalar scalar = operation.scalar();
  switch (operation.intrinsic()) {
    case Intrinsic::Add: return operation.each(operation.pick(P::Add, P::AddInt, P::AddInt));
    case Intrinsic::Subtract: return operation.each(operation.pick(P::Subtract, P::SubtractInt, P::SubtractInt));
    case Intrinsic::Multiply: return operation.each(operation.pick(P::Multiply, P::MultiplyInt, P::MultiplyInt));
    case Intrinsic::Divide: return operation.each(operation.pick(P::Divide, P::DivideInt, P::DivideUint));
    case Intrinsic::DivideOrKeep: return divideByNonZero(operation, P::DivideInt, P::DivideUint);
    case Intrinsic::RemainderOrZero: return divideByNonZero(operation, P::RemainderInt, P::RemainderUint);
    case Intrinsic::RemainderOfBits: return operation.each(Primitive::RemainderUint);
    case Intrinsic::Remainder:
    case Intrinsic::Fmod: return remainderOf(operation, false);
    case Intrinsic::Mod: return remainderOf(operation, true);
    case Intrinsic::Negate:
      return operation.each<1>([&](Term x) { return scalar == Scalar::Float ? -x : subtractInt(x.word(0), x); });
    case Intrinsic::BitAnd: return operation.each(P::And);
    case Intrinsic::BitOr: return operation.each(P::Or);
    case Intrinsic::BitXor: return operation.each(P::Xor);
    case Intrinsic::BitNot: return operation.each<1>([](Term x) { return ~x; });
    case Intrinsic::ShiftLeft: return operation.each(P::ShiftLeft);
    case Intrinsic::ShiftRight: return operation.each(scalar == Scalar::Int ? P::ShiftRightInt : P::ShiftRightUint);
    case Intrinsic::Select:
      return operation.each<3>([](Term ifFalse, Term ifTrue, Term test) { return select(test, ifTrue, ifFalse); });
    case Intrinsic::Convert:
      return operation.each<1>([&](Term x) { return convert(x, scalar, operation.resultType().shape().scalar); });
    case Intrinsic::ConvertSaturating:
      return operation.each<1>([&](Term x) { return convertSaturating(x, operation.resultType().shape().scalar); });
    case Intrinsic::Bitcast: return operation.operand(0);
    default: return expandComparison(operation);
  }
}

}  // namespace fragstep::expansion
