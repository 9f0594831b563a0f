#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

enum class Family : std::uint8_t { Sum, Product, Quotient, Logic, Bits, Shift, Order, Equality };

struct OperatorRule {
  std::string_view spelling;
  Family family;
  Intrinsic intrinsic;
};

constexpr auto kOperatorRules = std::to_array<OperatorRule>({
    {"+", Family::Sum, Intrinsic::Add},
    {"-", Family::Sum, Intrinsic::Subtract},
    {"*", Family::Product, Intrinsic::Multiply},
    {"/", Family::Quotient, Intrinsic::Divide},
    {"%", Family::Quotient, Intrinsic::Fmod},
    {"&", Family::Logic, Intrinsic::BitAnd},
    {"|", Family::Logic, Intrinsic::BitOr},
    {"^", Family::Bits, Intrinsic::BitXor},
    {"<<", Family::Shift, Intrinsic::ShiftLeft},
    {">>", Family::Shift, Intrinsic::ShiftRight},
    {"<", Family::Order, Intrinsic::Less},
    {"<=", Family::Order, Intrinsic::LessEqual},
    {">", Family::Order, Intrinsic::Greater},
    {">=", Family::Order, Intrinsic::GreaterEqual},
    {"==", Family::Equality, Intrinsic::Equal},
    {"!=", Family::Equality, Intrinsic::NotEqual},
});

bool admits(Family family, Component component) {
  if (family == Family::Logic) return !isFloat(component);
  if (family == Family::Bits || family == Family::Shift) return isInteger(component);
  return family == Family::Equality || component != Component::Bool;
}

bool isLinearAlgebra(Family family, const Type& left, const Type& right) {
  return family == Family::Product && (left.isMatrix() || right.isMatrix()) && !left.isScalar() && !right.isScalar();
}

// Nothing if the operands' shapes do not suit the operator.
std::optional<Type> resultOf(Family family, const Type& left, const Type& right, Component component) {
  if (isLinearAlgebra(family, left, right)) {
    if ((left.isMatrix() ? left.columns() : left.rows()) != right.rows()) return std::nullopt;
    return left.isMatrix() ? numericType(component, left.rows(), right.columns())
                           : numericType(component, right.columns());
  }
  const bool hasMatrix = left.isMatrix() || right.isMatrix();
  if (hasMatrix && family > Family::Product) return std::nullopt;
  const bool spreadsScalar = family == Family::Product || (family <= Family::Quotient && !hasMatrix);
  const bool sameShape = left.rows() == right.rows() && left.columns() == right.columns();
  if (!sameShape && !(spreadsScalar && (left.isScalar() || right.isScalar()))) return std::nullopt;
  return (left.isScalar() ? right : left).withComponent(family >= Family::Order ? Component::Bool : component);
}

std::optional<Component> sharedComponent(Family family, const Value& left, const Value& right) {
  if (!left.type.isNumeric() || !right.type.isNumeric()) return std::nullopt;
  const Component first = left.type.component();
  const Component second = right.type.component();
  if (family == Family::Shift) {
    if (!converts(second, Component::U32)) return std::nullopt;
    return right.isConstant() ? first : left.type.concrete().component();
  }
  if (converts(first, second)) return second;
  return converts(second, first) ? std::optional(first) : std::nullopt;
}

// What WGSL defines at run time is still an error where the right operand is a constant.
bool checkConstantOperand(Context& context, Family family, const Value& left, const Value& right) {
  if (!right.isConstant() || !isInteger(right.type.component())) return true;
  for (const Number number : right.constant.numbers()) {
    if (family == Family::Quotient && number.integer == 0)
      return !context.reportUnlessSkipped(right.span, "this divides an integer by zero");
    if (family == Family::Shift && number.integer >= 32 && !left.type.abstract) {
      return !context.reportUnlessSkipped(right.span, "a constant shift must be by fewer than 32 bits");
    }
  }
  return true;
}

Value checkShortCircuit(Context& context, const Expr& node) {
  const bool isAnd = node.token.text == "&&";
  Value left = checkCondition(context, *node.operands[0]);
  const bool decides = left.isConstant() && (left.integer() != 0) != isAnd;
  context.skipped += decides ? 1 : 0;
  Value right = checkCondition(context, *node.operands[1]);
  context.skipped -= decides ? 1 : 0;
  if (left.failed() || right.failed()) return failure(node.span);
  const Phase phase = std::max(left.phase, right.phase);
  if (phase == Phase::Const) return integersValue(Component::Bool, {(decides ? left : right).integer()}, node.span);
  std::vector<ir::Expr> operands = ir::operandsOf(lower(context, std::move(left)), lower(context, std::move(right)));
  operands.insert(operands.begin() + (isAnd ? 2 : 1), ir::makeBool(!isAnd, node.token.span));
  return runtimeValue(ir::makeExpr(ir::Expr::Kind::Conditional, boolType().stored, std::move(operands), node.span),
                      phase);
}

}  // namespace

Value applyOperator(Context& context, std::string_view operation, Value left, Value right, Span span) {
  if (left.failed() || right.failed()) return failure(span);
  const OperatorRule& rule = *std::ranges::find(kOperatorRules, operation, &OperatorRule::spelling);
  const std::optional<Component> component = sharedComponent(rule.family, left, right);
  const std::optional<Type> result = component && admits(rule.family, *component)
                                         ? resultOf(rule.family, left.type, right.type, *component)
                                         : std::nullopt;
  if (!result) {
    const bool mixesComponents = left.type.isNumeric() && right.type.isNumeric() && !component;
    context.error(span, "'{}' cannot take '{}' and '{}'{}", operation, left.type.name(), right.type.name(),
                  !mixesComponents               ? ""
                  : rule.family == Family::Shift ? "; the count must be 'u32'"
                                                 : "; convert one of them, as in f32(i)");
    return failure(span);
  }
  left = convertComponent(context, std::move(left), *component);
  right = convertComponent(context, std::move(right), rule.family == Family::Shift ? Component::U32 : *component);
  if (!checkConstantOperand(context, rule.family, left, right)) return failure(span);

  Intrinsic intrinsic =
      isLinearAlgebra(rule.family, left.type, right.type) ? Intrinsic::MatrixMultiply : rule.intrinsic;
  if (rule.family == Family::Quotient && isInteger(*component)) {
    intrinsic = intrinsic == Intrinsic::Divide ? Intrinsic::DivideOrKeep : Intrinsic::RemainderOrZero;
  }
  return apply(context, intrinsic, *result, valuesOf(std::move(left), std::move(right)), span);
}

Value checkBinary(Context& context, const Expr& node) {
  if (node.token.text == "&&" || node.token.text == "||") return checkShortCircuit(context, node);
  // On the heap, because a long sum recurses once for each term.
  std::vector<Value> operands;
  for (const Expr* operand : node.operands) operands.push_back(checkValue(context, *operand));
  return applyOperator(context, node.token.text, std::move(operands[0]), std::move(operands[1]), node.span);
}

Value checkUnary(Context& context, const Expr& node) {
  const std::string_view operation = node.token.text;
  Value operand = checkExpression(context, *node.operands[0]);
  if (operation == "&") return takeAddress(context, std::move(operand), node.span);
  if (operation == "*") return dereference(context, std::move(operand), node.span);
  operand = load(context, std::move(operand));
  if (operand.failed()) return failure(node.span);
  const Type type = operand.type;
  const auto suits = [&](Component component) {
    if (operation == "-") return component != Component::U32 && component != Component::Bool;
    return operation == "!" ? component == Component::Bool : isInteger(component);
  };
  if (!(type.isScalar() || type.isVector()) || !suits(type.component())) {
    context.error(node.span, "'{}' cannot take '{}'", operation, type.name());
    return failure(node.span);
  }
  return apply(context, operation == "-" ? Intrinsic::Negate : Intrinsic::BitNot, type, valuesOf(std::move(operand)),
               node.span);
}

}  // namespace fragstep::wgsl
