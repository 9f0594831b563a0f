#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"

namespace fragstep::check {

namespace {

using syntax::Operator;

struct Operation {
  Intrinsic intrinsic = Intrinsic::Add;
  ir::Type type;
};

Intrinsic intrinsicOf(Operator op) {
  switch (op) {
    case Operator::Xor:
    case Operator::BitXor: return Intrinsic::BitXor;
    case Operator::BitOr: return Intrinsic::BitOr;
    case Operator::BitAnd: return Intrinsic::BitAnd;
    case Operator::Equal: return Intrinsic::Same;
    case Operator::NotEqual: return Intrinsic::Different;
    case Operator::Less: return Intrinsic::Less;
    case Operator::LessEqual: return Intrinsic::LessEqual;
    case Operator::Greater: return Intrinsic::Greater;
    case Operator::GreaterEqual: return Intrinsic::GreaterEqual;
    case Operator::ShiftLeft: return Intrinsic::ShiftLeft;
    case Operator::ShiftRight: return Intrinsic::ShiftRight;
    case Operator::Decrement:
    case Operator::Minus: return Intrinsic::Subtract;
    case Operator::Times: return Intrinsic::Multiply;
    case Operator::Divide: return Intrinsic::Divide;
    case Operator::Remainder: return Intrinsic::Remainder;
    default: return Intrinsic::Add;
  }
}

bool isShift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }
bool isLogical(Operator op) { return op == Operator::And || op == Operator::Or || op == Operator::Xor; }
bool isOrdering(Operator op) {
  return op == Operator::Less || op == Operator::LessEqual || op == Operator::Greater || op == Operator::GreaterEqual;
}
bool needsIntegers(Operator op) {
  return isShift(op) || op == Operator::Remainder || op == Operator::BitOr || op == Operator::BitXor ||
         op == Operator::BitAnd;
}
bool isArithmetic(const ir::Type& type) { return type.isNumeric() && type.shape().scalar != ir::Scalar::Bool; }

std::optional<ir::Type> matrixProduct(ir::Shape left, ir::Shape right) {
  if (left.columns == 1) {
    return left.rows == right.rows ? std::optional(ir::Type::vector(left.scalar, right.columns)) : std::nullopt;
  }
  if (left.columns != right.rows) return std::nullopt;
  return ir::Type(ir::Shape{left.scalar, right.columns, left.rows});
}

std::optional<Operation> findOperation(Context& context, Operator op, Value& left, Value& right) {
  const bool remainderOfBits = op == Operator::Remainder && context.dialect.rules.remainderOfBits;
  const Intrinsic intrinsic = remainderOfBits ? Intrinsic::RemainderOfBits : intrinsicOf(op);
  const ir::Type boolean = ir::Type::scalar(ir::Scalar::Bool);
  const ir::Type& first = left.type();
  const ir::Type& second = right.type();
  const auto when = [&](bool fits, const ir::Type& type) {
    return fits ? std::optional(Operation{intrinsic, type}) : std::nullopt;
  };
  if (isLogical(op)) return when(first == boolean && second == boolean, boolean);
  if (needsIntegers(op) && (!isInteger(first) || !isInteger(second))) return std::nullopt;
  if (isShift(op)) return when(second.isScalar() || first.slots() == second.slots(), first);
  if (first.isNumeric() && second.isNumeric() && !unifyScalars(context, left, right)) return std::nullopt;
  if (op == Operator::Equal || op == Operator::NotEqual) {
    return when(first == second && !first.isVoid() && !first.holdsOpaque(), boolean);
  }
  if (!isArithmetic(first) || !isArithmetic(second)) return std::nullopt;
  if (isOrdering(op)) return when(first.isScalar() && second.isScalar(), boolean);
  if (first.isScalar() || second.isScalar()) return when(true, first.isScalar() ? second : first);
  if (op == Operator::Times && (first.isMatrix() || second.isMatrix())) {
    const std::optional<ir::Type> product = matrixProduct(first.shape(), second.shape());
    return product ? std::optional(Operation{Intrinsic::MatrixMultiply, *product}) : std::nullopt;
  }
  return when(first == second, first);
}

std::string operatorHint(const Context& context, Operator op, const Value& left, const Value& right) {
  if (op == Operator::Remainder && (!isInteger(left.type()) || !isInteger(right.type()))) {
    return "; use 'mod' for floats";
  }
  if (isOrdering(op) && left.type().isVector()) return "; compare vectors with 'lessThan' and its kin";
  if (needsIntegers(op) || isLogical(op)) return "";
  return conversionHint(context, left, right.type()) + conversionHint(context, right, left.type());
}

bool dividesByZero(const Context& context, Operator op, const Value& divisor) {
  if ((op != Operator::Divide && op != Operator::Remainder) || !divisor.constant) return false;
  const auto words = ir::evaluateConstant(divisor.expr, context.module);
  const ir::Word magnitude = divisor.scalar() == ir::Scalar::Float ? 0x7FFFFFFF : ~ir::Word{0};
  return words && std::ranges::any_of(*words, [&](ir::Word word) { return (word & magnitude) == 0; });
}

std::optional<Operation> resolveOperation(Context& context, const syntax::Expr& node, Value& left, Value& right) {
  if (left.failed() || right.failed()) return std::nullopt;
  const Span span = node.token.span;
  const std::array<ir::Type, 2> written{left.type(), right.type()};
  std::optional<Operation> operation = findOperation(context, node.op, left, right);
  if (!operation) {
    context.error(span, "'{}' cannot be applied to '{}' and '{}'{}", node.token.text, context.nameOf(written[0]),
                  context.nameOf(written[1]), operatorHint(context, node.op, left, right));
    return std::nullopt;
  }
  if (needsIntegers(node.op) && !context.require(Feature::IntegerOperators, span)) return std::nullopt;
  if (context.holdsArray(left.type()) && !context.require(Feature::ArrayValues, span)) return std::nullopt;
  if (context.dialect.rules.refusesDivisionByZero && !context.isWatch() && dividesByZero(context, node.op, right)) {
    context.error(span, "division by zero");
    return std::nullopt;
  }
  return operation;
}

Value applyBinary(Context& context, const syntax::Expr& node, Value left, Value right) {
  const std::optional<Operation> operation = resolveOperation(context, node, left, right);
  if (!operation) return failure(node.span);
  if (node.op == Operator::And || node.op == Operator::Or) {
    Value settled{.expr = ir::makeBool(node.op == Operator::Or, node.token.span), .constant = true};
    std::array parts{std::move(left), std::move(right), std::move(settled)};
    if (node.op == Operator::Or) std::swap(parts[1], parts[2]);
    return combine(ir::makeExpr(ir::Expr::Kind::Conditional, operation->type, {}, node.span), parts);
  }
  if (isShift(node.op)) right.precision = Precision::None;
  std::array operands{std::move(left), std::move(right)};
  return applyIntrinsic(operation->intrinsic, operation->type, operands, node.span);
}

Value makeUpdate(Intrinsic intrinsic, Value& target, ir::Expr operand, Span span) {
  ir::Expr update{.kind = ir::Expr::Kind::Update,
                  .intrinsic = intrinsic,
                  .relaxed = target.expr.relaxed,
                  .type = target.type(),
                  .span = span};
  update.operands = ir::operandsOf(std::move(target.expr), std::move(operand));
  return {.expr = std::move(update), .precision = target.precision};
}

Value applyUnary(Context& context, const syntax::Expr& node, Value operand) {
  if (operand.failed()) return failure(node.span);
  const ir::Type type = operand.type();
  const bool fits = node.op == Operator::Not          ? type == ir::Type::scalar(ir::Scalar::Bool)
                    : node.op == Operator::Complement ? isInteger(type)
                                                      : isArithmetic(type);
  if (!fits) {
    context.error(node.token.span, "'{}' cannot be applied to '{}'", node.token.text, context.nameOf(type));
    return failure(node.span);
  }
  if (node.op == Operator::Complement && !context.require(Feature::IntegerOperators, node.token.span)) {
    return failure(node.span);
  }
  if (node.op == Operator::Increment || node.op == Operator::Decrement) {
    if (!requireWritable(context, operand, "change")) return failure(node.span);
    const ir::Expr one = operand.scalar() == ir::Scalar::Float
                             ? ir::makeFloat(1, node.token.span)
                             : ir::makeConstant(ir::Type::scalar(operand.scalar()), {1}, node.token.span);
    Value update = makeUpdate(intrinsicOf(node.op), operand, one, node.span);
    update.expr.givesOld = node.kind == syntax::Expr::Kind::Postfix;
    return update;
  }
  if (node.op == Operator::Plus) {
    operand.place = operand.place && context.dialect.rules.foldedLValues;
    return operand;
  }
  // An SkSL literal beyond an int's range keeps its value when negated: as the lowest int, or else as a float.
  if (node.op == Operator::Minus && operand.literal && operand.scalar() == ir::Scalar::Uint) {
    const bool lowest = constantInteger(context, operand) == std::int64_t{1} << 31;
    convertScalars(operand, lowest ? ir::Scalar::Int : ir::Scalar::Float);
  }
  const Intrinsic intrinsic = node.op == Operator::Minus ? Intrinsic::Negate : Intrinsic::BitNot;
  return applyIntrinsic(intrinsic, operand.type(), {&operand, 1}, node.span);
}

Value applyAssignment(Context& context, const syntax::Expr& node, Value& target, Value& value) {
  if (!requireWritable(context, target, "assign to")) return failure(node.span);
  const ir::Type type = target.type();
  if (node.op == Operator::None) {
    if (!coerce(context, value, type, "the value assigned")) return failure(node.span);
    if (context.holdsArray(type) && !context.require(Feature::ArrayValues, node.span)) return failure(node.span);
    return {.expr = ir::makeAssign(std::move(target.expr), std::move(value.expr), node.span),
            .precision = target.precision};
  }
  const std::optional<Operation> operation = resolveOperation(context, node, target, value);
  if (!operation) return failure(node.span);
  if (operation->type != type) {
    context.error(node.token.span, "'{}' gives '{}' here, which cannot be stored in '{}'", node.token.text,
                  context.nameOf(operation->type), context.nameOf(type));
    return failure(node.span);
  }
  return makeUpdate(operation->intrinsic, target, std::move(value.expr), node.span);
}

}  // namespace

bool unifyScalars(const Context& context, Value& left, Value& right) {
  if (convertsTo(context, right.scalar(), right.literal, left.scalar())) {
    convertScalars(right, left.scalar());
  } else if (convertsTo(context, left.scalar(), left.literal, right.scalar())) {
    convertScalars(left, right.scalar());
  }
  return left.scalar() == right.scalar();
}

Value checkUnary(Context& context, const syntax::Expr& node) {
  return applyUnary(context, node, checkExpression(context, *node.operands[0]));
}

// A long sum leans to the left, so that side is walked without recursion.
Value checkBinary(Context& context, const syntax::Expr& node) {
  std::vector<const syntax::Expr*> spine;
  const syntax::Expr* leftmost = &node;
  for (; leftmost->kind == syntax::Expr::Kind::Binary; leftmost = leftmost->operands[0]) spine.push_back(leftmost);
  Value value = checkExpression(context, *leftmost);
  for (; !spine.empty(); spine.pop_back()) {
    Value right = checkExpression(context, *spine.back()->operands[1]);
    value = applyBinary(context, *spine.back(), std::move(value), std::move(right));
  }
  return value;
}

Value checkAssignment(Context& context, const syntax::Expr& node) {
  Value target = checkExpression(context, *node.operands[0]);
  Value value = checkExpression(context, *node.operands[1]);
  return applyAssignment(context, node, target, value);
}

}  // namespace fragstep::check
