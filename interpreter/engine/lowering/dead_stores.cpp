#include <algorithm>
#include <optional>
#include <set>

#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {
namespace {

// Of a load or a store whose offset is a constant.
std::optional<std::uint32_t> fixedSlotOf(const Graph& graph, NodeId id) {
  const Node& offset = graph.nodes[graph.operand(id, 0)];
  return offset.kind == NodeKind::Constant ? std::optional(graph.nodes[id].a + offset.a) : std::nullopt;
}

}  // namespace

void removeDeadStores(Graph& graph) {
  // These two say what may happen after the node at hand, which goes from the last to the first.
  std::vector<bool> isLoaded(graph.memorySlots);
  std::set<std::uint32_t> replaced;  // Before any load, and in the same lanes.
  const auto noteLoads = [&](NodeId first, NodeId end) {
    for (NodeId id = first; id < end; ++id) {
      const Node& node = graph.nodes[id];
      if (node.kind != NodeKind::LoadMemory) continue;
      const std::optional<std::uint32_t> slot = fixedSlotOf(graph, id);
      std::fill_n(isLoaded.begin() + slot.value_or(node.a), slot ? 1 : node.c + 1, true);
      slot ? static_cast<void>(replaced.erase(*slot)) : replaced.clear();
    }
  };
  // A function that is not inlined returns to code before it.
  const auto firstFunction =
      static_cast<NodeId>(std::ranges::find(graph.nodes, NodeKind::FunctionStart, &Node::kind) - graph.nodes.begin());
  NodeId loopStart = kNone;  // Of the outermost loop that has been noted last.
  for (NodeId id = graph.size(); id-- > 0;) {
    Node& node = graph.nodes[id];
    if (node.isControl()) replaced.clear();
    if (node.kind == NodeKind::LoopBack && id < loopStart) noteLoads(loopStart = graph.loops[node.a].start, id);
    noteLoads(id, id + 1);
    const std::optional<std::uint32_t> slot =
        node.kind == NodeKind::StoreMemory ? fixedSlotOf(graph, id) : std::nullopt;
    if (slot && (!replaced.insert(*slot).second || (id < firstFunction && !isLoaded[*slot])))
      node = {.loop = node.loop};
  }
}

}  // namespace fragstep::lowering
