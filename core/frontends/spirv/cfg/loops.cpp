#include <fmt/format.h>

#include <numeric>
#include <ranges>

#include "core/frontends/spirv/cfg/graph.h"
#include "core/support/limits.h"

namespace fragstep::cfg {
namespace {

// For each node, the header of the innermost loop whose cycle passes through the node, other than the node itself.
std::vector<NodeId> findCycles(const Graph& graph, const Dominance& dominance) {
  std::vector<NodeId> around(graph.size(), kNoNode);
  std::vector<NodeId> collapsedInto(graph.size());
  std::iota(collapsedInto.begin(), collapsedInto.end(), 0);
  for (const NodeId header : std::views::reverse(dominance.order())) {
    std::vector<NodeId> work(dominance.latches(header).begin(), dominance.latches(header).end());
    while (!work.empty()) {
      NodeId node = work.back();
      work.pop_back();
      while (collapsedInto[node] != node) {
        collapsedInto[node] = collapsedInto[collapsedInto[node]];
        node = collapsedInto[node];
      }
      if (node == header) continue;
      around[node] = collapsedInto[node] = header;
      const std::span<const NodeId> predecessors = dominance.forwardPredecessors(node);
      work.insert(work.end(), predecessors.begin(), predecessors.end());
    }
  }
  return around;
}

}  // namespace

Loops findLoops(const Graph& graph, const Dominance& dominance) {
  const std::vector<NodeId> cycles = findCycles(graph, dominance);
  Loops loops{std::vector<NodeId>(graph.size(), kNoNode)};
  std::vector<int> depths(graph.size(), 1);
  const auto depthOf = [&](NodeId loop) { return loop == kNoNode ? 0 : depths[loop]; };
  const auto innermostOf = [&](NodeId node) { return dominance.latches(node).empty() ? loops.around[node] : node; };

  for (const NodeId node : dominance.order().subspan(1)) {
    NodeId common = innermostOf(dominance.forwardPredecessors(node).front());
    for (const NodeId predecessor : dominance.forwardPredecessors(node)) {
      for (NodeId other = innermostOf(predecessor); other != common;) {
        NodeId& deeper = depthOf(common) > depthOf(other) ? common : other;
        deeper = loops.around[deeper];
      }
    }
    // The node stays in each loop that holds all its predecessors, unless that loop ends here or has no merge hint.
    loops.around[node] = common;
    for (NodeId loop = common; loop != cycles[node]; loop = loops.around[loop]) {
      if (graph[loop].loopMerge == kNoNode || graph[loop].loopMerge == node) loops.around[node] = loops.around[loop];
    }
    depths[node] = depthOf(loops.around[node]) + 1;
    if (depthOf(innermostOf(node)) > limits::kNesting) {
      throw FlowError(node, fmt::format("loops nest past the limit of {}", limits::kNesting));
    }
  }
  return loops;
}

}  // namespace fragstep::cfg
