#include "core/frontends/glsl/expressions/expressions.h"

#include <array>
#include <utility>

#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/program/types.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

Value choose(Context& context, std::span<Value, 3> parts, Span span) {
  if (anyFailed(parts)) return failure(span);
  Value& first = parts[1];
  Value& second = parts[2];
  const std::array<ir::Type, 2> types{first.type(), second.type()};
  if (first.type().isNumeric() && second.type().isNumeric()) unifyScalars(context, first, second);
  if (first.type() != second.type()) {
    context.error(span, "the two results of '?:' must have one type, but they are '{}' and '{}'",
                  context.nameOf(types[0]), context.nameOf(types[1]));
    return failure(span);
  }
  if (first.type().holdsOpaque() && !context.dialect.offersEveryVersion) {
    context.error(span, "'?:' cannot choose between samplers");
    return failure(span);
  }
  if (context.holdsArray(first.type()) && !context.require(Feature::ArrayValues, span)) return failure(span);
  const bool literal = first.literal && second.literal;
  const bool place = context.dialect.rules.foldedLValues && parts[0].constant && first.place && second.place;
  Value result = combine(ir::makeExpr(ir::Expr::Kind::Conditional, first.type(), {}, span), parts);
  result.literal = literal;
  result.place = place;
  return result;
}

Value checkConditional(Context& context, const syntax::Expr& node) {
  std::array parts{checkCondition(context, *node.operands[0]), checkExpression(context, *node.operands[1]),
                   checkExpression(context, *node.operands[2])};
  return choose(context, parts, node.span);
}

Value checkComma(Context& context, const syntax::Expr& node) {
  std::vector<Value> items = checkArguments(context, node.operands);
  if (anyFailed(items)) return failure(node.span);
  const Precision precision = items.back().precision;
  const bool literal = items.back().literal;
  Value result = combine(ir::makeExpr(ir::Expr::Kind::Sequence, items.back().type(), {}, node.span), items);
  result.precision = precision;
  result.literal = literal;
  result.expr.relaxed = result.expr.operands.back().relaxed;
  if (context.dialect.rules.alwaysRunTimeSequences || context.dialect.enforces(430, 300)) result.constant = false;
  return result;
}

// A name in a host's wrapper means the host's global, even where the shader has declared the same name.
const Symbol* findVariable(const Context& context, const syntax::Name& name) {
  const Symbol* symbol = context.scopes.find(name.text);
  if (symbol == nullptr || symbol->depth > 0 || !context.isHidden(name.span) || context.isHidden(symbol->span))
    return symbol;
  const Symbol* first = context.scopes.findFirst(name.text);
  return context.isHidden(first->span) ? first : symbol;
}

Value checkSizedWord(Context& context, const syntax::Expr& node) {
  Value value = checkWord(context, node);
  requireSize(context, value);
  return value;
}

Value refuseExpression(Context& context, const syntax::Expr& node) {
  if (node.kind == syntax::Expr::Kind::String) {
    context.error(node.span, "a string can only be the format of 'printf' or the message of 'assert'");
  }
  return failure(node.span);
}

Value checkBraces(Context& context, const syntax::Expr& node, const ir::Type& type) {
  if (type.isError() || !context.require(Feature::BraceInitialisers, node.token.span)) return failure(node.span);
  if (!type.isArray() && !type.isStruct() && !type.isVector() && !type.isMatrix()) {
    context.error(node.span, "braces cannot initialise '{}'", context.nameOf(type));
    return failure(node.span);
  }
  const std::size_t needed = type.isStruct() ? type.fields().size() : type.length();
  if (needed != 0 && needed != node.operands.size()) {
    context.error(node.span, "'{}' needs {} values in braces, but there are {}", context.nameOf(type), needed,
                  node.operands.size());
    return failure(node.span);
  }
  std::vector<Value> items;
  for (const syntax::Expr* item : node.operands) {
    const ir::Type part = type.isStruct() ? type.fields()[items.size()].type : type.element();
    items.push_back(checkInitialiser(context, *item, part, "this value in braces"));
  }
  return construct(context, type, std::move(items), node.span);
}

// Braces that no declaration gives a type hold an array of their first value's type.
Value checkBracedArray(Context& context, const syntax::Expr& node) {
  std::vector<Value> items = checkArguments(context, node.operands);
  if (anyFailed(items)) return failure(node.span);
  const ir::Type element = items.front().type();
  if (element.isVoid() || element.holdsOpaque()) {
    context.error(node.span, "braces cannot hold '{}'", context.nameOf(element));
    return failure(node.span);
  }
  return construct(context, ir::Type::array(element, 0), std::move(items), node.span);
}

}  // namespace

// Keep this function's stack frame small: there is a frame for each level of an expression.
Value checkExpression(Context& context, const syntax::Expr& node) {
  using enum syntax::Expr::Kind;
  switch (node.kind) {
    case Word: return checkSizedWord(context, node);
    case Number: return checkNumber(context, node);
    case Prefix:
    case Postfix: return checkUnary(context, node);
    case Binary: return checkBinary(context, node);
    case Assign: return checkAssignment(context, node);
    case Conditional: return checkConditional(context, node);
    case Comma: return checkComma(context, node);
    case Call: return checkCall(context, node);
    case Member: return checkMember(context, node);
    case Index: return checkIndex(context, node);
    case Braces: return checkBracedArray(context, node);
    default: return refuseExpression(context, node);
  }
}

Value checkCondition(Context& context, const syntax::Expr& node) {
  Value value = checkExpression(context, node);
  coerce(context, value, ir::Type::scalar(ir::Scalar::Bool), "a condition");
  return value;
}

std::vector<Value> checkArguments(Context& context, std::span<const syntax::Expr* const> nodes) {
  std::vector<Value> values;
  values.reserve(nodes.size());
  for (const syntax::Expr* node : nodes) values.push_back(checkExpression(context, *node));
  return values;
}

Value checkInitialiser(Context& context, const syntax::Expr& node, const ir::Type& type, std::string_view role) {
  if (node.kind == syntax::Expr::Kind::Braces) return checkBraces(context, node, type);
  Value value = checkExpression(context, node);
  coerce(context, value, completeSizes(type, value.type()), role);
  return value;
}

Value valueOfVariable(const Context& context, ir::VariableId id, Span span) {
  const ir::Variable& variable = context.module.variables[id];
  return {.expr = ir::makeVariable(context.module, id, span),
          .precision = precisionOf(variable.type, variable.relaxed),
          .constant = variable.storage != ir::Storage::Uniform && !variable.knownValue.empty(),
          .place = true};
}

Value checkWord(Context& context, const syntax::Expr& node) {
  const syntax::Name& name = node.token;
  if (name.text == "true" || name.text == "false") {
    return {.expr = ir::makeBool(name.text == "true", node.span), .constant = true};
  }
  const Symbol* symbol = findVariable(context, name);
  noteName(context, name, symbol);
  if (symbol == nullptr) {
    if (std::optional<Value> builtIn = useBuiltInVariable(context, {name.text, node.span})) return std::move(*builtIn);
  } else if (symbol->kind == Symbol::Kind::Variable) {
    context.fragCoordUsed = context.fragCoordUsed || name.text == "gl_FragCoord";
    if (context.interface.contains(symbol->id)) context.mentioned.insert(symbol->id);
    return valueOfVariable(context, symbol->id, node.span);
  }
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Broken) return failure(node.span);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Block) {
    context.error(name.span, "'{}' names a block; use its instance, or its members if it has none", name.text);
  } else if (symbol != nullptr && symbol->kind == Symbol::Kind::Child) {
    context.error(name.span, "'{0}' is a child effect, which can only be used as '{0}.eval(...)'", name.text);
  } else if (symbol != nullptr || (context.dialect.findType(name.text) && context.dialect.reserves(name.text))) {
    context.error(name.span, "'{}' is a type, but a value is needed here", name.text);
  } else if (context.functions.contains(name.text)) {
    context.error(name.span, "'{0}' is a function; call it as '{0}(...)'", name.text);
  } else {
    context.reportUnknown(name, "name", builtInVariableNames(context.dialect));
  }
  return failure(node.span);
}

void requireSize(Context& context, Value& value) {
  if (isSized(value.type())) return;
  const auto array = context.implicitArrays.find(value.expr.id);
  ir::Variable& variable = context.module.variables[value.expr.id];
  if (array == context.implicitArrays.end() || array->second.maximum == 0) {
    context.error(value.span(), "'{}' has no size yet, so it can only be indexed by constants", variable.name);
    value = failure(value.span());
    return;
  }
  variable.type = ir::Type::array(variable.type.element(), array->second.maximum);
  value.expr.type = variable.type;
}

}  // namespace fragstep::check
