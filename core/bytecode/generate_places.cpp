#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/bytecode/generator.h"
#include "core/ir/constant.h"

namespace fragstep::bytecode {
namespace {

using ExprKind = ir::Expr::Kind;

bool isSelection(const ir::Expr& expr) {
  return expr.kind == ExprKind::Field || expr.kind == ExprKind::Index || expr.kind == ExprKind::Swizzle;
}

// A constant index that is out of range stays dynamic, so that the engine clamps and reports it like any bad index.
std::optional<std::uint32_t> fixedIndex(const ir::Expr& element, const ir::Module& module) {
  const auto index = ir::evaluateConstant(element.operands[1], module);
  if (!index || index->front() >= element.operands[0].type.length()) return std::nullopt;
  return index->front();
}

std::vector<std::uint32_t> componentsOf(const Address& address) {
  if (!address.components.empty()) return address.components;
  std::vector<std::uint32_t> all(address.type.slots());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void narrow(Address& address, std::uint32_t first, const ir::Type& type) {
  if (address.components.empty()) {
    address.offset += first;
  } else {
    address.components = {address.components.begin() + first, address.components.begin() + first + type.slots()};
  }
  address.type = type;
}

// Applies a field, a swizzle or a fixed index. False for an index that is only known at run time.
bool selectFixed(Address& address, const ir::Expr& selection, const ir::Module& module) {
  if (selection.kind == ExprKind::Field) {
    narrow(address, address.type.fieldOffset(selection.id), selection.type);
  } else if (selection.kind == ExprKind::Index) {
    const auto index = fixedIndex(selection, module);
    if (!index) return false;
    narrow(address, *index * selection.type.slots(), selection.type);
  } else {
    std::vector<std::uint32_t> picked = selection.words;
    if (!address.components.empty()) {
      for (std::uint32_t& component : picked) component = address.components[component];
    }
    address.components = std::move(picked);
    address.type = selection.type;
  }
  return true;
}

}  // namespace

Generator::Place Generator::wholeOf(ir::VariableId variable, Span span) const {
  const ir::Variable& root = program_.variables[variable];
  return {.address = {.variable = variable, .type = root.type}, .relaxed = root.relaxed, .span = span};
}

Generator::Place Generator::resolve(const ir::Expr& expr) {
  if (expr.kind == ExprKind::Variable) return wholeOf(expr.id, expr.span);
  if (!isSelection(expr)) {
    push(expr);
    return spillTop(expr.type, expr.span);
  }
  Place place = resolve(expr.operands[0]);
  if (!selectFixed(place.address, expr, module_)) selectElement(place, expr);
  place.relaxed = expr.relaxed;
  place.span = expr.span;
  return place;
}

Generator::Place Generator::resolveAndPin(const ir::Expr& expr) {
  Place place = resolve(expr);
  if (place.address.isDynamic()) place.pinned = spillTop(ir::Type::scalar(ir::Scalar::Int), expr.span).address.variable;
  return place;
}

Generator::Place Generator::spillTop(const ir::Type& type, Span span) {
  Place temporary = wholeOf(addTemporary(type), span);
  access(Op::Store, temporary);
  return temporary;
}

void Generator::selectElement(Place& place, const ir::Expr& element) {
  const std::uint32_t stride = element.type.slots();
  if (!place.address.components.empty() && stride > 1) {
    // The columns of a resized matrix are not evenly spaced, so the matrix is copied first.
    access(Op::Load, place);
    place = spillTop(place.address.type, place.span);
  }
  Address& address = place.address;
  const ir::Expr& index = element.operands[1];
  const Subscript subscript{.length = address.type.length(),
                            .stride = stride,
                            .offsets = std::exchange(address.components, {}),
                            .isUnsigned = index.type.shape().scalar == ir::Scalar::Uint};
  push(index);
  emitWith(Op::Subscript, element.span, program_.subscripts, subscript);
  if (address.isDynamic()) {
    const ir::Type integer = ir::Type::scalar(ir::Scalar::Int);
    emitWith(Op::Apply, element.span, program_.signatures, Signature{Intrinsic::Add, {integer, integer}, integer});
  }
  address.dynamicStep = std::gcd(address.dynamicStep, stride);
  address.dynamicReach +=
      subscript.offsets.empty() ? (subscript.length - 1) * stride : std::ranges::max(subscript.offsets);
  address.type = element.type;
}

Instruction& Generator::access(Op op, const Place& place) {
  if (place.pinned != ir::kNone) access(Op::Load, wholeOf(place.pinned, place.span));
  Address address = place.address;
  address.components = componentsOf(address);
  Instruction& instruction = emitWith(op, place.span, program_.addresses, std::move(address));
  instruction.relaxed = place.relaxed && op != Op::TraceVar;
  return instruction;
}

void Generator::storeAndTrace(const Place& place) {
  access(Op::Store, place);
  if (!program_.variables[place.address.variable].hidden) access(Op::TraceVar, place);
}

void Generator::traceVariable(ir::VariableId variable, bool unset) {
  const ir::Variable& shown = program_.variables[variable];
  if (!shown.hidden) access(Op::TraceVar, wholeOf(variable, shown.span)).unset = unset;
}

void Generator::pushPart(const ir::Expr& expr) {
  std::vector<const ir::Expr*> selections;
  const ir::Expr* root = &expr;
  for (; isSelection(*root); root = &root->operands.front()) selections.push_back(root);

  // A fixed part of a computed value needs no temporary.
  Address part{.type = root->type};
  const auto isFixed = [&](const ir::Expr* selection) { return selectFixed(part, *selection, module_); };
  if (root->kind == ExprKind::Variable || !std::all_of(selections.rbegin(), selections.rend(), isFixed)) {
    access(Op::Load, resolve(expr));
    return;
  }
  push(*root);
  std::vector<std::uint32_t> picks = componentsOf(part);
  for (std::uint32_t& pick : picks) pick += part.offset;
  shuffle(root->type.slots(), std::move(picks), expr.span);
}

}  // namespace fragstep::bytecode
