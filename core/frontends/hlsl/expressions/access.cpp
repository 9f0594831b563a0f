// Fields, swizzles and indices.

#include <optional>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/symbols/listing.h"
#include "core/support/text.h"

namespace fragstep::hlsl {
namespace {

// `_m01_m10` counts from 0 and `_12_21` from 1.
std::optional<std::vector<ir::Word>> readMatrixSwizzle(Context& context, const syntax::Name& name,
                                                       const Numeric& matrix) {
  std::string_view rest = name.text;
  const bool fromZero = rest.starts_with("_m");
  std::vector<ir::Word> slots;
  while (slots.size() < 4 && dropPrefix(rest, fromZero ? "_m" : "_") && rest.size() >= 2) {
    const int row = rest[0] - (fromZero ? '0' : '1');
    const int column = rest[1] - (fromZero ? '0' : '1');
    if (row < 0 || row >= matrix.rows || column < 0 || column >= matrix.columns) break;
    slots.push_back(static_cast<ir::Word>(row * matrix.columns + column));
    rest.remove_prefix(2);
    if (rest.empty()) return slots;
  }
  context.error(name.span,
                "'{}' is not a swizzle of '{}', which takes up to four of '_m00' to '_m{}{}', or of '_11' to '_{}{}'",
                name.text, nameOf(matrix.type()), matrix.rows - 1, matrix.columns - 1, matrix.rows, matrix.columns);
  return std::nullopt;
}

Value partOf(const Value& base, ir::Expr part) {
  return {.expr = std::move(part),
          .constant = base.constant,
          .place = base.place,
          .literal = base.literal,
          .effects = base.effects};
}

Value selectElement(Context& context, Value base, Value index, Span span) {
  const ir::Type type = base.type();
  const Numeric numeric = base.numeric();
  const std::int64_t length = type.isArray()       ? std::int64_t{type.length()}
                              : numeric.isMatrix() ? numeric.rows
                                                   : numeric.columns;
  const ir::Type element = type.isArray()
                               ? type.element()
                               : (numeric.isMatrix() ? numeric.vector(numeric.columns) : numeric.single()).type();
  const std::optional<std::int64_t> fixed = constantInteger(context, index);
  if (fixed && (*fixed < 0 || *fixed >= length)) {
    context.error(index.span(), "the index {} is outside '{}'", *fixed, nameOf(type));
    return failure(span);
  }
  const bool constant = base.constant && index.constant;
  const bool effects = base.effects || index.effects;
  // A cast's rows are scattered, so the bytecode copies them before it indexes them.
  const bool isCopied = !fixed && base.expr.kind == ir::Expr::Kind::Swizzle && element.slots() > 1;
  const bool isWhole = !type.isArray() && length == 1;
  const bool place = base.place && !isCopied && !(isWhole && index.effects);
  ir::Expr expr = std::move(base.expr);
  if (!isWhole) {
    expr = ir::makeIndex(std::move(expr), std::move(index.expr), span);
  } else if (index.effects) {
    expr = Maker{span}.sequence(ir::operandsOf(std::move(index.expr)), std::move(expr));
  }
  expr.type = element;
  expr.span = span;
  return {.expr = std::move(expr), .constant = constant, .place = place, .effects = effects};
}

Value applyIndex(Context& context, Value base, Value index, Span span) {
  if (base.failed() || index.failed()) return failure(span);
  if (base.type().isOpaque()) return indexTexture(context, std::move(base), std::move(index), std::nullopt, span);
  if ((!base.type().isArray() && !base.type().isNumeric()) || isByteBuffer(base.type())) {
    context.error(span, "'{}' cannot be indexed", nameOf(base.type()));
    return failure(span);
  }
  if (!index.type().isScalar()) {
    context.error(index.span(), "an index must be a scalar, but this is '{}'", nameOf(index.type()));
    return failure(span);
  }
  if (isBuffer(base.type())) return indexBuffer(context, std::move(base), std::move(index), span);
  if (!index.numeric().isInteger()) convertScalars(context, index, ir::Scalar::Int);
  return selectElement(context, std::move(base), std::move(index), span);
}

// `texture.mips[level][texel]` and `texture.sample[index][texel]`, unless a struct has such a member.
Value checkIndexOfLevel(Context& context, const syntax::Expr& node, const syntax::Expr& member) {
  const syntax::Expr& inner = *node.operands[0];
  Value owner = checkExpression(context, *member.operands[0]);
  Value first = checkExpression(context, *inner.operands[1]);
  Value second = checkExpression(context, *node.operands[1]);
  if (owner.type().isOpaque() && !first.failed() && !second.failed()) {
    return indexTexture(context, std::move(owner), std::move(second), std::move(first), node.span);
  }
  Value row = applyIndex(context, checkMember(context, member, std::move(owner)), std::move(first), inner.span);
  return applyIndex(context, std::move(row), std::move(second), node.span);
}

}  // namespace

Value selectField(Value base, std::uint32_t field, Span span) {
  ir::Expr part = ir::makeField(std::move(base.expr), field, span);
  return partOf(base, std::move(part));
}

Value checkMember(Context& context, const syntax::Expr& node, Value base) {
  const syntax::Name& name = node.path->name;
  const ir::Type type = base.type();
  notes::member(context, name, type, [&] { return listMembers(context, type); });
  if (base.failed()) return failure(node.span);
  if (type.isStruct()) {
    const std::optional<std::uint32_t> field = context.findField(type, name);
    return field ? selectField(std::move(base), *field, node.span) : failure(node.span);
  }
  if (type.isArray() && !isBuffer(type) && name.text == "Length") {
    return {.expr = ir::makeConstant(numbers(ir::Scalar::Uint), {type.length()}, node.span), .constant = true};
  }
  if (!type.isNumeric()) {
    context.error(name.span, "'{}' has no member '{}'", nameOf(type), name.text);
    return failure(node.span);
  }
  const Numeric numeric = base.numeric();
  std::optional<std::vector<ir::Word>> slots = numeric.isMatrix()
                                                   ? readMatrixSwizzle(context, name, numeric)
                                                   : readSwizzle(context, name, type.slots(), nameOf(type));
  if (!slots) return failure(node.span);
  const ir::Type result = numeric.singleOrVector(static_cast<int>(slots->size())).type();
  ir::Expr part = Maker{node.span}.pick(std::move(base.expr), std::move(*slots), result);
  return partOf(base, std::move(part));
}

Value checkIndex(Context& context, const syntax::Expr& node) {
  const syntax::Expr& inner = *node.operands[0];
  if (inner.kind == syntax::Expr::Kind::Index && inner.operands[0]->kind == syntax::Expr::Kind::Member) {
    const std::string_view name = inner.operands[0]->path->name.text;
    if (name == "mips" || name == "sample") return checkIndexOfLevel(context, node, *inner.operands[0]);
  }
  std::vector<Value> operands = checkEach(context, node.operands);
  return applyIndex(context, std::move(operands[0]), std::move(operands[1]), node.span);
}

}  // namespace fragstep::hlsl
