#include <algorithm>
#include <bit>

#include "core/intrinsics/evaluate.h"
#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {
namespace {

constexpr ir::Word kOneBits = std::bit_cast<ir::Word>(1.0f);

// True for 2^n where 2^-n is a normal float too, so that multiplying by 2^-n equals dividing by 2^n.
bool hasExactReciprocal(ir::Word bits) {
  const ir::Word exponent = (bits >> 23) & 0xFF;
  return (bits & 0x7FFFFF) == 0 && exponent >= 1 && exponent <= 253;
}

// x + 0.0 and x * 0.0 stay: they change -0, infinities and NaN.
std::optional<NodeId> foldWithConstant(Primitive primitive, NodeId x, ir::Word bits, ValueBuilder& builder) {
  using enum Primitive;
  const auto when = [](bool holds, NodeId result) { return holds ? std::optional(result) : std::nullopt; };
  switch (primitive) {
    case Multiply: return when(bits == kOneBits, x);
    case Divide:
      if (!hasExactReciprocal(bits)) return std::nullopt;
      return builder.apply(Multiply, {x, builder.constant(std::bit_cast<ir::Word>(1 / std::bit_cast<float>(bits)))});
    case Subtract:
    case AddInt:
    case SubtractInt:
    case ShiftLeft:
    case ShiftRightInt:
    case ShiftRightUint: return when(bits == 0, x);
    case MultiplyInt: return bits == 0 ? builder.constant(0) : when(bits == 1, x);
    case DivideUint:
      if (!std::has_single_bit(bits)) return std::nullopt;
      return builder.apply(ShiftRightUint, {x, builder.constant(static_cast<ir::Word>(std::countr_zero(bits)))});
    case RemainderUint:
      if (!std::has_single_bit(bits)) return std::nullopt;
      return builder.apply(And, {x, builder.constant(bits - 1)});
    case And: return bits == 0 ? builder.constant(0) : when(bits == ir::kTrue, x);
    case Or: return bits == ir::kTrue ? builder.constant(ir::kTrue) : when(bits == 0, x);
    case Xor: {
      const Graph& graph = builder.graph();
      if (graph.nodes[x].is(Xor) && builder.bitsOf(graph.operand(x, 1)) == bits) return graph.operand(x, 0);
      return when(bits == 0, x);
    }
    default: return std::nullopt;
  }
}

// Moves a negation to where it is free: into a subtraction, or onto an invariant factor.
std::optional<NodeId> foldNegation(Primitive primitive, std::span<const NodeId> operands, ValueBuilder& builder) {
  using enum Primitive;
  const Graph& graph = builder.graph();
  const NodeId a = operands.front();
  const NodeId b = operands.back();
  const auto isNegated = [&](NodeId id) {
    return graph.nodes[id].is(Negate) && !graph.nodes[graph.operand(id, 0)].invariant;
  };
  const auto negated = [&](NodeId id) { return builder.apply(Negate, {id}); };
  const auto isFreeToNegate = [&](NodeId id) { return isNegated(id) || graph.nodes[id].invariant; };
  if (!isNegated(a) && !isNegated(b)) return std::nullopt;
  if (primitive == Negate) return graph.operand(a, 0);
  if (primitive == Abs) return builder.apply(Abs, {graph.operand(a, 0)});
  if (primitive == Add)
    return isNegated(b) ? builder.apply(Subtract, {a, negated(b)}) : builder.apply(Subtract, {b, negated(a)});
  if (primitive == Subtract && isNegated(b)) return builder.apply(Add, {a, negated(b)});
  if (!isFreeToNegate(a) || !isFreeToNegate(b)) return std::nullopt;
  if (primitive == Multiply || primitive == Divide) return builder.apply(primitive, {negated(a), negated(b)});
  if (primitive == Subtract || primitive == Less || primitive == LessEqual)
    return builder.apply(primitive, {negated(b), negated(a)});
  return std::nullopt;
}

std::optional<NodeId> foldSelect(NodeId condition, NodeId ifTrue, NodeId ifFalse, ValueBuilder& builder) {
  if (const auto known = builder.bitsOf(condition)) return *known != 0 ? ifTrue : ifFalse;
  if (ifTrue == ifFalse) return ifTrue;
  if (builder.bitsOf(ifFalse) == 0) return builder.apply(Primitive::And, {condition, ifTrue});
  if (builder.bitsOf(ifTrue) == ir::kTrue) return builder.apply(Primitive::Or, {condition, ifFalse});
  const Graph& graph = builder.graph();
  if (graph.nodes[condition].is(Primitive::Xor) && builder.bitsOf(graph.operand(condition, 1)) == ir::kTrue) {
    return builder.select(graph.operand(condition, 0), ifFalse, ifTrue);
  }
  return std::nullopt;
}

}  // namespace

bool commutes(Primitive primitive) {
  using enum Primitive;
  constexpr std::array kCommuting{Add,    Multiply, Equal,   NotEqual, AddInt, MultiplyInt, MinInt,
                                  MaxInt, MinUint,  MaxUint, EqualInt, And,    Or,          Xor};
  return std::ranges::find(kCommuting, primitive) != kCommuting.end();
}

std::optional<NodeId> fold(Primitive primitive, std::span<const NodeId> operands, ValueBuilder& builder) {
  std::array<ir::Word, 3> words{};
  std::size_t known = 0;
  for (; known < operands.size() && builder.bitsOf(operands[known]); ++known)
    words[known] = *builder.bitsOf(operands[known]);
  if (known == operands.size()) return builder.constant(evaluate(primitive, std::span(words).first(known)));

  if (primitive == Primitive::Select) return foldSelect(operands[0], operands[1], operands[2], builder);
  if (const auto moved = foldNegation(primitive, operands, builder)) return moved;
  if (operands.size() != 2) return std::nullopt;
  if (const auto bits = builder.bitsOf(operands[1])) return foldWithConstant(primitive, operands[0], *bits, builder);
  if (known == 1 && commutes(primitive)) return foldWithConstant(primitive, operands[1], words[0], builder);
  return std::nullopt;
}

}  // namespace fragstep::lowering
