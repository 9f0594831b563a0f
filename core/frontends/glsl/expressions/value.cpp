#include "core/frontends/glsl/expressions/value.h"

#include <algorithm>
#include <utility>

#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/glsl/godot/shader.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"

namespace fragstep::check {

namespace {

// SkSL lets `(true ? a : b)` be stored to, because it folds the choice away first.
void resolveConstantChoice(const Context& context, ir::Expr& expr) {
  while (expr.kind == ir::Expr::Kind::Conditional) {
    const auto condition = ir::evaluateConstant(expr.operands[0], context.module);
    if (!condition) return;
    ir::Expr chosen = std::move(expr.operands[condition->front() != 0 ? 1 : 2]);
    expr = std::move(chosen);
  }
}

std::string_view whyReadOnly(const Context& context, ir::VariableId id) {
  const ir::Variable& variable = context.module.variables[id];
  if (variable.storage == ir::Storage::Uniform) return "a uniform";
  if (const std::string_view why = context.godot ? context.godot->whyReadOnly(context, id) : ""; !why.empty())
    return why;
  if (variable.storage == ir::Storage::Input) return "an input";
  if (context.loopCounters.contains(id)) return "a loop's counter at the ES 2 level";
  if (variable.readOnly && variable.storage == ir::Storage::Output) return "read-only in this function";
  return variable.readOnly ? "'const'" : "";
}

}  // namespace

Value failure(Span span) { return {.expr = {.type = ir::Type::error(), .span = span}}; }

bool anyFailed(std::span<const Value> values) { return std::ranges::any_of(values, &Value::failed); }

bool isInteger(const ir::Type& type) {
  return type.isNumeric() && (type.shape().scalar == ir::Scalar::Int || type.shape().scalar == ir::Scalar::Uint);
}

Precision precisionOf(const ir::Type& type, bool relaxed) {
  if (type.isNumeric() && type.shape().scalar == ir::Scalar::Bool) return Precision::None;
  return relaxed ? Precision::Relaxed : Precision::Full;
}

Value combine(ir::Expr expr, std::span<Value> operands) {
  Value result{.expr = std::move(expr), .constant = true};
  result.expr.operands.reserve(operands.size());
  for (Value& operand : operands) {
    // An operation takes the highest precision among its operands.
    if (result.precision == Precision::None || operand.precision == Precision::Full)
      result.precision = operand.precision;
    result.constant = result.constant && operand.constant;
    result.expr.operands.push_back(std::move(operand.expr));
  }
  result.expr.relaxed = result.precision == Precision::Relaxed && result.type().isNumeric();
  if (precisionOf(result.type(), false) == Precision::None) {
    // A bool has no precision, but floats are compared at theirs: a mediump 0.1 equals the literal 0.1.
    result.precision = Precision::None;
    result.expr.relaxed = result.expr.relaxed && std::ranges::all_of(result.expr.operands, [](const ir::Expr& operand) {
                            return operand.type.isNumeric() && operand.type.shape().scalar == ir::Scalar::Float;
                          });
  }
  return result;
}

Value applyIntrinsic(Intrinsic intrinsic, ir::Type type, std::span<Value> operands, Span span) {
  const bool literal = isInteger(type) && std::ranges::all_of(operands, &Value::literal);
  Value result = combine(ir::makeIntrinsic(intrinsic, std::move(type), {}, span), operands);
  result.literal = literal;
  return result;
}

bool convertsTo(const Context& context, ir::Scalar from, bool literal, ir::Scalar to) {
  if (from == to) return true;
  if (from == ir::Scalar::Float || from == ir::Scalar::Bool || to == ir::Scalar::Bool || to == ir::Scalar::Int) {
    return false;
  }
  if (literal && context.dialect.rules.untypedIntegerLiterals) return true;
  if (context.dialect.rules.convertsOnlyLiterals && !context.isWatch()) return literal;
  return context.dialect.has(to == ir::Scalar::Float ? Feature::IntToFloat : Feature::IntToUint);
}

bool convertsTo(const Context& context, const Value& value, const ir::Type& type) {
  if (!value.type().isNumeric() || !type.isNumeric()) return value.type() == type;
  const ir::Shape from = value.type().shape();
  const ir::Shape to = type.shape();
  return from.columns == to.columns && from.rows == to.rows &&
         convertsTo(context, from.scalar, value.literal, to.scalar);
}

void convertScalars(Value& value, ir::Scalar scalar) {
  if (!value.type().isNumeric() || value.scalar() == scalar) return;
  value.expr = ir::makeConversion(std::move(value.expr), scalar);
  if (scalar == ir::Scalar::Bool) value.precision = Precision::None;
  value.expr.relaxed = value.precision == Precision::Relaxed;
  value.place = false;
  value.literal = value.literal && isInteger(value.type());
}

std::string conversionHint(const Context& context, const Value& value, const ir::Type& wanted) {
  if (!isInteger(value.type()) || !wanted.isNumeric() || wanted.shape().scalar != ir::Scalar::Float) return "";
  if (convertsTo(context, value.scalar(), value.literal, ir::Scalar::Float)) return "";
  if (value.literal && value.expr.kind == ir::Expr::Kind::Constant) {
    return fmt::format("; write '{}.0'", static_cast<std::int32_t>(value.expr.words[0]));
  }
  return fmt::format("; convert it with '{}(...)'",
                     context.nameOf(ir::Type::vector(ir::Scalar::Float, value.type().shape().rows)));
}

bool coerce(Context& context, Value& value, const ir::Type& type, std::string_view role) {
  if (!value.failed() && !type.isError()) {
    if (convertsTo(context, value, type)) {
      convertScalars(value, type.shape().scalar);
      return true;
    }
    const bool sameSize = value.type().slots() == type.slots();
    context.error(value.span(), "{} must be '{}', but this is '{}'{}", role, context.nameOf(type),
                  context.nameOf(value.type()), sameSize ? conversionHint(context, value, type) : "");
  }
  value = failure(value.span());
  return false;
}

bool requireWritable(Context& context, Value& target, std::string_view action) {
  if (target.failed()) return false;
  const Span span = target.span();
  ir::Expr* part = &target.expr;
  for (; target.place; part = &part->operands.front()) {
    resolveConstantChoice(context, *part);
    if (part->kind == ir::Expr::Kind::Variable || part->kind == ir::Expr::Kind::Conditional) break;
    if (part->kind == ir::Expr::Kind::Swizzle && repeatsComponent(part->words)) {
      context.error(span, "cannot {} a swizzle that repeats a component", action);
      return false;
    }
  }
  if (!target.place || part->kind != ir::Expr::Kind::Variable) {
    context.error(span, "cannot {} this, because it is not a variable or a part of one", action);
    return false;
  }
  const std::string& name = context.module.variables[part->id].name;
  const std::string_view why = target.type().holdsOpaque() ? "a sampler" : whyReadOnly(context, part->id);
  if (!why.empty()) {
    context.error(span, "cannot {} '{}', because it is {}", action, name, why);
    return false;
  }
  context.written.insert(part->id);
  return true;
}

std::optional<std::int64_t> constantInteger(const Context& context, const Value& value) {
  if (!value.constant || !value.type().isScalar() || !isInteger(value.type())) return std::nullopt;
  const auto words = ir::evaluateConstant(value.expr, context.module);
  if (!words) return std::nullopt;
  if (value.scalar() == ir::Scalar::Uint) return words->front();
  return static_cast<std::int32_t>(words->front());
}

std::optional<std::int64_t> requireConstantInteger(Context& context, const Value& value, std::string_view role) {
  const std::optional<std::int64_t> number = constantInteger(context, value);
  if (number || value.failed()) return number;
  if (value.type().isScalar() && isInteger(value.type())) {
    context.error(value.span(), "{} must be a constant expression", role);
  } else {
    context.error(value.span(), "{} must be an integer, but this is '{}'", role, context.nameOf(value.type()));
  }
  return std::nullopt;
}

std::string describeArguments(const Context& context, std::span<const Value> arguments) {
  std::string text;
  for (const Value& argument : arguments) text += (text.empty() ? "" : ", ") + context.nameOf(argument.type());
  return "(" + text + ")";
}

}  // namespace fragstep::check
