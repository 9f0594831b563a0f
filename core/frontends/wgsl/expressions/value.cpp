#include "core/frontends/wgsl/expressions/value.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/frontends/wgsl/constants/fold.h"
#include "core/frontends/wgsl/context.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

bool isNamedConstant(const Value& value) { return value.expr.kind == ir::Expr::Kind::Variable; }

std::vector<ir::Expr> lowerAll(Context& context, std::vector<Value>& values) {
  std::vector<ir::Expr> exprs;
  exprs.reserve(values.size());
  for (Value& value : values) exprs.push_back(lower(context, std::move(value)));
  return exprs;
}

Value convertConstant(Context& context, const Value& value, const Type& to, Span span) {
  if (!context.spend(to.stored.slots(), span)) return failure(span);
  return foldedValue(context, to, convertNumbers(value.constant.numbers(), value.type, to), span);
}

}  // namespace

bool anyFailed(std::span<const Value> values) { return std::ranges::any_of(values, &Value::failed); }

Phase latestPhase(std::span<const Value> values) {
  Phase latest = Phase::Const;
  for (const Value& value : values) latest = std::max(latest, value.phase);
  return latest;
}

std::string listTypes(std::span<const Value> values) {
  constexpr std::size_t kMostListed = 16;
  std::vector<std::string> names;
  for (const Value& value : values.first(std::min(values.size(), kMostListed))) names.push_back(value.type.name());
  return fmt::format("({}{})", fmt::join(names, ", "), values.size() > kMostListed ? ", ..." : "");
}

Value runtimeValue(ir::Expr expr, Phase phase) {
  Value value{.type = {expr.type}, .span = expr.span, .phase = phase};
  value.expr = std::move(expr);
  return value;
}

Value constantValue(Type type, std::vector<Number> numbers, Span span) {
  return {std::move(type), span, Phase::Const, Constant(std::move(numbers))};
}

Value integersValue(Component component, const std::vector<std::int64_t>& integers, Span span) {
  std::vector<Number> numbers;
  for (const std::int64_t integer : integers) numbers.push_back({.integer = integer});
  return constantValue(numericType(component, static_cast<int>(integers.size())), std::move(numbers), span);
}

Value realValue(double real, Span span) { return constantValue(numericType(Component::F32), {{.real = real}}, span); }

Value foldedValue(Context& context, Type type, Folded folded, Span span) {
  if (folded.problem.empty()) return constantValue(std::move(type), std::move(folded.numbers), span);
  return context.reportUnlessSkipped(span, std::move(folded.problem)) ? failure(span) : zeroValue(context, type, span);
}

Value zeroValue(Context& context, const Type& type, Span span) {
  if (type.isError() || !context.spend(type.stored.slots(), span)) return failure(span);
  return constantValue(type, std::vector<Number>(type.stored.slots()), span);
}

Value load(Context& context, Value value) {
  if (!value.reference || value.failed()) return value;
  if (value.reference->access == Access::Write || isRuntimeSized(value.type.stored)) {
    context.error(value.span, "'{}' cannot be read as a whole; take an element, or its address with '&'",
                  value.type.name());
    return failure(value.span);
  }
  context.noteAccess(ir::rootOf(value.expr).id, {.read = true});
  value.reference.reset();
  return value;
}

Value convert(Context& context, Value value, const Type& to) {
  if (value.failed() || !value.type.abstract || value.type == to) return value;
  Value converted = convertConstant(context, value, to, value.span);
  // A constant's variable holds its concrete value.
  if (isNamedConstant(value) && to == value.type.concrete()) converted.expr = std::move(value.expr);
  return converted;
}

Value convertComponent(Context& context, Value value, Component to) {
  if (!value.type.abstract) return value;
  const Type type = value.type.withComponent(to);
  return convert(context, std::move(value), type);
}

Value concretise(Context& context, Value value) {
  const Type type = value.type.concrete();
  return convert(context, std::move(value), type);
}

Value coerce(Context& context, Value value, const Type& to, std::string_view what) {
  if (value.failed() || to.isError()) return failure(value.span);
  if (converts(value.type, to)) return convert(context, std::move(value), to);
  const bool canBeCast = value.type.isNumeric() && to.isNumeric() && value.type.stored.slots() == to.stored.slots();
  context.error(value.span, "{} must be '{}', but this is '{}'{}", what, to.name(), value.type.name(),
                canBeCast ? fmt::format("; convert it with {}(...)", to.name()) : "");
  return failure(value.span);
}

Value cast(Context& context, Value value, Component to, Span span) {
  if (value.failed()) return value;
  const Component from = value.type.component();
  const Type type = value.type.withComponent(to);
  if (value.isConstant()) return convertConstant(context, value, type, span);
  if (from == to) return value;
  const Intrinsic intrinsic = isFloat(from) && isInteger(to) ? Intrinsic::ConvertSaturating : Intrinsic::Convert;
  return apply(context, intrinsic, type, valuesOf(std::move(value)), span);
}

ir::Expr lower(Context& context, Value value) {
  // Converting a large table at each use would take quadratic time.
  if (value.isConstant() && isNamedConstant(value) && value.expr.type == value.type.stored)
    return std::move(value.expr);
  value = concretise(context, std::move(value));
  if (!value.failed() && (value.phase != Phase::Const || isNamedConstant(value))) return std::move(value.expr);
  if (value.failed() || !context.spend(value.type.stored.slots(), value.span))
    return ir::makeConstant(ir::Type::error(), {}, value.span);
  std::vector<ir::Word> words;
  for (const Component component : componentsOf(value.type))
    words.push_back(wordOf(value.constant.numbers()[words.size()], component));
  return ir::makeConstant(value.type.stored, std::move(words), value.span);
}

Value apply(Context& context, Intrinsic intrinsic, const Type& result, std::vector<Value> operands, Span span) {
  if (anyFailed(operands)) return failure(span);
  const Phase phase = info(intrinsic).isDerivative ? Phase::Runtime : latestPhase(operands);
  if (phase != Phase::Const)
    return runtimeValue(ir::makeIntrinsic(intrinsic, result.stored, lowerAll(context, operands), span), phase);
  if (context.skipped > 0) return zeroValue(context, result, span);
  std::vector<TypedConstant> constants;
  for (const Value& operand : operands) constants.push_back({operand.type, operand.constant});
  return foldedValue(context, result, fold(intrinsic, constants, result), span);
}

Value assemble(Context& context, const Type& type, std::vector<Value> parts, Span span) {
  if (anyFailed(parts)) return failure(span);
  const Phase phase = latestPhase(parts);
  if (phase != Phase::Const)
    return runtimeValue(ir::makeExpr(ir::Expr::Kind::Construct, type.stored, lowerAll(context, parts), span), phase);
  if (!context.spend(type.stored.slots(), span)) return failure(span);
  std::vector<Number> numbers;
  for (const Value& part : parts)
    numbers.insert(numbers.end(), part.constant.numbers().begin(), part.constant.numbers().end());
  return constantValue(type, std::move(numbers), span);
}

Value pick(Context& context, Value vector, std::vector<ir::Word> components, Span span) {
  if (vector.failed()) return vector;
  const Phase phase = vector.phase;
  if (phase != Phase::Const)
    return runtimeValue(ir::makeSwizzle(lower(context, std::move(vector)), std::move(components), span), phase);
  std::vector<Number> numbers;
  for (const ir::Word component : components) numbers.push_back(vector.constant.numbers()[component]);
  return constantValue(numericType(vector.type.component(), static_cast<int>(components.size())), std::move(numbers),
                       span);
}

void widenSpan(ir::Expr& expr, Span span) {
  for (ir::Expr& operand : expr.operands) {
    if (operand.span == expr.span) widenSpan(operand, span);
  }
  expr.span = span;
}

ir::Expr Prelude::keep(ir::Expr expr) {
  if (expr.kind == ir::Expr::Kind::Constant) return expr;
  if (expr.kind == ir::Expr::Kind::Variable && context_.module.variables[expr.id].readOnly) return expr;
  const Span span = expr.span;
  ir::Expr temporary = ir::makeVariable(context_.module, context_.addTemporary(expr.type), span);
  add(ir::makeAssign(temporary, std::move(expr), span));
  return temporary;
}

Value Prelude::keep(Value value) {
  if (!value.failed() && value.phase != Phase::Const) value.expr = keep(std::move(value.expr));
  return value;
}

void Prelude::keepIndices(ir::Expr& place) {
  if (place.operands.empty()) return;
  keepIndices(place.operands[0]);
  if (place.kind == ir::Expr::Kind::Index) place.operands[1] = keep(std::move(place.operands[1]));
}

ir::Expr Prelude::before(ir::Expr last) && {
  if (steps_.empty()) return last;
  const ir::Type type = last.type;
  const Span span = last.span;
  add(std::move(last));
  return ir::makeExpr(ir::Expr::Kind::Sequence, type, std::move(steps_), span);
}

Value Prelude::before(Value last) && {
  if (!last.failed() && last.phase != Phase::Const) last.expr = std::move(*this).before(std::move(last.expr));
  return last;
}

}  // namespace fragstep::wgsl
