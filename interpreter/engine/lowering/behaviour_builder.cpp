#include "interpreter/engine/lowering/behaviour_builder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "core/intrinsics/term.h"

namespace fragstep::lowering {
namespace {

constexpr float kUnsetFloat = 0.625f;
constexpr float kLastPlace = 0x1p-24f;  // Times a value, between a half and a whole of that value's ULP.

bool computesWithFloats(Primitive primitive) {
  using enum Primitive;
  constexpr std::array kOnBits{Negate, Abs, IntToFloat, UintToFloat, HalfToFloat};
  constexpr std::array kComparing{Less, LessEqual, Equal, NotEqual};
  return info(primitive).givesFloat ? std::ranges::count(kOnBits, primitive) == 0
                                    : std::ranges::count(kComparing, primitive) > 0;
}

std::optional<AlteredOp> eitherWayOf(Primitive primitive) {
  switch (primitive) {
    case Primitive::Add: return AlteredOp::Add;
    case Primitive::Subtract: return AlteredOp::Subtract;
    case Primitive::Multiply: return AlteredOp::Multiply;
    case Primitive::Divide: return AlteredOp::Divide;
    case Primitive::Sqrt: return AlteredOp::Sqrt;
    default: return std::nullopt;
  }
}

// How far a maths function's result may move. Each bound lies within Vulkan's precision table, and far within it for
// the trigonometric functions: the table's whole slack, as noise, would make most pictures unstable.
expansion::Term errorBoundOf(Primitive primitive, expansion::Term x, expansion::Term y, expansion::Term result) {
  using namespace expansion;
  const auto atMost = [](Term value, float most) { return emit(Primitive::Min, value, value.real(most)); };
  const Term size = absolute(result);
  const Term place = size * kLastPlace;
  switch (primitive) {
    case Primitive::Sin:
    case Primitive::Cos: {
      // The angle is first reduced to a turn, which rounds it. The result must not pass 1.
      const Term angle = absolute(x);
      const Term error = atMost(angle, 1) * 0x1p-21f + atMost(angle * kLastPlace, 0x1p-12f);
      return emit(Primitive::Min, error, 1 - size);
    }
    case Primitive::Tan: return place * 8 + atMost(absolute(x) * kLastPlace, 0x1p-12f) * (size * size + 1);
    case Primitive::Exp:
    case Primitive::Exp2: return place * (absolute(x) + 2);
    case Primitive::Pow: return place * (absolute(emit(Primitive::Log2, size)) + 2) & ~equal(y, y.real(1));
    case Primitive::Tanh: return emit(Primitive::Min, place * 2, 1 - size);
    case Primitive::Asin:
    case Primitive::Acos:
    case Primitive::Atan:
    case Primitive::Atan2: return place * 16;
    default: return place * 2;
  }
}

}  // namespace

void BehaviourBuilder::begin(bytecode::Op op) {
  using enum bytecode::Op;
  if (op != Push && op != Load && op != Shuffle && op != Subscript && op != Apply && op != Texture) products_.clear();
}

NodeId BehaviourBuilder::apply(Primitive primitive, std::span<const NodeId> given) {
  if (!behaviours_.any()) return values_.apply(primitive, given);
  if (primitive == Primitive::Add || primitive == Primitive::Subtract) {
    if (const NodeId sum = fused(primitive, given[0], given[1]); sum != kNone) return sum;
  }
  std::array<NodeId, 3> all{};
  const std::span operands(all.data(), given.size());
  std::ranges::transform(given, all.begin(), [&](NodeId operand) { return settled(operand); });
  if (!computesWithFloats(primitive)) return values_.apply(primitive, operands);

  for (NodeId& operand : operands) operand = flushed(operand);
  NodeId result = rounded(primitive, operands);
  if (info(primitive).givesFloat) result = flushed(result);
  if (behaviours_.nanKept && (primitive == Primitive::Min || primitive == Primitive::Max)) {
    for (const NodeId operand : operands)
      result = values_.select(values_.apply(Primitive::NotEqual, {operand, operand}), operand, result);
  }
  if (primitive != Primitive::Multiply || !behaviours_.fusedMultiplyAdd) return result;
  const NodeId copy =
      values_.append({.kind = NodeKind::Primitive,
                      .code = static_cast<std::uint8_t>(Primitive::Or),
                      .invariant = values_.optimisations().hoisting && values_.graph().nodes[result].invariant},
                     std::array{result, result});
  products_[copy] = {operands[0], operands[1], result};
  return copy;
}

// kNone if neither operand is a product that may fuse.
NodeId BehaviourBuilder::fused(Primitive primitive, NodeId first, NodeId second) {
  const bool takesFirst = products_.contains(first);
  if (!takesFirst && !products_.contains(second)) return kNone;
  Product product = products_.at(takesFirst ? first : second);
  NodeId addend = flushed(settled(takesFirst ? second : first));
  if (primitive == Primitive::Subtract) {
    NodeId& subtracted = takesFirst ? addend : product.left;
    subtracted = values_.apply(Primitive::Negate, {subtracted});
  }
  return flushed(values_.alter(AlteredOp::MultiplyAdd, {product.left, product.right, addend}));
}

NodeId BehaviourBuilder::rounded(Primitive primitive, std::span<const NodeId> operands) {
  if (!behaviours_.otherRounding) return values_.apply(primitive, operands);
  if (isMath(primitive)) return nudged(primitive, operands);
  const std::optional<AlteredOp> op = eitherWayOf(primitive);
  if (!op) return values_.apply(primitive, operands);
  if (operands.size() == 1) return values_.alter(*op, {operands[0], key()});
  return values_.alter(*op, {operands[0], operands[1], key()});
}

NodeId BehaviourBuilder::nudged(Primitive primitive, std::span<const NodeId> operands) {
  const NodeId usual = values_.apply(primitive, operands);
  const expansion::Term bound =
      errorBoundOf(primitive, {&values_, operands.front()}, {&values_, operands.back()}, {&values_, usual});
  return values_.alter(AlteredOp::Nudge, {usual, bound.id, key()});
}

NodeId BehaviourBuilder::flushed(NodeId value) {
  const Node& node = values_.graph().nodes[value];
  const bool isFlushed = node.kind == NodeKind::Altered && node.code == static_cast<std::uint8_t>(AlteredOp::Flush);
  return behaviours_.flushedDenormals && !isFlushed ? values_.alter(AlteredOp::Flush, {value}) : value;
}

NodeId BehaviourBuilder::settled(NodeId value) const {
  const auto product = products_.find(value);
  return product != products_.end() ? product->second.rounded : value;
}

NodeId BehaviourBuilder::key() {
  const ir::Word index = behaviours_.seed - 1;
  return values_.constant(((index / 2 + 1) * 0x85EBCA6BU) << 1 | index % 2);
}

// All ones are -1 to an int and true to a bool.
std::vector<NodeId> BehaviourBuilder::unsetValueOf(const ir::Variable& variable) {
  std::vector<NodeId> slots;
  if (!behaviours_.unsetNotZero || (variable.hidden && variable.storage != ir::Storage::Result)) return slots;
  for (const ir::Scalar scalar : ir::scalarsOf(variable.type))
    slots.push_back(values_.constant(scalar == ir::Scalar::Float ? std::bit_cast<ir::Word>(kUnsetFloat) : ir::kTrue));
  return slots;
}

}  // namespace fragstep::lowering
