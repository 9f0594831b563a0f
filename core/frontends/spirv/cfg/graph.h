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
  // None leaves the function. Of two, which must differ, the first is taken where the condition holds.
  std::vector<NodeId> successors;
  // A hint, on a loop's header, of where the source's loop ended. It decides only where lanes meet again.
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
  std::span<const NodeId> latches(NodeId node) const { return nodes_[node].latches; }  // Empty unless it heads a loop.

  NodeId immediate(NodeId node) const { return nodes_[node].immediate; }  // kNoNode for the entry.
  bool dominates(NodeId first, NodeId second) const;
  std::uint32_t dominatedCount(NodeId node) const { return nodes_[node].dominated; }

 private:
  struct Entry {
    std::uint32_t rank = 0;
    NodeId immediate = kNoNode;
    std::uint32_t treeIndex = 0;  // What it dominates follows it in this numbering.
    std::uint32_t dominated = 1;
    std::vector<NodeId> predecessors;
    std::vector<NodeId> latches;
  };

  void findOrder(const Graph& graph);
  void findDominators();

  std::vector<NodeId> order_;
  std::vector<Entry> nodes_;
};

// Loops go by their headers, and kNoNode is the function itself. A loop holds its cycles; with a hint, it also holds
// the paths that leave it, such as the `x = 1` of `if (c) { x = 1; break; }`.
struct Loops {
  std::vector<NodeId> around;  // By node: the innermost loop that holds it, other than one that it heads.
};
Loops findLoops(const Graph& graph, const Dominance& dominance);  // Throws FlowError past the limit of nesting.

}  // namespace fragstep::cfg
