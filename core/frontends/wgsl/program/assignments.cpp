#include "core/frontends/wgsl/program/assignments.h"

#include <utility>

#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/expressions/pointers.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

std::string explainNotAssignable(const Context& context, const Expr& target, const Value& value) {
  if (value.type.pointer) return "a pointer cannot be changed; write '*' before it to store in what it points to";
  const Expr* root = &target;
  while (root->kind == Expr::Kind::Member || root->kind == Expr::Kind::Index || root->kind == Expr::Kind::Brackets)
    root = root->operands[0];
  const Symbol* symbol = root->kind == Expr::Kind::Name ? context.scopes.find(root->token.text) : nullptr;
  if (symbol != nullptr && !symbol->value.reference && !symbol->value.type.pointer) {
    if (symbol->kind == SymbolKind::Parameter)
      return fmt::format("the parameter '{}' cannot be changed; copy it into a 'var'", root->token.text);
    if (!symbol->value.type.isHandle())
      return fmt::format("'{}' is declared with '{}', so it cannot be changed; use 'var'", root->token.text,
                         symbol->keyword);
  }
  return "this cannot be assigned to";
}

bool namesAComponentTwice(const ir::Expr& place) {
  if (place.kind == ir::Expr::Kind::Swizzle && repeatsComponent(place.words)) return true;
  return !place.operands.empty() && namesAComponentTwice(place.operands[0]);
}

Value checkTarget(Context& context, const Expr& node) {
  Value target = checkExpression(context, node);
  if (target.failed()) return target;
  if (!target.reference) {
    context.report(node.span, explainNotAssignable(context, node, target));
  } else if (target.reference->access == Access::Read) {
    context.error(node.span, "this is in a read-only '{}' buffer, so it cannot be changed",
                  spell(target.reference->space));
  } else if (namesAComponentTwice(target.expr)) {
    context.error(node.span, "a swizzle that repeats a component cannot be assigned to");
  } else if (target.reference->space == Space::Storage) {
    context.refuse(node.span, "writable storage buffers are not supported: they can be read, but not written");
  } else {
    context.noteAccess(ir::rootOf(target.expr).id, {.written = true});
    return target;
  }
  return failure(node.span);
}

std::vector<ir::Expr> checkPhonyAssignment(Context& context, const Expr& node) {
  Value value = checkValue(context, node);
  if (value.failed() || value.isConstant() || (value.type.pointer && !hasEffects(value.expr))) return {};
  return ir::operandsOf(std::move(value.expr));
}

// `+=` and its like, `++` and `--`.
void addUpdate(Context& context, const Stmt& node, Value target, Value operand, Prelude& steps) {
  std::string_view operation = node.operation.text;
  operation.remove_suffix(1);
  if (node.value == nullptr && !target.type.isIntegerScalar()) {
    return context.error(node.span, "'{}' needs an 'i32' or 'u32', but this is '{}'", node.operation.text,
                         target.type.name());
  }
  // An Update reads its target after an operand that has effects, but WGSL reads the target first.
  const bool readsFirst = hasEffects(operand.expr);
  if (readsFirst) steps.keepIndices(target.expr);
  Value result = applyOperator(context, operation, load(context, target), std::move(operand), node.span);
  result = coerce(context, std::move(result), target.type, fmt::format("the result of '{}'", node.operation.text));
  if (result.failed()) return;
  if (readsFirst) return steps.add(ir::makeAssign(std::move(target.expr), std::move(result.expr), node.span));
  result.expr.kind = ir::Expr::Kind::Update;
  steps.add(std::move(result.expr));
}

}  // namespace

std::vector<ir::Expr> checkAssignment(Context& context, const Stmt& node) {
  if (node.target == nullptr) return checkPhonyAssignment(context, *node.value);
  Value target = checkTarget(context, *node.target);
  Value value = node.value != nullptr ? checkValue(context, *node.value)
                                      : integersValue(Component::AbstractInt, {1}, node.operation.span);
  if (target.failed() || value.failed()) return {};
  const ir::VariableId root = ir::rootOf(target.expr).id;
  Prelude steps(context);
  if (node.operation.text == "=") {
    ir::Expr stored = lower(context, coerce(context, std::move(value), target.type, "the value assigned"));
    steps.add(ir::makeAssign(std::move(target.expr), std::move(stored), node.span));
  } else {
    addUpdate(context, node, std::move(target), std::move(value), steps);
  }
  for (ir::Expr& refresh : refreshPointers(context, {&root, 1}, false, node.span)) steps.add(std::move(refresh));
  return std::move(steps).steps();
}

}  // namespace fragstep::wgsl
