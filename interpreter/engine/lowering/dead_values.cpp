#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {
namespace {

// Finds the nodes that some given nodes depend on.
class Liveness {
 public:
  explicit Liveness(const Graph& graph) : graph_(graph), live_(graph.size()), liveTables_(graph.tables.size()) {}

  bool has(NodeId id) const { return live_[id]; }
  bool hasTable(std::size_t table) const { return liveTables_[table]; }

  void keep(NodeId root) {
    mark(root);
    while (!pending_.empty()) {
      const NodeId id = pending_.back();
      const Node& node = graph_.nodes[id];
      pending_.pop_back();
      for (const NodeId operand : graph_.operands(id)) mark(operand);
      // The kernel writes all of a texture's results, wanted or not.
      for (std::uint32_t part = 1; node.kind == NodeKind::Texture && part <= node.b; ++part) mark(id + part);
      if (node.kind == NodeKind::LoadTable && node.a != kNone && !liveTables_[node.a]) {
        liveTables_[node.a] = true;
        for (const NodeId entry : graph_.tables[node.a]) mark(entry);
      }
    }
  }

 private:
  void mark(NodeId id) {
    if (!live_[id]) pending_.push_back(id);
    live_[id] = true;
  }

  const Graph& graph_;
  std::vector<bool> live_;
  std::vector<bool> liveTables_;
  std::vector<NodeId> pending_;
};

}  // namespace

void removeDeadValues(Graph& graph) {
  Liveness live(graph);
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!graph.nodes[id].isValue()) live.keep(id);
  }
  // A branch that was flattened away still decides how many steps a lane takes, so a StepAudit needs its inputs.
  Liveness audited = live;
  for (const Label& label : graph.labels) {
    if (label.condition != kNone) audited.keep(label.condition);
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    const bool kept = graph.nodes[id].kind == NodeKind::Input ? audited.has(id) : live.has(id);
    if (!kept) graph.nodes[id] = {.loop = graph.nodes[id].loop};
  }
  for (std::size_t table = 0; table < graph.tables.size(); ++table) {
    if (!live.hasTable(table)) graph.tables[table].clear();
  }
}

}  // namespace fragstep::lowering
