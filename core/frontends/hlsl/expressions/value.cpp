#include "core/frontends/hlsl/expressions/value.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/ir/constant.h"

namespace fragstep::hlsl {
namespace {

using ExprKind = ir::Expr::Kind;

bool isSelection(const ir::Expr& expr) {
  return expr.kind == ExprKind::Field || expr.kind == ExprKind::Index || expr.kind == ExprKind::Swizzle;
}

bool fitsBudget(const ir::Expr& expr, int& nodes) {
  constexpr std::size_t kMostWords = 16;
  if (--nodes < 0 || expr.words.size() > kMostWords) return false;
  if (expr.kind != ExprKind::Variable && expr.kind != ExprKind::Constant && !isSelection(expr)) return false;
  return std::ranges::all_of(expr.operands, [&](const ir::Expr& operand) { return fitsBudget(operand, nodes); });
}

bool picksTwice(std::vector<ir::Word> slots) {
  std::ranges::sort(slots);
  return std::ranges::adjacent_find(slots) != slots.end();
}

// Follows "cannot assign to"; empty if the target can be stored to.
std::string whyNotWritable(const Context& context, const Value& target) {
  if (!target.place) return "this, because it is not a variable or a part of one";
  const ir::Expr* part = &target.expr;
  for (; isSelection(*part); part = part->operands.data()) {
    if (part->kind == ExprKind::Swizzle && picksTwice(part->words)) return "a swizzle that repeats a component";
  }
  const ir::Variable& variable = context.module.variables[part->id];
  if (variable.storage == ir::Storage::Uniform) {
    return fmt::format("'{}', because a global that is not 'static' is a uniform", variable.name);
  }
  return variable.readOnly ? fmt::format("'{}', because it is 'const'", variable.name) : "";
}

}  // namespace

bool anyFailed(std::span<const Value> values) { return std::ranges::any_of(values, &Value::failed); }

std::string typesOf(std::span<const Value> arguments) {
  std::string text = "(";
  for (const Value& argument : arguments) text.append(text.size() > 1 ? ", " : "").append(nameOf(argument.type()));
  return text + ")";
}

ir::Expr Maker::applyTo(Intrinsic intrinsic, const ir::Type& type, std::vector<ir::Expr> operands) const {
  ir::Expr expr = ir::makeIntrinsic(intrinsic, type, std::move(operands), span);
  expr.relaxed = isRelaxed(type);
  return expr;
}

ir::Expr Maker::pick(ir::Expr base, std::vector<ir::Word> slots, const ir::Type& type) const {
  ir::Expr expr{
      .kind = ExprKind::Swizzle, .relaxed = base.relaxed, .type = type, .span = span, .words = std::move(slots)};
  expr.operands.push_back(std::move(base));
  return expr;
}

ir::Expr Maker::run(ir::Expr base, int first, int count) const {
  std::vector<ir::Word> slots(static_cast<std::size_t>(count));
  std::iota(slots.begin(), slots.end(), static_cast<ir::Word>(first));
  const ir::Type type = Numeric::of(base.type).singleOrVector(count).type();
  return first == 0 ? regroup(std::move(base), type) : pick(std::move(base), std::move(slots), type);
}

ir::Expr Maker::regroup(ir::Expr base, const ir::Type& type) const {
  if (base.type == type) {
    base.type = type;
    return base;
  }
  std::vector<ir::Word> slots(type.slots());
  std::iota(slots.begin(), slots.end(), 0);
  return pick(std::move(base), std::move(slots), type);
}

ir::Expr Maker::construct(const ir::Type& type, std::vector<ir::Expr> parts) const {
  return ir::makeExpr(ExprKind::Construct, type, std::move(parts), span);
}

ir::Expr Maker::number(ir::Scalar scalar, int value) const {
  if (scalar == ir::Scalar::Float) return real(static_cast<float>(value));
  if (scalar == ir::Scalar::Bool) return ir::makeBool(value != 0, span);
  return ir::makeConstant(numbers(scalar), {static_cast<ir::Word>(value)}, span);
}

ir::Expr Maker::zero(const ir::Type& type) const {
  return ir::makeConstant(type, std::vector<ir::Word>(type.slots()), span);
}

ir::Expr Maker::choose(ir::Expr test, ir::Expr ifTrue, ir::Expr ifFalse) const {
  const ir::Type type = ifTrue.type;
  return ir::makeExpr(ExprKind::Conditional, type,
                      ir::operandsOf(std::move(test), std::move(ifTrue), std::move(ifFalse)), span);
}

ir::Expr Maker::sequence(std::vector<ir::Expr> steps, ir::Expr last) const {
  if (steps.empty()) return last;
  const ir::Type type = last.type;
  steps.push_back(std::move(last));
  return ir::makeExpr(ExprKind::Sequence, type, std::move(steps), span);
}

Value derived(ir::Expr expr, std::span<const Value> operands) {
  const bool literal = expr.type.isNumeric() && expr.type.shape().scalar != ir::Scalar::Bool &&
                       std::ranges::all_of(operands, &Value::literal);
  return {.expr = std::move(expr),
          .constant = std::ranges::all_of(operands, &Value::constant),
          .literal = literal,
          .effects = std::ranges::any_of(operands, &Value::effects)};
}

Value applyIntrinsic(Intrinsic intrinsic, const ir::Type& type, std::span<Value> operands, Span span) {
  std::vector<ir::Expr> exprs;
  for (Value& operand : operands) exprs.push_back(std::move(operand.expr));
  return derived(Maker{span}.applyTo(intrinsic, type, std::move(exprs)), operands);
}

bool isCheap(const ir::Expr& expr) {
  int nodes = 6;
  return fitsBudget(expr, nodes);
}

Held::Held(Context& context, std::span<Value> operands, Span span)
    : context_(context), operands_(operands), span_(span), effects_(std::ranges::any_of(operands, &Value::effects)) {
  for (Value& operand : operands) {
    constant_ = constant_ && operand.constant;
    if (isCheap(operand.expr) && (!effects_ || operand.constant)) continue;
    const auto words = operand.constant ? ir::evaluateConstant(operand.expr, context.module) : std::nullopt;
    if (words) {
      operand.expr = ir::makeConstant(operand.type(), *words, operand.span());
    } else {
      constant_ = false;
      operand.expr = keep(std::move(operand.expr));
    }
  }
}

ir::Expr Held::keep(ir::Expr expr) {
  const auto words = constant_ && !effects_ ? ir::evaluateConstant(expr, context_.module) : std::nullopt;
  if (words) return ir::makeConstant(expr.type, *words, expr.span);
  constant_ = false;
  // With the operand's span, hovering there would find the temporary too.
  ir::Expr temporary = ir::makeVariable(context_.module, context_.addTemporary(expr.type), span_);
  steps_.push_back(ir::makeAssign(temporary, std::move(expr), span_));
  return temporary;
}

void Held::pin(ir::Expr& place) {
  if (!isSelection(place)) return;
  pin(place.operands[0]);
  if (place.kind != ExprKind::Index || place.operands[1].kind == ExprKind::Constant) return;
  place.operands[1] = keep(std::move(place.operands[1]));
}

void Held::then(Value step) {
  effects_ = true;
  constant_ = false;
  if (!step.failed()) steps_.push_back(std::move(step.expr));
}

Value Held::finish(ir::Expr result) {
  return {
      .expr = Maker{span_}.sequence(std::move(steps_), std::move(result)), .constant = constant_, .effects = effects_};
}

bool isWritable(const Context& context, const Value& target) { return whyNotWritable(context, target).empty(); }

bool requireWritable(Context& context, const Value& target, std::string_view action) {
  if (target.failed()) return false;
  if (const std::string why = whyNotWritable(context, target); !why.empty()) {
    context.error(target.span(), "cannot {} {}", action, why);
    return false;
  }
  if (ir::rootOf(target.expr).id == context.here.self) context.here.changesSelf = true;
  return true;
}

bool requireNumeric(Context& context, const Value& value, std::string_view user) {
  if (!value.failed() && !value.type().isNumeric()) {
    context.error(value.span(), "'{}' needs scalars, vectors or matrices, but this is '{}'", user,
                  nameOf(value.type()));
  }
  return value.type().isNumeric();
}

std::optional<std::int64_t> constantInteger(const Context& context, const Value& value) {
  if (!value.constant || !value.type().isScalar()) return std::nullopt;
  const ir::Scalar scalar = value.numeric().scalar;
  const auto words = ir::evaluateConstant(value.expr, context.module);
  if (!words) return std::nullopt;
  if (scalar == ir::Scalar::Uint) return words->front();
  const ir::Expr number = ir::makeConversion(ir::makeConstant(value.type(), *words), ir::Scalar::Int);
  return std::bit_cast<std::int32_t>(ir::evaluateConstant(number, context.module).value_or(*words).front());
}

std::optional<std::int64_t> requireConstantInteger(Context& context, const Value& value, std::string_view role) {
  const std::optional<std::int64_t> number = constantInteger(context, value);
  if (number || value.failed()) return number;
  const bool isUniform =
      value.expr.kind == ExprKind::Variable && context.module.variables[value.expr.id].storage == ir::Storage::Uniform;
  context.error(value.span(), "{} must be a constant integer{}", role,
                isUniform ? "; this global is a uniform unless it is 'static const'" : "");
  return std::nullopt;
}

}  // namespace fragstep::hlsl
