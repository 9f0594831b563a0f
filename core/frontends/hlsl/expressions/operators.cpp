#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"

namespace fragstep::hlsl {
namespace {

struct OperatorRow {
  enum class Family : std::uint8_t { Arithmetic, Bitwise, Shift, Order, Equality };

  std::string_view spelling;
  Intrinsic intrinsic;
  Family family;
};

const OperatorRow& operatorRow(std::string_view spelling) {
  using enum OperatorRow::Family;
  static constexpr auto kRows = std::to_array<OperatorRow>({
      {"+", Intrinsic::Add, Arithmetic},
      {"-", Intrinsic::Subtract, Arithmetic},
      {"*", Intrinsic::Multiply, Arithmetic},
      {"/", Intrinsic::Divide, Arithmetic},
      {"%", Intrinsic::Remainder, Arithmetic},
      {"&", Intrinsic::BitAnd, Bitwise},
      {"|", Intrinsic::BitOr, Bitwise},
      {"^", Intrinsic::BitXor, Bitwise},
      {"<<", Intrinsic::ShiftLeft, Shift},
      {">>", Intrinsic::ShiftRight, Shift},
      {"<", Intrinsic::Less, Order},
      {"<=", Intrinsic::LessEqual, Order},
      {">", Intrinsic::Greater, Order},
      {">=", Intrinsic::GreaterEqual, Order},
      {"==", Intrinsic::Equal, Equality},
      {"!=", Intrinsic::NotEqual, Equality},
  });
  return *std::ranges::find(kRows, spelling, &OperatorRow::spelling);
}

std::optional<Numeric> meetingType(Context& context, std::string_view spelling, std::span<const Value> pair,
                                   Span span) {
  if (!requireNumeric(context, pair[0], spelling) || !requireNumeric(context, pair[1], spelling)) return std::nullopt;
  const std::optional<Numeric> shape = commonShape(pair[0].numeric(), pair[1].numeric());
  if (shape) return commonScalar(pair).shapedLike(*shape);
  context.error(span, "'{}' cannot combine '{}' and '{}'{}", spelling, nameOf(pair[0].type()), nameOf(pair[1].type()),
                spelling == "*" ? "; a matrix product is written 'mul(a, b)'" : "");
  return std::nullopt;
}

// The type in which the operator works.
std::optional<Numeric> workingType(Context& context, const OperatorRow& row, std::span<const Value> pair, Span span) {
  using enum OperatorRow::Family;
  std::optional<Numeric> common = meetingType(context, row.spelling, pair, span);
  if (!common) return std::nullopt;
  if ((row.family == Bitwise || row.family == Shift) && common->scalar == ir::Scalar::Float) {
    const Value& wrong = pair[pair[0].numeric().scalar == ir::Scalar::Float ? 0 : 1];
    context.error(wrong.span(), "'{}' needs integers, but this is '{}'", row.spelling, nameOf(wrong.type()));
    return std::nullopt;
  }
  if (row.family == Shift) common = pair[0].numeric().shapedLike(*common);
  return common->scalar == ir::Scalar::Bool && row.family != Equality ? common->holding(ir::Scalar::Int) : *common;
}

Value applyOperator(Context& context, const OperatorRow& row, std::span<Value> pair, Span span) {
  using enum OperatorRow::Family;
  const std::optional<Numeric> common = workingType(context, row, pair, span);
  if (!common) return failure(span);
  for (Value& operand : pair) fitOperand(context, operand, *common);
  const bool compares = row.family == Order || row.family == Equality;
  return applyIntrinsic(row.intrinsic, (compares ? common->holding(ir::Scalar::Bool) : *common).type(), pair, span);
}

Value makeUpdate(Intrinsic intrinsic, Value target, ir::Expr operand, Span span) {
  const ir::Type type = target.type();
  ir::Expr update = Maker{span}.apply(intrinsic, type, std::move(target.expr), std::move(operand));
  update.kind = ir::Expr::Kind::Update;
  return {.expr = std::move(update), .effects = true};
}

Value increment(Context& context, const syntax::Expr& node, Value target) {
  const bool adds = node.token.text == "++";
  if (!requireWritable(context, target, adds ? "increment" : "decrement")) return failure(node.span);
  const ir::Scalar scalar = target.numeric().scalar;
  if (scalar == ir::Scalar::Bool) {
    context.error(node.span, "'{}' needs a number, but this is '{}'", node.token.text, nameOf(target.type()));
    return failure(node.span);
  }
  Value update = makeUpdate(adds ? Intrinsic::Add : Intrinsic::Subtract, std::move(target),
                            Maker{node.span}.number(scalar, 1), node.span);
  update.expr.givesOld = node.kind == syntax::Expr::Kind::Postfix;
  return update;
}

bool requireScalarFor2021(Context& context, const Value& operand, std::string_view spelling,
                          std::string_view function) {
  if (operand.type().slots() > 1) {
    context.error(operand.span(), "in HLSL 2021 '{}' needs a scalar, but this is '{}'; use '{}'", spelling,
                  nameOf(operand.type()), function);
  }
  return operand.type().slots() == 1;
}

// The type of the two results of `?:`.
std::optional<ir::Type> typeOfArms(Context& context, std::span<const Value> arms, Span span) {
  if (arms[0].type().isNumeric() && arms[1].type().isNumeric()) {
    const std::optional<Numeric> common = meetingType(context, "?:", arms, span);
    return common ? std::optional(common->type()) : std::nullopt;
  }
  if (arms[0].type() == arms[1].type()) return arms[0].type();
  context.error(span, "the results of '?:' must have one type, but are '{}' and '{}'", nameOf(arms[0].type()),
                nameOf(arms[1].type()));
  return std::nullopt;
}

Value selectByComponent(Context& context, std::span<Value> operands, const Numeric& arms, Span span) {
  const Numeric test = operands[0].numeric();
  const std::optional<Numeric> shape = commonShape(arms, test);
  if (!shape) {
    context.error(span, "'{}' cannot choose among the components of '{}'", nameOf(test.type()), nameOf(arms.type()));
    return failure(span);
  }
  const Maker make{span};
  const Numeric result = arms.shapedLike(*shape);
  for (Value& operand : operands) {
    const Numeric own = &operand == operands.data() ? result.holding(ir::Scalar::Bool) : result;
    convert(context, operand, own.type());
    if (operand.failed()) return failure(span);
  }
  Held held(context, operands, span);
  return held.finish(make.apply(Intrinsic::Select, result.type(), held[2], held[1], held[0]));
}

}  // namespace

Value checkUnary(Context& context, const syntax::Expr& node, Value operand) {
  const std::string_view spelling = node.token.text;
  if (!requireNumeric(context, operand, spelling)) return failure(node.span);
  if (spelling.size() == 2) return increment(context, node, std::move(operand));
  const ir::Scalar scalar = operand.numeric().scalar;
  if (spelling == "~" && scalar == ir::Scalar::Float) {
    context.error(operand.span(), "'~' needs integers, but this is '{}'", nameOf(operand.type()));
    return failure(node.span);
  }
  // The 2147483648 of `-2147483648` was read as a uint.
  const bool becomesInt =
      scalar == ir::Scalar::Bool || (spelling == "-" && operand.literal && scalar == ir::Scalar::Uint);
  convertScalars(context, operand, spelling == "!" ? ir::Scalar::Bool : becomesInt ? ir::Scalar::Int : scalar);
  if (spelling == "+") return derived(std::move(operand.expr), {&operand, 1});
  const ir::Type type = operand.type();
  return applyIntrinsic(spelling == "-" ? Intrinsic::Negate : Intrinsic::BitNot, type, {&operand, 1}, node.span);
}

Value applyLogic(Context& context, bool isAnd, std::span<Value> operands, Span span) {
  const std::optional<Numeric> common = meetingType(context, isAnd ? "&&" : "||", operands, span);
  if (!common) return failure(span);
  const Numeric truths = common->holding(ir::Scalar::Bool);
  for (Value& operand : operands) fitOperand(context, operand, truths);
  return applyIntrinsic(isAnd ? Intrinsic::BitAnd : Intrinsic::BitOr, truths.type(), operands, span);
}

Value checkBinary(Context& context, const syntax::Expr& node, std::span<Value> operands) {
  if (anyFailed(operands)) return failure(node.span);
  const std::string_view spelling = node.token.text;
  if (spelling != "&&" && spelling != "||") return applyOperator(context, operatorRow(spelling), operands, node.span);
  const bool isAnd = spelling == "&&";
  // Skipping a side without effects changes no value, and keeps `i < n && a[i] > 0` from being a finding.
  const bool skips = context.declared.rules2021 ||
                     (operands[0].type().isScalar() && operands[1].type().isScalar() && !operands[1].effects);
  if (!skips) return applyLogic(context, isAnd, operands, node.span);
  for (Value& operand : operands) {
    if (!requireNumeric(context, operand, spelling) ||
        !requireScalarFor2021(context, operand, spelling, isAnd ? "and" : "or")) {
      return failure(node.span);
    }
    convertScalars(context, operand, ir::Scalar::Bool);
  }
  const Maker make{node.span};
  ir::Expr ifTrue = std::move(operands[1].expr);
  ir::Expr ifFalse = ir::makeBool(!isAnd, node.span);
  if (!isAnd) std::swap(ifTrue, ifFalse);
  return derived(make.choose(std::move(operands[0].expr), std::move(ifTrue), std::move(ifFalse)), operands);
}

Value applyChoice(Context& context, std::span<Value> operands, bool shortCircuits, Span span) {
  Value& test = operands[0];
  if (anyFailed(operands) || !requireNumeric(context, test, "?:")) return failure(span);
  if (shortCircuits && !requireScalarFor2021(context, test, "?:", "select")) return failure(span);
  const std::span<Value> arms = operands.subspan(1);
  const std::optional<ir::Type> type = typeOfArms(context, arms, span);
  if (!type) return failure(span);
  if (test.type().slots() > 1 && type->isNumeric())
    return selectByComponent(context, operands, Numeric::of(*type), span);
  const bool literal = arms[0].literal && arms[1].literal;
  if (!test.type().isScalar())
    context.error(test.span(), "only a scalar can choose between two of '{}'", nameOf(*type));
  convert(context, test, numbers(ir::Scalar::Bool));
  for (Value& arm : arms) coerce(context, arm, *type, "the result");
  if (anyFailed(operands)) return failure(span);
  const Maker make{span};
  Value result;
  // As for `&&`, only effects tell whether both sides ran.
  if (shortCircuits || (!arms[0].effects && !arms[1].effects)) {
    result = derived(make.choose(std::move(test.expr), std::move(arms[0].expr), std::move(arms[1].expr)), operands);
  } else if (type->isVoid()) {
    result =
        derived(make.sequence(ir::operandsOf(std::move(test.expr), std::move(arms[0].expr)), std::move(arms[1].expr)),
                operands);
  } else {
    Held held(context, operands, span);
    result = held.finish(make.choose(held[0], held[1], held[2]));
  }
  result.literal = literal;
  return result;
}

Value assign(Context& context, Value target, Value source, Span span) {
  if (!requireWritable(context, target, "assign to") || !coerce(context, source, target.type(), "the value assigned")) {
    return failure(span);
  }
  return {.expr = ir::makeAssign(std::move(target.expr), std::move(source.expr), span), .effects = true};
}

Value checkAssignment(Context& context, const syntax::Expr& node, std::span<Value> operands) {
  if (anyFailed(operands)) return failure(node.span);
  Value& target = operands[0];
  const std::string_view spelling = node.token.text.substr(0, node.token.text.size() - 1);
  if (spelling.empty()) return assign(context, std::move(target), std::move(operands[1]), node.span);
  const OperatorRow& row = operatorRow(spelling);
  const std::optional<Numeric> common = workingType(context, row, operands, node.span);
  if (!common || !requireWritable(context, target, "assign to")) return failure(node.span);
  if (common->type() == target.type()) {
    fitOperand(context, operands[1], *common);
    return makeUpdate(row.intrinsic, std::move(target), std::move(operands[1].expr), node.span);
  }
  // In `i *= 0.5` the product is a float, which is converted back.
  Held held(context, operands.subspan(1), node.span);
  held.pin(target.expr);
  Value written = target;
  Value stored = assign(context, std::move(written), applyOperator(context, row, operands, node.span), node.span);
  if (stored.failed()) return stored;
  return {.expr = held.finish(std::move(stored.expr)).expr, .effects = true};
}

}  // namespace fragstep::hlsl
