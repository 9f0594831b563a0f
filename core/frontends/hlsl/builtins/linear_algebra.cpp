// The built-ins that take vectors and matrices as wholes.

#include <algorithm>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/builtins/builders.h"
#include "core/frontends/hlsl/expressions/conversions.h"

namespace fragstep::hlsl::builders {
namespace {

// A matrix of `shape` whose element (row, column) is the slot that `slotAt` gives.
template <class SlotAt>
ir::Expr gather(const Maker& make, ir::Expr source, const Numeric& shape, const SlotAt& slotAt) {
  std::vector<ir::Word> slots;
  for (int row = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column) slots.push_back(static_cast<ir::Word>(slotAt(row, column)));
  }
  return make.pick(std::move(source), std::move(slots), shape.type());
}

// For integers and for single rows and columns, which the IR's own product does not take: a sum of outer products.
Value sumOfProducts(IntrinsicCall& call, const Numeric& left, const Numeric& right, const Numeric& result) {
  const Maker& make = call.make;
  const Numeric shape = result.matrix(left.rows, right.columns);
  Held held(call.context, call.arguments, make.span);
  const auto term = [&](int inner) {
    return make.apply(Intrinsic::Multiply, shape.type(),
                      gather(make, held[0], shape, [&](int row, int) { return row * left.columns + inner; }),
                      gather(make, held[1], shape, [&](int, int column) { return inner * right.columns + column; }));
  };
  ir::Expr sum = term(0);
  for (int inner = 1; inner < left.columns; ++inner)
    sum = make.apply(Intrinsic::Add, shape.type(), std::move(sum), term(inner));
  return held.finish(make.regroup(std::move(sum), result.type()));
}

bool takeFours(IntrinsicCall& call, const Numeric& scalar) {
  return std::ranges::all_of(call.arguments, [&](Value& argument) {
    const Numeric own = argument.numeric();
    if (own.form != Numeric::Form::Single && (own.isMatrix() || own.columns != 4))
      return !call.mismatch("scalars or vectors of four").failed();
    return coerce(call.context, argument, scalar.vector(4).type(), "the argument");
  });
}

}  // namespace

Value ofVectors(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, IntrinsicCall::Takes::Floats, false);
  return type ? call.apply(*type) : call.fail();
}

Value measure(IntrinsicCall& call) {
  using enum IntrinsicCall::Takes;
  const std::optional<Numeric> type =
      call.unify(call.arguments, call.intrinsic == Intrinsic::Dot ? Numbers : Floats, false);
  if (!type) return call.fail();
  if (call.intrinsic == Intrinsic::Dot && type->count() == 1) call.intrinsic = Intrinsic::Multiply;
  return call.apply(type->single());
}

Value crossProduct(IntrinsicCall& call) {
  if (!call.unify(call.arguments, IntrinsicCall::Takes::Floats, false)) return call.fail();
  const Numeric type = call.arguments[0].numeric().vector(3);
  for (Value& argument : call.arguments) {
    if (!coerce(call.context, argument, type.type(), "an argument of 'cross'")) return call.fail();
  }
  return call.apply(type);
}

Value refraction(IntrinsicCall& call) {
  Value& ratio = call.arguments[2];
  if (ratio.numeric().isMatrix()) return call.mismatch("a scalar ratio");
  std::optional<Numeric> type = call.unify(call.arguments.first(2), IntrinsicCall::Takes::Floats, false);
  if (!type) return call.fail();
  if (ratio.type().isNumeric()) type->width = commonScalar(call.arguments).width;
  return coerce(call.context, ratio, type->single().type(), "the ratio") ? call.apply(*type) : call.fail();
}

Value product(IntrinsicCall& call) {
  const std::span<Value> pair = call.arguments;
  if (!requireNumeric(call.context, pair[0], call.name) || !requireNumeric(call.context, pair[1], call.name))
    return call.fail();
  const Numeric first = pair[0].numeric();
  const Numeric second = pair[1].numeric();
  if (first.form == Numeric::Form::Single || second.form == Numeric::Form::Single) {
    call.intrinsic = Intrinsic::Multiply;
    return ofNumbers(call);
  }
  if (!first.isMatrix() && !second.isMatrix()) {
    call.intrinsic = Intrinsic::Dot;
    return measure(call);
  }
  Numeric scalar = commonScalar(pair);
  if (scalar.scalar == ir::Scalar::Bool) scalar = scalar.holding(ir::Scalar::Int);
  const int inner = std::min(first.columns, second.isMatrix() ? second.rows : second.columns);
  const Numeric left = scalar.matrix(first.rows, inner);
  const Numeric right = scalar.matrix(inner, second.isMatrix() ? second.columns : 1);
  coerce(call.context, pair[0], (first.isMatrix() ? left : scalar.vector(inner)).type(), "the argument");
  coerce(call.context, pair[1], (second.isMatrix() ? right : scalar.vector(inner)).type(), "the argument");
  if (anyFailed(pair)) return call.fail();
  const Numeric result = first.isMatrix() && second.isMatrix() ? scalar.matrix(left.rows, right.columns)
                                                               : scalar.vector(left.rows * right.columns);
  if (scalar.scalar != ir::Scalar::Float || (first.isMatrix() && left.isLine()) ||
      (second.isMatrix() && right.isLine())) {
    return sumOfProducts(call, left, right, result);
  }
  // The IR holds each matrix transposed, so the factors change places.
  if (!pair[0].effects && !pair[1].effects) {
    std::swap(pair[0], pair[1]);
    return applyIntrinsic(Intrinsic::MatrixMultiply, result.type(), pair, call.make.span);
  }
  Held held(call.context, pair, call.make.span);
  return held.finish(call.make.apply(Intrinsic::MatrixMultiply, result.type(), held[1], held[0]));
}

Value transposition(IntrinsicCall& call) {
  Value& argument = call.arguments[0];
  const Numeric own = argument.numeric();
  if (!argument.type().isNumeric() || own.form == Numeric::Form::Vector) return call.mismatch("a matrix");
  const Numeric result = own.isMatrix() ? own.matrix(own.columns, own.rows) : own;
  return derived(gather(call.make, std::move(argument.expr), result,
                        [&](int row, int column) { return column * own.columns + row; }),
                 call.arguments);
}

Value determinantOf(IntrinsicCall& call) {
  Value& argument = call.arguments[0];
  const Numeric own = argument.numeric().holding(ir::Scalar::Float);
  if (!argument.type().isNumeric() || own.form == Numeric::Form::Vector) return call.mismatch("a matrix");
  const int side = std::min(own.rows, own.columns);
  convert(call.context, argument, (side == 1 ? own.single() : own.matrix(side, side)).type());
  if (argument.failed()) return call.fail();
  return side == 1 ? derived(std::move(argument.expr), call.arguments) : call.apply(own.single());
}

Value distanceVector(IntrinsicCall& call) {
  Numeric scalar = commonScalar(call.arguments);
  if (scalar.scalar == ir::Scalar::Bool) scalar = scalar.holding(ir::Scalar::Int);
  if (!takeFours(call, scalar)) return call.fail();
  const Maker& make = call.make;
  Held held(call.context, call.arguments, make.span);
  ir::Expr y = make.apply(Intrinsic::Multiply, scalar.type(), make.run(held[0], 1, 1), make.run(held[1], 1, 1));
  return held.finish(make.construct(
      scalar.vector(4).type(),
      ir::operandsOf(make.number(scalar.scalar, 1), std::move(y), make.run(held[0], 2, 1), make.run(held[1], 3, 1))));
}

Value lighting(IntrinsicCall& call) {
  if (!std::ranges::all_of(call.arguments, [](const Value& argument) { return argument.type().isScalar(); }))
    return call.mismatch("scalars");
  for (Value& argument : call.arguments) convertScalars(call.context, argument, ir::Scalar::Float);
  const Maker& make = call.make;
  const ir::Type real = numbers(ir::Scalar::Float);
  const ir::Type truth = numbers(ir::Scalar::Bool);
  Held held(call.context, call.arguments, make.span);
  ir::Expr unlit = make.apply(Intrinsic::BitOr, truth, make.apply(Intrinsic::Less, truth, held[0], make.real(0)),
                              make.apply(Intrinsic::Less, truth, held[1], make.real(0)));
  ir::Expr specular = make.choose(std::move(unlit), make.real(0), make.apply(Intrinsic::Pow, real, held[1], held[2]));
  return held.finish(
      make.construct(numbers(ir::Scalar::Float, 4),
                     ir::operandsOf(make.real(1), make.apply(Intrinsic::Max, real, held[0], make.real(0)),
                                    std::move(specular), make.real(1))));
}

Value colourToBytes(IntrinsicCall& call) {
  if (!takeFours(call, {})) return call.fail();
  constexpr float kScale = 255.001953F;  // Direct3D's, which keeps 1.0 / 255 from being truncated to 0.
  const Maker& make = call.make;
  const ir::Type colour = numbers(ir::Scalar::Float, 4);
  ir::Expr scaled = make.apply(Intrinsic::Multiply, colour,
                               make.pick(std::move(call.arguments[0].expr), {2, 1, 0, 3}, colour), make.real(kScale));
  return derived(make.apply(Intrinsic::Convert, numbers(ir::Scalar::Int, 4), std::move(scaled)), call.arguments);
}

}  // namespace fragstep::hlsl::builders
