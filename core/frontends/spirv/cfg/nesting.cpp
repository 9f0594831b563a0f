#include <fmt/format.h>

#include <utility>

#include "core/frontends/spirv/cfg/structure.h"
#include "core/support/limits.h"

namespace fragstep::cfg {
namespace {

// Each `append` function gives the node that comes next in the same list, so that a long function needs no deep stack.
class Nester {
 public:
  Nester(const Graph& graph, const Dominance& dominance, const Loops& loops)
      : graph_(graph),
        dominance_(dominance),
        afterBranch_(graph.size()),
        afterLoop_(graph.size()),
        inPlace_(graph.size()) {
    for (const NodeId node : dominance.order().subspan(1)) {
      const NodeId parent = dominance.immediate(node);
      NodeId left = kNoNode;
      for (NodeId loop = isHeader(parent) ? parent : loops.around[parent]; loop != loops.around[node];
           loop = loops.around[loop]) {
        left = loop;
      }
      if (left != kNoNode) {
        afterLoop_[left].push_back(node);
      } else if (dominance.forwardPredecessors(node).size() > 1) {
        afterBranch_[parent].push_back(node);
      } else {
        inPlace_[node] = true;
      }
    }
  }

  void appendFrom(Items& out, NodeId node, std::size_t depth) const {
    while (node != kNoNode) node = isHeader(node) ? appendLoop(out, node, depth) : appendNode(out, node, depth);
  }

 private:
  bool isHeader(NodeId node) const { return !dominance_.latches(node).empty(); }

  // Wraps what `appendCore` makes in a Block for each follower, the first innermost.
  template <class AppendCore>
  NodeId appendFollowed(Items& out, NodeId node, const std::vector<NodeId>& followers, std::size_t depth,
                        AppendCore appendCore) const {
    depth += followers.size();
    if (depth > limits::kSpirvNesting) {
      throw FlowError(node, fmt::format("the control flow nests past the limit of {}", limits::kSpirvNesting));
    }
    if (followers.empty()) return appendCore(out, depth);
    Items inner;
    NodeId next = appendCore(inner, depth);
    for (const NodeId follower : followers) {
      appendFrom(inner, next, depth--);
      Item block{.kind = Item::Kind::Block, .target = {follower}, .body = std::exchange(inner, {})};
      (follower == followers.back() ? out : inner).push_back(std::move(block));
      next = follower;
    }
    return next;
  }

  NodeId appendLoop(Items& out, NodeId header, std::size_t depth) const {
    return appendFollowed(out, header, afterLoop_[header], depth, [&](Items& list, std::size_t inside) {
      Item loop{.kind = Item::Kind::Loop, .node = header};
      appendFrom(loop.body, appendNode(loop.body, header, inside + 1), inside + 1);
      list.push_back(std::move(loop));
      return kNoNode;
    });
  }

  NodeId appendNode(Items& out, NodeId node, std::size_t depth) const {
    out.push_back({.kind = Item::Kind::Code, .node = node});
    return appendFollowed(out, node, afterBranch_[node], depth,
                          [&](Items& list, std::size_t inside) { return appendBranch(list, node, inside); });
  }

  // Only the smaller arm goes inside the If: a long run of early returns then stays flat.
  NodeId appendBranch(Items& out, NodeId node, std::size_t depth) const {
    const std::vector<NodeId>& successors = graph_[node].successors;
    if (successors.empty()) return kNoNode;
    if (successors.size() == 1) return appendEdge(out, node, successors[0]);
    const auto weight = [&](NodeId to) { return continuesInPlace(node, to) ? dominance_.dominatedCount(to) : 0; };
    const bool firstInside = weight(successors[0]) <= weight(successors[1]);
    Item branch{.kind = Item::Kind::If, .node = node};
    Items& arm = firstInside ? branch.body : branch.other;
    appendFrom(arm, appendEdge(arm, node, successors[firstInside ? 0 : 1]), depth + 1);
    out.push_back(std::move(branch));
    return appendEdge(out, node, successors[firstInside ? 1 : 0]);
  }

  bool continuesInPlace(NodeId from, NodeId to) const { return inPlace_[to] && !dominance_.isBackEdge(from, to); }

  NodeId appendEdge(Items& out, NodeId from, NodeId to) const {
    if (continuesInPlace(from, to)) return to;
    out.push_back({.kind = Item::Kind::Jump, .target = {to, dominance_.isBackEdge(from, to)}});
    return kNoNode;
  }

  const Graph& graph_;
  const Dominance& dominance_;
  std::vector<std::vector<NodeId>> afterBranch_;  // The merges that a node immediately dominates, in order.
  std::vector<std::vector<NodeId>> afterLoop_;    // By header: where the lanes meet after leaving the loop.
  std::vector<bool> inPlace_;                     // The node is placed inside its only predecessor's branch.
};

}  // namespace

Items nest(const Graph& graph, const Dominance& dominance, const Loops& loops) {
  Items items;
  Nester(graph, dominance, loops).appendFrom(items, 0, 0);
  return items;
}

}  // namespace fragstep::cfg
