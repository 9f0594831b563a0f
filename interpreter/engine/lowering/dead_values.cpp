#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {

void removeDeadValues(Graph& graph) {
  std::vector<bool> live(graph.size());
  std::vector<NodeId> pending;
  const auto keep = [&](NodeId id) {
    if (!live[id]) pending.push_back(id);
    live[id] = true;
  };
  std::vector<bool> liveTables(graph.tables.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!graph.nodes[id].isValue()) keep(id);
  }
  while (!pending.empty()) {
    const NodeId id = pending.back();
    const Node& node = graph.nodes[id];
    pending.pop_back();
    for (const NodeId operand : graph.operands(id)) keep(operand);
    // The kernel writes all of a texture's results, wanted or not.
    for (std::uint32_t part = 1; node.kind == NodeKind::Texture && part <= node.b; ++part) keep(id + part);
    if (node.kind == NodeKind::LoadTable && node.a != kNone && !liveTables[node.a]) {
      liveTables[node.a] = true;
      for (const NodeId entry : graph.tables[node.a]) keep(entry);
    }
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!live[id]) graph.nodes[id] = {.loop = graph.nodes[id].loop};
  }
  for (std::size_t table = 0; table < liveTables.size(); ++table) {
    if (!liveTables[table]) graph.tables[table].clear();
  }
}

}  // namespace fragstep::lowering
