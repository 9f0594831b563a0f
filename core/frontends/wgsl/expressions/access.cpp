// Members, elements, addresses and what pointers lead to.

#include <algorithm>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

// `p.x` and `p[i]` need no `*`.
Value checkBase(Context& context, const Expr& node) {
  Value base = checkExpression(context, node);
  return base.type.pointer ? dereference(context, std::move(base), node.span) : std::move(base);
}

Value partOfConstant(const Value& whole, const Type& type, std::size_t firstSlot, Span span) {
  return {type, span, Phase::Const, whole.constant.part(firstSlot, type.stored.slots())};
}

Value selected(const Value& base, ir::Expr selection, Phase phase) {
  Value part = runtimeValue(std::move(selection), phase);
  part.reference = base.reference;
  part.isVectorComponent = base.type.isVector();
  return part;
}

Value checkField(Context& context, Value base, const Expr& node) {
  const std::optional<std::uint32_t> field = context.findField(base.type.stored, node.token);
  if (!field) return failure(node.span);
  if (base.isConstant())
    return partOfConstant(base, base.type.field(*field), base.type.stored.fieldOffset(*field), node.span);
  return selected(base, ir::makeField(std::move(base.expr), *field, node.span), base.phase);
}

Value checkSwizzle(Context& context, Value base, const Expr& node) {
  auto components = readSwizzle(context, node.token, base.type.stored.slots(), base.type.name());
  if (!components) return failure(node.span);
  if (!base.reference) return pick(context, std::move(base), std::move(*components), node.span);
  return selected(base, ir::makeSwizzle(std::move(base.expr), std::move(*components), node.span), base.phase);
}

// Older versions of wgpu took `m.x` for `m[0]`.
Value checkColumnByLetter(Context& context, Value base, const Expr& node, std::size_t column) {
  context.diagnostics.warning(node.token.span,
                              fmt::format("browsers refuse '.{}' on a matrix; write '[{}]'", node.token.text, column));
  const Type type = base.type.element();
  if (base.isConstant()) return partOfConstant(base, type, column * type.stored.slots(), node.span);
  return selected(base, ir::makeIndex(std::move(base.expr), ir::makeInt(static_cast<int>(column)), node.span),
                  base.phase);
}

// The struct as it was declared, where `type` may be a buffer's copy of it.
const ir::Type& declaredType(const Context& context, const ir::Type& type) {
  const NameMap<Structure>& structures = context.declarations.structures;
  const auto found = type.isStruct() && isRuntimeSized(type) ? structures.find(type.name()) : structures.end();
  return found == structures.end() ? type : found->second.type;
}

}  // namespace

Value checkMember(Context& context, const Expr& node) {
  Value base = checkBase(context, *node.operands[0]);
  notes::member(context, node.token, declaredType(context, base.type.stored), [&] { return listMembers(base.type); });
  if (base.type.isStruct()) return checkField(context, std::move(base), node);
  if (base.type.isVector()) return checkSwizzle(context, std::move(base), node);
  const std::size_t column = std::string_view("xyzw").find(node.token.text);
  if (base.type.isMatrix() && node.token.text.size() == 1 && column < base.type.stored.length())
    return checkColumnByLetter(context, std::move(base), node, column);
  if (!base.failed()) context.error(node.token.span, "'{}' has no member '{}'", base.type.name(), node.token.text);
  return failure(node.span);
}

Value checkIndex(Context& context, const Expr& node) {
  Value base = checkBase(context, *node.operands[0]);
  Value index = checkValue(context, *node.operands[1]);
  if (base.failed() || index.failed()) return failure(node.span);
  if (!base.type.isArray() && !base.type.isMatrix() && !base.type.isVector()) {
    context.error(node.span, "'{}' cannot be indexed", base.type.name());
    return failure(node.span);
  }
  if (!index.type.isIntegerScalar()) {
    context.error(index.span, "an index must be 'i32' or 'u32', but this is '{}'", index.type.name());
    return failure(node.span);
  }
  if (index.isConstant()) {
    const bool isOpen = isRuntimeSized(base.type.stored);
    if (index.integer() < 0 || (!isOpen && index.integer() >= base.type.stored.length())) {
      if (context.reportUnlessSkipped(index.span,
                                      fmt::format("index {} is outside '{}'", index.integer(), base.type.name()))) {
        return failure(node.span);
      }
      index = integersValue(Component::I32, {0}, index.span);
    }
    if (base.isConstant()) {
      const Type element = base.type.element();
      return partOfConstant(base, element, static_cast<std::size_t>(index.integer()) * element.stored.slots(),
                            node.span);
    }
  }
  const Phase phase = std::max(base.phase, index.phase);
  const Value whole{.type = base.type, .reference = base.reference};
  ir::Expr indexed = lower(context, std::move(base));
  if (indexed.type.isError()) return failure(node.span);
  return selected(whole, ir::makeIndex(std::move(indexed), lower(context, std::move(index)), node.span), phase);
}

Value takeAddress(Context& context, Value operand, Span span) {
  if (operand.failed()) return operand;
  if (!operand.reference || operand.isVectorComponent) {
    context.error(span, "'&' needs a 'var' or a part of one{}",
                  operand.reference ? ", and not a vector's component" : "");
    return failure(span);
  }
  operand.type.pointer = std::exchange(operand.reference, std::nullopt);
  operand.span = span;
  return operand;
}

Value dereference(Context& context, Value operand, Span span) {
  if (operand.failed()) return operand;
  if (operand.type.pointer) {
    operand.reference = std::exchange(operand.type.pointer, std::nullopt);
  } else if (!context.isWatch() || context.module.declarations != nullptr) {
    // A trace file does not say which of its variables are pointers, so there `*` is taken on trust.
    context.error(span, "'*' needs a pointer, but this is '{}'", operand.type.name());
    return failure(span);
  }
  operand.span = span;
  widenSpan(operand.expr, span);
  return operand;
}

}  // namespace fragstep::wgsl
