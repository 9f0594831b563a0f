#include <algorithm>
#include <utility>

#include "core/frontends/glsl/builtins/functions.h"
#include "core/frontends/glsl/builtins/reports.h"
#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/program/types.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

// The cost of passing each argument: 0 for an exact match.
using Costs = std::vector<int>;
constexpr int kPrecisionCost = 1;
constexpr int kConversionCost = 2;

std::optional<int> costOfPassing(const Context& context, const Value& argument, const ir::Variable& parameter) {
  const ir::Type& type = parameter.type;
  // Where `f(half)` and `f(float)` are separate overloads, a literal counts as a `float`.
  const bool otherPrecision =
      context.dialect.rules.precisionIsInType && (argument.precision == Precision::Relaxed) != parameter.relaxed;
  const int extra = otherPrecision ? kPrecisionCost : 0;
  if (argument.type() == type) return extra;
  bool fits = parameter.direction == ir::Direction::In && convertsTo(context, argument, type);
  if (parameter.direction == ir::Direction::Out) fits = convertsTo(context, {.expr = {.type = type}}, argument.type());
  return fits ? std::optional(kConversionCost + extra) : std::nullopt;
}

std::optional<Costs> costsOfCall(const Context& context, ir::FunctionId id, std::span<const Value> arguments) {
  const std::vector<ir::VariableId>& parameters = context.module.functions[id].parameters;
  if (parameters.size() != arguments.size()) return std::nullopt;
  Costs costs;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<int> cost = costOfPassing(context, arguments[i], context.module.variables[parameters[i]]);
    if (!cost) return std::nullopt;
    costs.push_back(*cost);
  }
  return costs;
}

struct Choice {
  ir::FunctionId id = ir::kNone;
  bool exact = false;
  bool ambiguous = false;
};

Choice chooseOverload(const Context& context, std::span<const Overload> overloads, std::span<const Value> arguments) {
  std::vector<ViableOverload> viable;
  for (const Overload& overload : overloads) {
    if (auto costs = costsOfCall(context, overload.id, arguments)) viable.push_back({overload.id, std::move(*costs)});
  }
  const auto [best, ambiguous] = chooseAmong(viable);
  if (best == nullptr) return {};
  const bool exact = std::ranges::all_of(best->costs, [](int cost) { return cost < kConversionCost; });
  // Before GLSL 4.00 no conversion is better than another.
  const bool unranked =
      !exact && viable.size() > 1 && context.dialect.enforces(120, 0) && !context.dialect.has(Feature::IntToUint);
  return {.id = best->id, .exact = exact, .ambiguous = !context.isWatch() && (unranked || ambiguous)};
}

void explainMismatch(Context& context, const syntax::Expr& node, std::span<const Overload> overloads,
                     std::span<const Value> arguments) {
  const syntax::Name& name = node.operands[0]->token;
  if (std::ranges::any_of(overloads, &Overload::broken) || context.excusedNames.contains(name.text)) return;
  const ir::Function& function = context.module.functions[overloads.front().id];
  if (context.isHidden(name.span) && !context.isWatch()) {
    context.error(overloads.front().name, "the host calls '{}' with {}, which does not fit this declaration", name.text,
                  describeArguments(context, arguments));
    return;
  }
  if (overloads.size() == 1 && function.parameters.size() == arguments.size()) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const ir::Variable& parameter = context.module.variables[function.parameters[i]];
      if (costOfPassing(context, arguments[i], parameter)) continue;
      context.error(arguments[i].span(), "argument {} of '{}' must be '{}', but this is '{}'{}", i + 1, name.text,
                    context.nameOf(parameter.type), context.nameOf(arguments[i].type()),
                    conversionHint(context, arguments[i], parameter.type));
      return;
    }
  }
  context.report(name.span,
                 explainNoOverload(context.module, name.text, describeArguments(context, arguments), overloads));
}

void explainUnknownFunction(Context& context, const syntax::Name& name, std::span<const Value> arguments) {
  if (context.isHidden(name.span) && !context.isWatch()) {
    if (context.diagnostics.hasErrors()) return;
    context.error(context.startOfUserText(), "the shader must define '{}{}', which its host calls", name.text,
                  describeArguments(context, arguments));
    return;
  }
  context.reportUnknown(name, "function", builtInFunctionNames(context.dialect));
}

// An exact match beats a match that needs conversions. Between equals, the user's function beats the built-in.
Value callByName(Context& context, const syntax::Expr& node, std::vector<Value>& arguments) {
  const syntax::Name& name = node.operands[0]->token;
  const auto declared = context.functions.find(name.text);
  const bool isDeclared = declared != context.functions.end();
  const bool isBuiltIn = isBuiltInFunction(context.dialect, name.text);
  if (!isDeclared && !isBuiltIn) {
    if (const std::optional<Since> since = sinceOfBuiltInFunction(context.dialect, name.text)) {
      context.report(name.span, context.dialect.explainLack(fmt::format("'{}'", name.text), *since));
    } else {
      explainUnknownFunction(context, name, arguments);
    }
    return failure(node.span);
  }
  if (anyFailed(arguments)) return failure(node.span);
  const Choice choice = isDeclared ? chooseOverload(context, declared->second, arguments) : Choice{};
  if (isBuiltIn && !choice.exact) {
    const bool exactOnly = choice.id != ir::kNone;
    if (auto value = callBuiltIn(context, name.text, arguments, exactOnly, node.span)) return std::move(*value);
  }
  if (choice.ambiguous) {
    context.error(name.span, "more than one '{}' fits {} equally well", name.text,
                  describeArguments(context, arguments));
  } else if (choice.id != ir::kNone) {
    return callFunction(context, choice.id, arguments, node.span);
  } else if (isDeclared) {
    explainMismatch(context, node, declared->second, arguments);
  } else if (!context.excusedNames.contains(name.text) || !context.damaged) {
    context.report(name.span, explainBuiltInMismatch(context, name.text, arguments));
  }
  return failure(node.span);
}

// Whether `name(...)` makes a value of a type. `texture2D` is both a Vulkan type and an old function.
bool namesConstructor(const Context& context, std::string_view name, const Symbol* symbol) {
  if (symbol != nullptr) return symbol->kind == Symbol::Kind::Type;
  const std::optional<BuiltInType> found = context.dialect.findType(name);
  if (!found || context.functions.contains(name)) return false;
  return !found->type.isOpaque() || found->type.opaque().role == ir::Opaque::Role::Combined;
}

Value checkConstructor(Context& context, const syntax::Expr& node, const syntax::Name& name, syntax::ArraySizes sizes) {
  const WrittenType written =
      resolveType(context, {.name = name, .span = node.operands[0]->span, .sizes = std::move(sizes)});
  Value value =
      construct(context, written.type, checkArguments(context, std::span(node.operands).subspan(1)), node.span);
  if (context.dialect.rules.precisionIsInType && value.type().isNumeric()) {
    value.precision = precisionOf(value.type(), written.half);
    value.expr.relaxed = written.half;
  }
  return value;
}

Value checkNamedCall(Context& context, const syntax::Expr& node, const Symbol* symbol) {
  const syntax::Name& name = node.operands[0]->token;
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Broken) return failure(node.span);
  // Up to GLSL 1.10 functions and variables had separate namespaces, and many drivers still allow that.
  const bool hides =
      context.dialect.enforces(120, 100) || (context.dialect.rules.alwaysOneNamespace && !context.isWatch());
  const bool isDeclared = context.functions.contains(name.text);
  if (symbol != nullptr && (hides || (!isDeclared && !isBuiltInFunction(context.dialect, name.text)))) {
    context.error(name.span, "'{}' is a variable here, so it cannot be called", name.text);
    return failure(node.span);
  }
  if (!isDeclared && name.text == "ftransform") return checkFixedTransform(context, node);
  if (!isDeclared && isReport(name.text)) {
    noteCall(context, node, {});
    return checkReport(context, node);
  }
  std::vector<Value> arguments = checkArguments(context, std::span(node.operands).subspan(1));
  Value result = callByName(context, node, arguments);
  noteCall(context, node, result.expr);
  return result;
}

}  // namespace

Value callFunction(Context& context, ir::FunctionId id, std::span<Value> arguments, Span span) {
  const ir::Function& function = context.module.functions[id];
  bool sound = !function.returnType.isError();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const ir::Variable& parameter = context.module.variables[function.parameters[i]];
    if (parameter.direction == ir::Direction::In) {
      convertScalars(arguments[i], parameter.type.shape().scalar);
    } else {
      sound = requireWritable(context, arguments[i], "let the function write to") && sound;
    }
  }
  context.calls.push_back({context.function.id, id, span, context.function.mayRun});
  if (!sound) return failure(span);
  Value call = combine({.kind = ir::Expr::Kind::Call, .id = id, .type = function.returnType, .span = span}, arguments);
  call.constant = false;
  call.expr.relaxed = function.result != ir::kNone && context.module.variables[function.result].relaxed;
  call.precision = precisionOf(call.type(), call.expr.relaxed);
  return call;
}

Value checkCall(Context& context, const syntax::Expr& node) {
  const syntax::Expr* callee = node.operands[0];
  if (callee->kind == syntax::Expr::Kind::Member) {
    const bool evaluates = context.dialect.rules.childEffects && callee->token.text == "eval";
    return evaluates ? checkEval(context, node) : checkLength(context, node);
  }
  syntax::ArraySizes sizes;
  for (; callee->kind == syntax::Expr::Kind::Index; callee = callee->operands[0]) {
    sizes.insert(sizes.begin(), callee->operands.size() > 1 ? callee->operands[1] : nullptr);
  }
  if (callee->kind != syntax::Expr::Kind::Word) {
    context.error(callee->span, "only a function or a type can be called; is an operator missing before the '('?");
    return failure(node.span);
  }
  const Symbol* symbol = context.scopes.find(callee->token.text);
  if (!sizes.empty() || namesConstructor(context, callee->token.text, symbol)) {
    return checkConstructor(context, node, callee->token, std::move(sizes));
  }
  return checkNamedCall(context, node, symbol);
}

}  // namespace fragstep::check
