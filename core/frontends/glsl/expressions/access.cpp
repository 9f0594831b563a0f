#include <algorithm>
#include <utility>

#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"
#include "core/support/limits.h"

namespace fragstep::check {

namespace {

Value swizzle(Context& context, Value base, const syntax::Expr& node) {
  if (base.type().isScalar() && !context.require(Feature::ScalarSwizzles, node.token.span)) return failure(node.span);
  const glsl::DialectRules& rules = context.dialect.rules;
  std::optional<std::vector<ir::Word>> components =
      readSwizzle(context, node.token, base.type().slots(), context.nameOf(base.type()),
                  {rules.rectangleSwizzles ? 4U : 3U, rules.constantSwizzles});
  if (!components) return failure(node.span);
  const std::uint32_t size = base.type().slots();
  const ir::Scalar scalar = base.scalar();
  const ir::Type type = ir::Type::vector(scalar, static_cast<int>(components->size()));
  const bool relaxed = base.expr.relaxed;
  if (std::ranges::max(*components) >= size) {
    base.expr = ir::makeExpr(ir::Expr::Kind::Construct, ir::Type::array(ir::Type::scalar(scalar), size + 2),
                             ir::operandsOf(std::move(base.expr), ir::makeConversion(ir::makeInt(0), scalar),
                                            ir::makeConversion(ir::makeInt(1), scalar)),
                             node.span);
    base.place = false;
  }
  base.expr = ir::makeSwizzle(std::move(base.expr), std::move(*components), node.span);
  base.expr.type = type;
  base.expr.relaxed = relaxed;
  return base;
}

Value selectField(Context& context, Value base, const syntax::Expr& node) {
  const std::optional<std::uint32_t> field = context.findField(base.type(), node.token);
  if (!field) return failure(node.span);
  base.expr = ir::makeField(std::move(base.expr), *field, node.span);
  base.precision = precisionOf(base.type(), base.expr.relaxed);
  return base;
}

Value selectMember(Context& context, Value base, const syntax::Expr& node) {
  noteMember(context, node, base.type());
  if (base.type().isStruct()) return selectField(context, std::move(base), node);
  if (base.type().isScalar() || base.type().isVector()) return swizzle(context, std::move(base), node);
  if (!base.failed()) {
    context.error(node.token.span, "'{}' has no member '{}'", context.nameOf(base.type()), node.token.text);
  }
  return failure(node.span);
}

// A watch may name an SkSL child's uniform by its whole path, such as `child.gain`.
const Symbol* findDottedName(const Context& context, const syntax::Expr& node) {
  std::string path(node.token.text);
  for (const syntax::Expr* part = &node; part->kind == syntax::Expr::Kind::Member;) {
    part = part->operands[0];
    path.insert(0, ".").insert(0, part->token.text);
  }
  const Symbol* symbol = context.scopes.find(path);
  return symbol != nullptr && symbol->kind == Symbol::Kind::Variable ? symbol : nullptr;
}

bool checkConstantIndex(Context& context, const Value& base, std::int64_t index, Span span) {
  const ir::Type& type = base.type();
  const auto implicit = type.length() == 0 ? context.implicitArrays.find(base.expr.id) : context.implicitArrays.end();
  std::uint32_t length = type.length();
  if (implicit != context.implicitArrays.end()) {
    length = implicit->second.maximum != 0 ? implicit->second.maximum : limits::kTypeSlots / type.element().slots();
  }
  if (index < 0 || index >= length) {
    context.error(span, "index {} is outside '{}', whose last index is {}", index, context.nameOf(type), length - 1);
    return false;
  }
  if (implicit != context.implicitArrays.end()) {
    implicit->second.needed = std::max(implicit->second.needed, static_cast<std::uint32_t>(index) + 1);
  }
  return true;
}

Value applyIndex(Context& context, Value& base, Value& index, Span span) {
  if (base.failed() || index.failed()) return failure(span);
  if (!base.type().isArray() && !base.type().isVector() && !base.type().isMatrix()) {
    context.error(base.span(), "'{}' cannot be indexed", context.nameOf(base.type()));
    return failure(span);
  }
  if (!index.type().isScalar() || !isInteger(index.type())) {
    context.error(index.span(), "an index must be an integer, but this is '{}'", context.nameOf(index.type()));
    return failure(span);
  }
  if (const std::optional<std::int64_t> number = constantInteger(context, index)) {
    if (!checkConstantIndex(context, base, *number, index.span())) return failure(span);
  } else {
    requireSize(context, base);
    if (base.failed()) return failure(span);
    if (context.dialect.strictEs2) checkEs2Index(context, index.expr);
  }
  Value element{.expr = ir::makeIndex(std::move(base.expr), std::move(index.expr), span),
                .constant = base.constant && index.constant,
                .place = base.place};
  element.precision = precisionOf(element.type(), false) == Precision::None ? Precision::None : base.precision;
  return element;
}

}  // namespace

Value checkMember(Context& context, const syntax::Expr& node) {
  if (context.isWatch()) {
    if (const Symbol* symbol = findDottedName(context, node)) return valueOfVariable(context, symbol->id, node.span);
  }
  return selectMember(context, checkExpression(context, *node.operands[0]), node);
}

Value checkIndex(Context& context, const syntax::Expr& node) {
  if (node.operands.size() < 2) {
    context.error(node.span, "an index is missing between '[' and ']'");
    return failure(node.span);
  }
  const syntax::Expr& baseNode = *node.operands[0];
  Value base =
      baseNode.kind == syntax::Expr::Kind::Word ? checkWord(context, baseNode) : checkExpression(context, baseNode);
  Value index = checkExpression(context, *node.operands[1]);
  return applyIndex(context, base, index, node.span);
}

Value checkLength(Context& context, const syntax::Expr& call) {
  const syntax::Expr& method = *call.operands[0];
  Value base = checkExpression(context, *method.operands[0]);
  if (base.failed()) return failure(call.span);
  const ir::Type type = base.type();
  if (method.token.text != "length" || (!type.isArray() && !type.isVector() && !type.isMatrix())) {
    context.error(method.token.span, "'{}' has no method '{}'", context.nameOf(type), method.token.text);
    return failure(call.span);
  }
  if (call.operands.size() > 1) {
    context.error(call.operands[1]->span, "'.length()' takes no arguments");
    return failure(call.span);
  }
  const Feature feature = type.isArray() ? Feature::ArrayValues : Feature::VectorLength;
  if (!context.require(feature, method.token.span)) return failure(call.span);
  ir::Expr length = ir::makeInt(static_cast<int>(type.length()), call.span);
  if (!hasEffects(base.expr)) return {.expr = std::move(length), .constant = true};
  const ir::Type result = length.type;
  return {.expr = ir::makeExpr(ir::Expr::Kind::Sequence, result,
                               ir::operandsOf(std::move(base.expr), std::move(length)), call.span)};
}

}  // namespace fragstep::check
