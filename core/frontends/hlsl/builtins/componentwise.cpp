// The built-ins that treat each component by itself.

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/builtins/builders.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"

namespace fragstep::hlsl {

std::optional<Numeric> IntrinsicCall::unify(std::span<Value> operands, Takes takes, bool allowsMatrices) const {
  Numeric shape;
  for (const Value& operand : operands) {
    if (!requireNumeric(context, operand, name)) return std::nullopt;
    const Numeric own = operand.numeric();
    if (own.form == Numeric::Form::Single) continue;
    if ((own.isMatrix() && !allowsMatrices) || (shape.form != Numeric::Form::Single && shape.form != own.form)) {
      mismatch(allowsMatrices ? "vectors or matrices, but not both" : "scalars or vectors");
      return std::nullopt;
    }
    if (shape.count() == 1) {
      shape = own;
    } else if (own.count() > 1) {
      shape.rows = std::min(shape.rows, own.rows);
      shape.columns = std::min(shape.columns, own.columns);
    }
  }
  Numeric common = commonScalar(operands).shapedLike(shape);
  if (takes == Takes::Floats) common = common.holding(ir::Scalar::Float);
  if (common.scalar == ir::Scalar::Bool) common = common.holding(ir::Scalar::Int);
  if (takes == Takes::Integers && !common.isInteger()) {
    mismatch("integers");
    return std::nullopt;
  }
  for (Value& operand : operands) {
    const bool literal = operand.literal;
    if (!coerce(context, operand, common.type(), "the argument")) return std::nullopt;
    operand.literal = literal;
  }
  return common;
}

Value IntrinsicCall::apply(const Numeric& result) const {
  return applyIntrinsic(intrinsic, result.type(), arguments, make.span);
}

Value IntrinsicCall::mismatch(std::string_view needs) const {
  context.error(make.span, "'{}' cannot take {}; it needs {}", name, typesOf(arguments), needs);
  return fail();
}

namespace builders {

using Takes = IntrinsicCall::Takes;

Value ofFloats(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  return type ? call.apply(*type) : call.fail();
}

Value ofNumbers(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Numbers);
  if (!type) return call.fail();
  if (call.intrinsic != Intrinsic::Abs || type->scalar != ir::Scalar::Uint) return call.apply(*type);
  return derived(std::move(call.arguments[0].expr), call.arguments);
}

// Microsoft's compilers test y < 0, so y = -0 gives pi and not -pi. Adding 0 turns -0 into 0.
Value direction(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  if (!type) return call.fail();
  ir::Expr& y = call.arguments[0].expr;
  y = call.make.apply(Intrinsic::Add, type->type(), std::move(y), call.make.real(0));
  return call.apply(*type);
}

Value testOfFloats(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  return type ? call.apply(type->holding(ir::Scalar::Bool)) : call.fail();
}

Value isFinite(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  if (!type) return call.fail();
  const Maker& make = call.make;
  return derived(make.apply(Intrinsic::LessEqual, type->holding(ir::Scalar::Bool).type(),
                            make.apply(Intrinsic::Abs, type->type(), std::move(call.arguments[0].expr)),
                            make.real(std::numeric_limits<float>::max())),
                 call.arguments);
}

Value derivative(IntrinsicCall& call) {
  if (!call.context.requireFragment(call.name, call.make.span)) return call.fail();
  call.context.readsQuad = true;
  return {.expr = ofFloats(call).expr, .effects = true};
}

Value signOf(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Numbers);
  if (!type) return call.fail();
  Value& argument = call.arguments[0];
  if (type->scalar == ir::Scalar::Uint) convertScalars(call.context, argument, ir::Scalar::Bool);
  Value sign = type->scalar == ir::Scalar::Uint ? std::move(argument) : call.apply(*type);
  convertScalars(call.context, sign, ir::Scalar::Int);
  return sign;
}

Value log10Of(IntrinsicCall& call) {
  call.intrinsic = Intrinsic::Log2;
  Value result = ofFloats(call);
  if (result.failed()) return result;
  const ir::Type type = result.type();
  const auto factor = static_cast<float>(std::numbers::ln2 / std::numbers::ln10);
  result.expr = call.make.apply(Intrinsic::Multiply, type, std::move(result.expr), call.make.real(factor));
  return result;
}

Value reciprocal(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  if (!type) return call.fail();
  return derived(call.make.apply(Intrinsic::Divide, type->type(), call.make.real(1), std::move(call.arguments[0].expr)),
                 call.arguments);
}

Value multiplyAdd(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Numbers);
  if (!type) return call.fail();
  call.arguments[1] = applyIntrinsic(Intrinsic::Multiply, type->type(), call.arguments.first(2), call.make.span);
  return applyIntrinsic(Intrinsic::Add, type->type(), call.arguments.subspan(1), call.make.span);
}

Value scaleByPowerOfTwo(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Floats);
  if (!type) return call.fail();
  call.arguments[1] = applyIntrinsic(Intrinsic::Exp2, type->type(), call.arguments.subspan(1), call.make.span);
  return applyIntrinsic(Intrinsic::Multiply, type->type(), call.arguments, call.make.span);
}

// Microsoft's compilers drop the sign of frexp's mantissa.
Value split(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments.first(1), Takes::Floats);
  if (!type) return call.fail();
  const Maker& make = call.make;
  const bool isFrexp = call.intrinsic == Intrinsic::Frexp;
  ir::Expr whole = std::move(call.arguments[0].expr);
  if (isFrexp) whole = make.apply(Intrinsic::Abs, type->type(), std::move(whole));
  const ir::Type pair = ir::Type::structure(
      "parts",
      {{"first", type->type()}, {"second", type->holding(isFrexp ? ir::Scalar::Int : ir::Scalar::Float).type()}});
  Held held(call.context, {}, make.span);
  const ir::Expr parts = held.keep(make.apply(call.intrinsic, pair, std::move(whole)));
  Value stored = assign(call.context, std::move(call.arguments[1]), {ir::makeField(parts, 1, make.span)}, make.span);
  if (stored.failed()) return stored;
  held.then(std::move(stored));
  return held.finish(ir::makeField(parts, 0, make.span));
}

Value sineAndCosine(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments.first(1), Takes::Floats);
  if (!type) return call.fail();
  Held held(call.context, {}, call.make.span);
  const ir::Expr angle = held.keep(std::move(call.arguments[0].expr));
  for (const std::size_t index : {1U, 2U}) {
    Value result{call.make.apply(index == 1 ? Intrinsic::Sin : Intrinsic::Cos, type->type(), angle)};
    Value stored = assign(call.context, std::move(call.arguments[index]), std::move(result), call.make.span);
    if (stored.failed()) return stored;
    held.then(std::move(stored));
  }
  return held.finish(nothing(call.make.span));
}

Value ofBits(IntrinsicCall& call) {
  const std::optional<Numeric> type = call.unify(call.arguments, Takes::Integers);
  if (!type) return call.fail();
  const bool keepsSign = call.intrinsic != Intrinsic::BitCount;
  Value result = call.apply(Numeric{keepsSign ? type->scalar : ir::Scalar::Uint}.shapedLike(*type));
  result.literal = false;
  return result;
}

Value reinterpret(IntrinsicCall& call) {
  const Value& argument = call.arguments[0];
  if (!argument.type().isNumeric() || argument.numeric().scalar == ir::Scalar::Bool)
    return call.mismatch("floats, ints or uints");
  const ir::Scalar scalar = call.name == "asfloat" ? ir::Scalar::Float
                            : call.name == "asint" ? ir::Scalar::Int
                                                   : ir::Scalar::Uint;
  Value result = call.apply(Numeric{scalar}.shapedLike(argument.numeric()));
  result.literal = false;
  return result;
}

Value convertHalf(IntrinsicCall& call) {
  Value& argument = call.arguments[0];
  if (!requireNumeric(call.context, argument, call.name)) return call.fail();
  const bool packs = call.intrinsic == Intrinsic::PackHalf2x16;
  convertScalars(call.context, argument, packs ? ir::Scalar::Float : ir::Scalar::Uint);
  const Numeric result = Numeric{packs ? ir::Scalar::Uint : ir::Scalar::Float}.shapedLike(argument.numeric());
  const Maker& make = call.make;
  const ir::Type pair = numbers(ir::Scalar::Float, 2);
  Held held(call.context, call.arguments, make.span);
  std::vector<ir::Expr> parts;
  for (int slot = 0; slot < result.count(); ++slot) {
    ir::Expr one = make.run(held[0], slot, 1);
    parts.push_back(packs ? make.apply(call.intrinsic, result.single().type(),
                                       make.construct(pair, ir::operandsOf(std::move(one), make.real(0))))
                          : make.run(make.apply(call.intrinsic, pair, std::move(one)), 0, 1));
  }
  return held.finish(make.construct(result.type(), std::move(parts)));
}

Value reduceTruths(IntrinsicCall& call) {
  Value& argument = call.arguments[0];
  if (!requireNumeric(call.context, argument, call.name)) return call.fail();
  convertScalars(call.context, argument, ir::Scalar::Bool);
  const int count = argument.numeric().count();
  argument.expr = call.make.run(std::move(argument.expr), 0, count);
  return call.apply({ir::Scalar::Bool});
}

Value logic(IntrinsicCall& call) {
  return applyLogic(call.context, call.intrinsic == Intrinsic::BitAnd, call.arguments, call.make.span);
}

Value selection(IntrinsicCall& call) { return applyChoice(call.context, call.arguments, false, call.make.span); }

Value unchanged(IntrinsicCall& call) { return derived(std::move(call.arguments[0].expr), call.arguments.first(1)); }

Value alwaysOne(IntrinsicCall& call) {
  return {call.make.number(call.arguments.empty() ? ir::Scalar::Uint : ir::Scalar::Bool, 1)};
}

Value helperLane(IntrinsicCall& call) {
  return {ir::makeExpr(ir::Expr::Kind::IsHelper, numbers(ir::Scalar::Bool), {}, call.make.span)};
}

}  // namespace builders
}  // namespace fragstep::hlsl
