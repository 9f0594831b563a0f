#include "core/frontends/wgsl/expressions/expressions.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/wgsl/builtins/functions.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/frontends/wgsl/types/resolve.h"

namespace fragstep::wgsl {
namespace {

// What people who come from GLSL and HLSL type by habit.
std::string_view wgslSpellingOf(std::string_view foreign) {
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"float", "f32"},    {"int", "i32"},      {"uint", "u32"},     {"float2", "vec2f"},
      {"float3", "vec3f"}, {"float4", "vec4f"}, {"ivec2", "vec2i"},  {"ivec3", "vec3i"},
      {"uvec2", "vec2u"},  {"uvec3", "vec3u"},  {"mat2", "mat2x2f"}, {"mat3", "mat3x3f"},
      {"mat4", "mat4x4f"}, {"lerp", "mix"},     {"frac", "fract"},   {"texture", "textureSample"},
      {"dFdx", "dpdx"},    {"dFdy", "dpdy"},    {"ddx", "dpdx"},     {"ddy", "dpdy"},
  });
  for (const auto& [other, own] : kSpellings) {
    if (other == foreign) return own;
  }
  return {};
}

void moveTo(ir::Expr& place, Span span) {
  place.span = span;
  for (ir::Expr& operand : place.operands) moveTo(operand, span);
}

Value checkName(Context& context, const Expr& node) {
  const Symbol* symbol = lookUp(context, node.token);
  if (symbol == nullptr && node.token.text.starts_with("RAY_"))
    return context.refuse(node.span, "ray queries are not supported");
  if (symbol == nullptr || symbol->kind == SymbolKind::Type || symbol->kind == SymbolKind::Function) {
    reportMisusedName(context, node.token, "value");
    return failure(node.span);
  }
  if (!node.operands.empty()) {
    context.error(node.span, "'{}' takes no template arguments; to compare, put brackets round it", node.token.text);
    return failure(node.span);
  }
  Value value = symbol->value;
  value.span = node.span;
  moveTo(value.expr, node.span);
  if (symbol->kind == SymbolKind::Uniform && !value.failed()) context.noteAccess(value.expr.id, {});
  return value;
}

Value checkNumberLiteral(Context& context, const Expr& node) {
  const Literal literal = readNumberLiteral(node.token.text);
  if (!literal.problem.empty()) {
    const std::string_view text = node.token.text;
    if (text.ends_with("li") || text.ends_with("lu") || text.ends_with("lf"))
      return context.refuse(node.span, "64-bit numbers are not supported");
    context.error(node.span, "'{}' {}", text, literal.problem);
    return failure(node.span);
  }
  if (literal.component == Component::F16 && !context.requireExtension("f16", node.span, node.token.text))
    return failure(node.span);
  return constantValue(numericType(literal.component), {literal.number}, node.span);
}

Value checkBracketed(Context& context, const Expr& node) {
  Value inner = checkExpression(context, *node.operands[0]);
  inner.span = node.span;
  if (inner.expr.kind != ir::Expr::Kind::Variable) widenSpan(inner.expr, node.span);
  return inner;
}

}  // namespace

const Symbol* lookUp(Context& context, const WrittenName& name) {
  if (notes::caretAtName(context, name, [&] { return listDeclared(context); })) return nullptr;
  const Symbol* symbol = context.scopes.find(name.text);
  if (symbol == nullptr) {
    notes::useOfBuiltIn(context, name, [&] { return describeBuiltIn(name.text); });
  } else {
    notes::use(context, name, symbol->span);
    context.adopt(symbol->refusal);
    if (std::ranges::any_of(context.bypassed, [&](Span jumped) { return jumped.contains(symbol->span); })) {
      context.error(name.span, "'continuing' cannot use '{}', because a 'continue' can jump over its declaration",
                    name.text);
    }
  }
  return symbol;
}

void reportMisusedName(Context& context, const WrittenName& name, std::string_view wanted) {
  const Symbol* symbol = context.scopes.find(name.text);
  std::string_view actual;
  if (symbol != nullptr) {
    actual = symbol->kind == SymbolKind::Type       ? "a type"
             : symbol->kind == SymbolKind::Function ? "a function"
                                                    : "a value";
  } else if (isBuiltInType(name.text) || isBuiltInFunction(name.text)) {
    actual = isBuiltInType(name.text) ? "a type" : "a function";
  }
  if (!actual.empty())
    return context.error(name.span, "a {} is needed here, but '{}' is {}", wanted, name.text, actual);
  if (!context.isNewlyUnknown(name)) return;
  if (const std::string_view own = wgslSpellingOf(name.text); !own.empty() && wanted != "value") {
    return context.error(name.span, "unknown {} '{}'; WGSL calls it '{}'", wanted, name.text, own);
  }
  std::vector<std::string_view> known = context.scopes.names();
  if (wanted != "value") known.insert(known.end(), builtInTypeNames().begin(), builtInTypeNames().end());
  if (wanted == "function") std::ranges::copy(builtInFunctionNames(), std::back_inserter(known));
  context.reportUnknownAmong(name, wanted == "value" ? "variable" : wanted, std::move(known));
}

Value checkExpression(Context& context, const Expr& node) {
  using enum Expr::Kind;
  if (context.mustStop()) return failure(node.span);
  switch (node.kind) {
    case Name: return checkName(context, node);
    case Expr::Kind::Number: return checkNumberLiteral(context, node);
    case Bool: return integersValue(Component::Bool, {node.token.text == "true" ? 1 : 0}, node.span);
    case Brackets: return checkBracketed(context, node);
    case Unary: return checkUnary(context, node);
    case Binary: return checkBinary(context, node);
    case Call: return checkCall(context, node, false);
    case Member: return checkMember(context, node);
    case Index: return checkIndex(context, node);
    case String: context.error(node.span, "a string can only be given to 'printf' or 'assert'"); break;
    case Missing: break;
  }
  return failure(node.span);
}

Value checkValue(Context& context, const Expr& node) { return load(context, checkExpression(context, node)); }

Value checkCondition(Context& context, const Expr& node) {
  Value condition = checkValue(context, node);
  if (condition.failed() || condition.type == boolType()) return condition;
  const bool isMask = condition.type.isVector() && condition.type.component() == Component::Bool;
  context.error(node.span, "a condition must be 'bool', but this is '{}'{}", condition.type.name(),
                isMask ? "; use any() or all()" : "");
  return failure(node.span);
}

std::optional<std::int64_t> checkConstantInteger(Context& context, const Expr& node, std::string_view what) {
  const Value value = checkValue(context, node);
  if (value.isConstant() && value.type.isIntegerScalar()) return value.integer();
  if (!value.failed()) context.error(node.span, "{} must be a constant integer", what);
  return std::nullopt;
}

std::vector<Value> checkArguments(Context& context, const Expr& call) {
  std::vector<Value> arguments;
  for (const Expr* argument : std::span(call.operands).subspan(1)) arguments.push_back(checkValue(context, *argument));
  return arguments;
}

}  // namespace fragstep::wgsl
