#include <algorithm>

#include "interpreter/lowering/fused_ops.h"
#include "interpreter/lowering/passes.h"
#include "interpreter/lowering/value_builder.h"

namespace fragstep::lowering {
namespace {

class Fuser {
 public:
  explicit Fuser(Graph& graph) : graph_(graph), uses_(graph.size()) {
    for (NodeId id = 0; id < graph.size(); ++id) {
      for (const NodeId operand : graph.operands(id)) ++uses_[operand];
    }
    for (std::size_t code = 0; code < kFusedOps.size(); ++code) {
      patternsByRoot_[static_cast<std::size_t>(*primitiveOfSymbol(kFusedOps[code][0]))].push_back(code);
    }
  }

  // Last to first, so that a tree is seen from its root.
  void run() {
    for (NodeId id = graph_.size(); id-- > 0;) {
      Node& node = graph_.nodes[id];
      if (node.kind != NodeKind::Primitive || !node.varying) continue;
      for (const std::size_t code : patternsByRoot_[node.code]) {
        Match match;
        if (!matches(kFusedOps[code], 0, id, node.loop, match)) continue;
        for (std::size_t i = 1; i < match.innerCount; ++i) graph_.nodes[match.inner[i]] = {.loop = node.loop};
        node.kind = NodeKind::Fused;
        node.code = static_cast<std::uint8_t>(code);
        graph_.setOperands(id, std::span(match.operands).first(match.operandCount));
        break;
      }
    }
  }

 private:
  struct Match {
    std::array<NodeId, kMostOperands> operands{};
    std::size_t operandCount = 0;
    std::array<NodeId, 16> inner{};  // The root first.
    std::size_t innerCount = 0;
  };

  bool matches(std::string_view pattern, std::size_t at, NodeId id, std::uint32_t loop, Match& match) const {
    const Node& node = graph_.nodes[id];
    const auto primitive = primitiveOfSymbol(pattern[at]);
    if (!primitive) {
      const std::size_t operand = operandOfSymbol(pattern[at]);
      if (operand < match.operandCount) return match.operands[operand] == id;
      match.operands[match.operandCount++] = id;
      return node.varying != isScalarSymbol(pattern[at]);
    }
    if (!node.is(*primitive) || !node.varying || node.loop != loop || (at > 0 && uses_[id] != 1)) return false;
    match.inner[match.innerCount++] = id;

    const Match before = match;
    const auto operandsMatch = [&](bool swapped) {
      match = before;
      std::size_t next = at + 1;
      for (std::size_t i = 0; i < node.operandCount; ++i, next = endOfSubtree(pattern, next)) {
        if (!matches(pattern, next, graph_.operand(id, swapped ? 1 - i : i), loop, match)) return false;
      }
      return true;
    };
    return operandsMatch(false) || (commutes(*primitive) && operandsMatch(true));
  }

  Graph& graph_;
  std::vector<std::uint32_t> uses_;
  std::array<std::vector<std::size_t>, kPrimitives.size()> patternsByRoot_;
};

}  // namespace

void fuseOperations(Graph& graph) { Fuser(graph).run(); }

}  // namespace fragstep::lowering
