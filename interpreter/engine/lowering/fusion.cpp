#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "interpreter/engine/kernels/fused_ops.h"
#include "interpreter/engine/lowering/passes.h"
#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {
namespace {

// In twentieths of a cycle for each vector. A kernel waits on its loads, its one store or its arithmetic.
constexpr int kernelCost(int slots, int steps) { return 10 + std::max({20, 11 * slots, 8 * steps}); }

constexpr auto kPatternCosts = [] {
  std::array<int, kFusedOps.size()> costs{};
  for (std::size_t code = 0; code < costs.size(); ++code) {
    const std::string_view pattern = kFusedOps[code];
    const int slots = static_cast<int>(operandCountOf(pattern)) - std::popcount(scalarOperandsOf(pattern));
    costs[code] = kernelCost(slots, static_cast<int>(std::ranges::count_if(pattern, subtreesOfSymbol)));
  }
  return costs;
}();

// Covers each tree of operations with the cheapest set of kernels: costs go up from the leaves, and then
// the choices are applied from the roots.
class Fuser {
 public:
  explicit Fuser(Graph& graph) : graph_(graph), uses_(graph.size()), choices_(graph.size()) {
    for (NodeId id = 0; id < graph.size(); ++id) {
      for (const NodeId operand : graph.operands(id).subspan(isSquare(id) ? 1 : 0)) ++uses_[operand];
    }
    for (std::size_t code = 0; code < kFusedOps.size(); ++code) {
      patternsByRoot_[static_cast<std::size_t>(*primitiveOfSymbol(kFusedOps[code][0]))].push_back(code);
    }
  }

  void run() {
    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (graph_.nodes[id].kind == NodeKind::Branch) absorbCondition(id);
    }
    pairSinesWithCosines();

    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (graph_.nodes[id].kind == NodeKind::Primitive && graph_.nodes[id].varying) choose(id);
    }
    for (NodeId id = graph_.size(); id-- > 0;) {
      if (graph_.nodes[id].kind == NodeKind::Primitive && choices_[id].pattern != kNone) fuse(id);
    }
  }

 private:
  struct Choice {
    int cost = 0;  // Includes the operations whose results only this node uses.
    std::uint32_t pattern = kNone;
  };
  struct Match {
    std::array<NodeId, kMostOperands> operands{};
    std::size_t operandCount = 0;
    std::array<NodeId, 16> steps{};  // The root first.
    std::size_t stepCount = 0;
  };

  bool isSquare(NodeId id) const {
    return graph_.nodes[id].is(Primitive::Multiply) && graph_.operand(id, 0) == graph_.operand(id, 1);
  }

  // Moving an operation into a deeper loop would repeat it.
  bool canAbsorb(NodeId id, std::uint32_t loop) const {
    const Node& node = graph_.nodes[id];
    return node.kind == NodeKind::Primitive && node.varying && node.loop == loop && uses_[id] == 1;
  }

  void absorbCondition(NodeId branch) {
    using enum Primitive;
    Node& node = graph_.nodes[branch];
    const NodeId id = graph_.operand(branch, 0);
    Node& condition = graph_.nodes[id];
    if (condition.kind != NodeKind::Primitive || condition.invariant || uses_[id] != 1 || condition.loop != node.loop)
      return;
    if (condition.is(Xor)) {
      const Node& mask = graph_.nodes[graph_.operand(id, 1)];
      if (mask.kind != NodeKind::Constant || mask.a != ir::kTrue) return;
      node.b ^= 1;
      node.firstOperand = std::exchange(condition, {.loop = node.loop}).firstOperand;
      absorbCondition(branch);
    } else if (condition.is(Less) || condition.is(LessEqual) || condition.is(LessInt) || condition.is(EqualInt)) {
      node.code = condition.code;
      node.operandCount = 2;
      node.firstOperand = std::exchange(condition, {.loop = node.loop}).firstOperand;
    }
  }

  // Within a run of nodes that no lane enters or leaves, a single kernel computes an angle's sine and cosine.
  void pairSinesWithCosines() {
    std::unordered_map<NodeId, NodeId> unpaired;  // By angle.
    for (NodeId id = 0; id < graph_.size(); ++id) {
      Node& node = graph_.nodes[id];
      if (node.isControl() && !unpaired.empty()) unpaired = {};
      if (node.invariant || !(node.is(Primitive::Sin) || node.is(Primitive::Cos))) continue;
      const NodeId angle = graph_.operand(id, 0);
      const auto [earlier, isFirst] = unpaired.try_emplace(angle, id);
      Node& first = graph_.nodes[earlier->second];
      if (isFirst || first.code == node.code || node.varying != graph_.nodes[angle].varying) continue;
      first.kind = NodeKind::SineAndCosine;
      first.a = id;
      node.kind = NodeKind::Part;
      graph_.setOperands(id, {&earlier->second, 1});
      unpaired.erase(earlier);
    }
  }

  int costOfOperands(std::span<const NodeId> operands, std::uint32_t loop) const {
    int cost = 0;
    for (const NodeId operand : operands) cost += canAbsorb(operand, loop) ? choices_[operand].cost : 0;
    return cost;
  }

  void choose(NodeId id) {
    const Node& node = graph_.nodes[id];
    const std::span<const NodeId> operands = graph_.operands(id).subspan(isSquare(id) ? 1 : 0);
    const int below = costOfOperands(operands, node.loop);
    const auto slots = std::ranges::count_if(operands, [&](NodeId operand) { return graph_.nodes[operand].varying; });
    Choice& best = choices_[id];
    best.cost = kernelCost(static_cast<int>(slots), 1) + below;
    if (below == 0) return;
    Match match;
    for (const std::size_t code : patternsByRoot_[node.code]) {
      match.operandCount = match.stepCount = 0;
      if (!matches(kFusedOps[code], 0, id, node.loop, match)) continue;
      const int cost =
          kPatternCosts[code] + costOfOperands(std::span(match.operands).first(match.operandCount), node.loop);
      if (cost < best.cost) best = {cost, static_cast<std::uint32_t>(code)};
    }
  }

  void fuse(NodeId id) {
    Node& node = graph_.nodes[id];
    Match match;
    matches(kFusedOps[choices_[id].pattern], 0, id, node.loop, match);
    for (std::size_t step = 1; step < match.stepCount; ++step) graph_.nodes[match.steps[step]] = {.loop = node.loop};
    node.kind = NodeKind::Fused;
    node.code = static_cast<std::uint8_t>(choices_[id].pattern);
    graph_.setOperands(id, std::span(match.operands).first(match.operandCount));
  }

  bool matches(std::string_view pattern, std::size_t at, NodeId id, std::uint32_t loop, Match& match) const {
    const Node& node = graph_.nodes[id];
    const char symbol = pattern[at];
    const auto primitive = primitiveOfSymbol(symbol);
    if (!primitive) {
      const std::size_t operand = operandOfSymbol(symbol);
      if (operand < match.operandCount) return match.operands[operand] == id;
      match.operands[match.operandCount++] = id;
      return node.varying != isScalarSymbol(symbol);
    }
    if (!node.is(*primitive) || (at > 0 && !canAbsorb(id, loop)) || isSquare(id) != (symbol == 's')) return false;
    match.steps[match.stepCount++] = id;

    const auto operandsMatch = [&, operands = match.operandCount, steps = match.stepCount](bool swapped) {
      match.operandCount = operands;
      match.stepCount = steps;
      std::size_t next = at + 1;
      for (int i = 0; i < subtreesOfSymbol(symbol); ++i, next = endOfSubtree(pattern, next)) {
        if (!matches(pattern, next, graph_.operand(id, static_cast<std::size_t>(swapped ? 1 - i : i)), loop, match))
          return false;
      }
      return true;
    };
    return operandsMatch(false) || (commutes(*primitive) && operandsMatch(true));
  }

  Graph& graph_;
  std::vector<std::uint32_t> uses_;
  std::vector<Choice> choices_;
  std::array<std::vector<std::size_t>, kPrimitives.size()> patternsByRoot_;
};

}  // namespace

void fuseOperations(Graph& graph) { Fuser(graph).run(); }

}  // namespace fragstep::lowering
