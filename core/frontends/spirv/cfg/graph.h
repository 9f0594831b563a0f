#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// A function's control flow, with no knowledge of what its blocks do.
namespace fragstep::cfg {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = ~NodeId{0};

struct Node {
  // With no successors, the node leaves the function. Two successors must differ; the first is the true branch.
  std::vector<NodeId> successors;
  // On a loop's header, a hint of where the source's loop ended. The hint decides only where lanes meet again.
  NodeId loopMerge = kNoNode;
};
using Graph = std::vector<Node>;  // Node 0 is the entry.

// The graph cannot be structurized.
class FlowError : public std::runtime_error {
 public:
  FlowError(NodeId node, const std::string& message) : std::runtime_error(message), node_(node) {}
  NodeId node() const { return node_; }

 private:
  NodeId node_;
};

// The order of the nodes that can be reached, and their dominators.
class Dominance {
 public:
  explicit Dominance(const Graph& graph);  // Throws FlowError for irreducible flow.

  std::span<const NodeId> order() const { return order_; }  // Only a loop's edge to its header runs backwards.
  bool isBackEdge(NodeId from, NodeId to) const { return nodes_[to].rank <= nodes_[from].rank; }
  std::span<const NodeId> forwardPredecessors(NodeId node) const { return nodes_[node].predecessors; }
  std::span<const NodeId> latches(NodeId node) const {
    return nodes_[node].latches;
  }  // Empty except for a loop's header.

  NodeId immediate(NodeId node) const { return nodes_[node].immediate; }  // kNoNode for the entry.
  bool dominates(NodeId first, NodeId second) const;
  std::uint32_t dominatedCount(NodeId node) const { return nodes_[node].dominated; }

 private:
  struct Entry {
    std::uint32_t rank = 0;
    NodeId immediate = kNoNode;
    std::uint32_t treeIndex = 0;  // Preorder in the dominator tree, so the dominated nodes come next.
    std::uint32_t dominated = 1;
    std::vector<NodeId> predecessors;
    std::vector<NodeId> latches;
  };

  void findOrder(const Graph& graph);
  void findDominators();

  std::vector<NodeId> order_;
  std::vector<Entry> nodes_;
};

// A loop is named by its header, and kNoNode is the function itself. A loop holds its cycles and, given a merge hint,
// the paths out of the loop too, such as the `x = 1` of `if (c) { x = 1; break; }`.
struct Loops {
  std::vector<NodeId> around;  // For each node, the innermost enclosing loop; for a header, the next loop out.
};
Loops findLoops(const Graph& graph, const Dominance& dominance);  // Throws FlowError past the limit of nesting.

}  // namespace fragstep::cfg
