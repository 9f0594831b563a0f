#include <algorithm>
#include <ranges>
#include <utility>

#include "core/frontends/spirv/cfg/graph.h"

namespace fragstep::cfg {

Dominance::Dominance(const Graph& graph) : nodes_(graph.size()) {
  findOrder(graph);
  // Latest first, so that finding the common dominator of a long else-if chain visits each branch only once.
  for (const NodeId from : std::views::reverse(order_)) {
    for (const NodeId to : graph[from].successors) {
      (isBackEdge(from, to) ? nodes_[to].latches : nodes_[to].predecessors).push_back(from);
    }
  }
  findDominators();
  for (const NodeId header : order_) {
    for (const NodeId latch : latches(header)) {
      if (dominates(header, latch)) continue;
      throw FlowError(header, "the control flow is irreducible: this block is in a loop that has more than one entry");
    }
  }
}

void Dominance::findOrder(const Graph& graph) {
  std::vector<bool> seen(graph.size());
  std::vector<std::pair<NodeId, std::size_t>> path{{0, graph[0].successors.size()}};
  seen[0] = true;
  while (!path.empty()) {
    auto& [node, left] = path.back();
    if (left == 0) {
      order_.push_back(node);
      path.pop_back();
    } else if (const NodeId next = graph[node].successors[--left]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, graph[next].successors.size());
    }
  }
  std::ranges::reverse(order_);
  for (std::uint32_t rank = 0; rank < order_.size(); ++rank) nodes_[order_[rank]].rank = rank;
}

// Back edges add no dominators to a reducible graph, so one pass is enough.
void Dominance::findDominators() {
  for (const NodeId node : order().subspan(1)) {
    NodeId common = forwardPredecessors(node).front();
    for (NodeId other : forwardPredecessors(node)) {
      while (common != other) {
        NodeId& later = nodes_[common].rank > nodes_[other].rank ? common : other;
        later = immediate(later);
      }
    }
    nodes_[node].immediate = common;
  }
  for (const NodeId node : std::views::reverse(order().subspan(1)))
    nodes_[immediate(node)].dominated += nodes_[node].dominated;
  std::vector<std::uint32_t> numbered(nodes_.size(), 1);
  for (const NodeId node : order().subspan(1)) {
    const NodeId parent = immediate(node);
    nodes_[node].treeIndex = nodes_[parent].treeIndex + numbered[parent];
    numbered[parent] += nodes_[node].dominated;
  }
}

bool Dominance::dominates(NodeId first, NodeId second) const {
  return nodes_[second].treeIndex - nodes_[first].treeIndex < nodes_[first].dominated;
}

}  // namespace fragstep::cfg
