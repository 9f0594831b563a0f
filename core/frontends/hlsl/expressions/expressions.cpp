#include "core/frontends/hlsl/expressions/expressions.h"

#include <optional>
#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/frontends/hlsl/symbols/listing.h"

namespace fragstep::hlsl {
namespace {

Value valueOfSymbol(Context& context, const Symbol& symbol, const syntax::Name& name, Span span) {
  notes::use(context, name, symbol.span);
  if (symbol.kind == Symbol::Kind::Variable) return valueOfVariable(context, symbol.id, span);
  if (symbol.kind == Symbol::Kind::Constant)
    return {.expr = ir::makeConstant(symbol.type, {symbol.id}, span), .constant = true};
  if (symbol.kind == Symbol::Kind::Broken) {
    context.useBroken(symbol, span);
  } else {
    context.error(span, "'{}' is a {}, not a value", name.text,
                  symbol.kind == Symbol::Kind::Namespace ? "namespace" : "type");
  }
  return failure(span);
}

// Inside a method, a member needs no `this.` before it.
std::optional<Value> findOwnField(Context& context, const syntax::Name& name, Span span) {
  if (context.here.self == ir::kNone) return std::nullopt;
  Value self = valueOfVariable(context, context.here.self, span);
  const auto& fields = context.factsOf(self.type()).fieldNumbers;
  const auto field = fields.find(name.text);
  if (field == fields.end()) return std::nullopt;
  notes::member(context, name, self.type(), {});
  return selectField(std::move(self), field->second, span);
}

Value checkName(Context& context, const syntax::Expr& node) {
  const syntax::Path& path = *node.path;
  const syntax::Name& name = path.name;
  if (name.text == "true" || name.text == "false")
    return {.expr = ir::makeBool(name.text == "true", node.span), .constant = true};
  // A watch may name a function's static variable as the Variables panel does: `next::count`.
  const bool mayBeStatic = context.isWatch() && path.spaces.size() == 1;
  const Symbol* symbol = mayBeStatic ? context.here.locals.find(fmt::format("{}::{}", path.spaces[0].text, name.text))
                         : path.isPlain() ? context.here.locals.find(name.text)
                                          : nullptr;
  if (symbol != nullptr) return valueOfSymbol(context, *symbol, name, node.span);
  const std::vector<SpaceId> spaces = context.spacesToSearch(path.fromRoot, path.spaces);
  if (notes::caretAtName(context, name,
                         [&] { return path.isPlain() ? listDeclared(context) : listSpaces(context, spaces); })) {
    return failure(node.span);
  }
  if (std::optional<Value> field = path.isPlain() ? findOwnField(context, name, node.span) : std::nullopt)
    return std::move(*field);
  symbol = context.findSymbol(spaces, name.text);
  if (symbol != nullptr) return valueOfSymbol(context, *symbol, name, node.span);
  if (context.findFunctions(spaces, name.text) != nullptr || isIntrinsic(name.text)) {
    context.error(node.span, "'{}' is a function, so it needs brackets and arguments", name.text);
  } else if (findBuiltInType(name.text)) {
    context.error(node.span, "'{}' is a type, not a value", name.text);
  } else if (name.text.ends_with("DescriptorHeap")) {
    context.refuseFeature(node.span, name.text, "descriptor heaps are");
  } else if (!spaces.empty()) {
    context.reportUnknown(name, "variable", spaces);
  }
  return failure(node.span);
}

Value checkComma(std::span<Value> items, Span span) {
  if (anyFailed(items)) return failure(span);
  std::vector<ir::Expr> steps;
  for (Value& item : items.first(items.size() - 1)) steps.push_back(std::move(item.expr));
  return derived(Maker{span}.sequence(std::move(steps), std::move(items.back().expr)), items);
}

Value checkSizeOf(Context& context, const syntax::Expr& node) {
  const ir::Type type = node.type != nullptr ? resolveTypeWithSizes(context, *node.type)
                                             : checkExpression(context, *node.operands[0]).type();
  if (type.isError()) return failure(node.span);
  const ir::Word bytes = type.slots() * 4;
  return {.expr = ir::makeConstant(numbers(ir::Scalar::Uint), {bytes}, node.span), .constant = true};
}

Value checkCast(Context& context, const syntax::Expr& node) {
  const ir::Type type = resolveTypeWithSizes(context, *node.type);
  return cast(context, checkExpression(context, *node.operands[0]), type, node.span);
}

// The operands are checked already, which keeps the frames of a deep expression's recursion small.
Value combineOperands(Context& context, const syntax::Expr& node, std::span<Value> operands) {
  switch (node.kind) {
    case syntax::Expr::Kind::Member: return checkMember(context, node, std::move(operands[0]));
    case syntax::Expr::Kind::Prefix:
    case syntax::Expr::Kind::Postfix: return checkUnary(context, node, std::move(operands[0]));
    case syntax::Expr::Kind::Binary: return checkBinary(context, node, operands);
    case syntax::Expr::Kind::Assign: return checkAssignment(context, node, operands);
    case syntax::Expr::Kind::Conditional: return applyChoice(context, operands, context.declared.rules2021, node.span);
    case syntax::Expr::Kind::Comma: return checkComma(operands, node.span);
    default: return failure(node.span);
  }
}

void collectItems(Context& context, const syntax::Expr& node, std::vector<Value>& items) {
  if (node.kind != syntax::Expr::Kind::Braces) return items.push_back(checkExpression(context, node));
  for (const syntax::Expr* item : node.operands) collectItems(context, *item, items);
}

}  // namespace

Value valueOfVariable(const Context& context, ir::VariableId id, Span span) {
  const ir::Variable& variable = context.module.variables[id];
  return {.expr = ir::makeVariable(context.module, id, span),
          .constant = variable.storage != ir::Storage::Uniform && !variable.knownValue.empty(),
          .place = true};
}

std::vector<Value> checkEach(Context& context, Nodes nodes) {
  std::vector<Value> values;
  values.reserve(nodes.size());
  for (const syntax::Expr* node : nodes) values.push_back(checkExpression(context, *node));
  return values;
}

Value checkExpression(Context& context, const syntax::Expr& node) {
  if (context.shouldStop()) return failure(node.span);
  switch (node.kind) {
    case syntax::Expr::Kind::Path: return checkName(context, node);
    case syntax::Expr::Kind::Number: return checkNumber(context, {node.token.text, node.span});
    case syntax::Expr::Kind::Call: return checkCall(context, node);
    case syntax::Expr::Kind::Index: return checkIndex(context, node);
    case syntax::Expr::Kind::Cast: return checkCast(context, node);
    case syntax::Expr::Kind::SizeOf: return checkSizeOf(context, node);
    case syntax::Expr::Kind::String:
      context.report(node.span, "a string can only be the format of 'printf' or the message of 'assert'");
      return failure(node.span);
    default: break;
  }
  std::vector<Value> operands = checkEach(context, node.operands);
  return combineOperands(context, node, operands);
}

Value checkCondition(Context& context, const syntax::Expr& node) {
  Value condition = checkExpression(context, node);
  if (condition.failed()) return condition;
  if (!condition.type().isScalar()) {
    context.error(node.span, "a condition must be a scalar, but this is '{}'{}", nameOf(condition.type()),
                  condition.type().isNumeric() ? "; use 'any' or 'all'" : "");
    return failure(node.span);
  }
  convert(context, condition, numbers(ir::Scalar::Bool));
  return condition;
}

Value checkInitialiser(Context& context, const syntax::Expr& node, const ir::Type& type) {
  std::vector<Value> items;
  collectItems(context, node, items);
  const bool isList = node.kind == syntax::Expr::Kind::Braces;
  if (isBuffer(type) && !isList && isBuffer(items[0].type()) && items[0].type().element() == type.element()) {
    return std::move(items[0]);
  }
  if (isList || (type.isArray() && type.length() == 0)) return flatten(context, items, type, node.span);
  coerce(context, items[0], type, "the initial value");
  return std::move(items[0]);
}

}  // namespace fragstep::hlsl
