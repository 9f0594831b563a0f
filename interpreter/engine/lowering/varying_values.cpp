#include <numeric>

#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {
namespace {

bool alwaysVaries(const Node& node) {
  return node.kind == NodeKind::Input || node.kind == NodeKind::Texture || node.kind == NodeKind::IsHelper ||
         node.kind == NodeKind::LoadMemory || (node.kind == NodeKind::Primitive && readsQuad(node.primitive()));
}

// Calls `visit(from, to)` wherever `to` varies if `from` does. Labels are numbered after the nodes. A label
// varies if lanes can reach the label by different jumps or in different turns of a loop.
template <class Visit>
void forEachDependency(const Graph& graph, Visit visit) {
  const std::uint32_t labelBase = graph.size();
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (!node.isValue() || node.invariant) continue;
    for (const NodeId operand : graph.operands(id)) visit(operand, id);
    if (node.kind == NodeKind::Phi) visit(labelBase + node.a, id);
  }
  for (LabelId id = 0; id < graph.labels.size(); ++id) {
    const Label& label = graph.labels[id];
    if (label.condition != kNone) visit(label.condition, labelBase + id);
    for (const LabelId crossed : label.crossed) visit(labelBase + crossed, labelBase + id);
  }
}

}  // namespace

void findVaryingValues(Graph& graph, bool keepScalars) {
  const std::size_t count = graph.nodes.size() + graph.labels.size();
  std::vector<std::uint32_t> starts(count + 1);
  forEachDependency(graph, [&](std::uint32_t from, std::uint32_t) { ++starts[from]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> dependants(starts.back());
  forEachDependency(graph, [&](std::uint32_t from, std::uint32_t to) { dependants[--starts[from]] = to; });

  std::vector<bool> varies(count);
  std::vector<std::uint32_t> pending;
  const auto mark = [&](std::uint32_t id) {
    if (!varies[id]) pending.push_back(id);
    varies[id] = true;
  };
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (alwaysVaries(node) || (!keepScalars && node.isValue() && !node.invariant)) mark(id);
  }
  while (!pending.empty()) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    for (std::uint32_t edge = starts[id]; edge < starts[id + 1]; ++edge) mark(dependants[edge]);
  }
  for (NodeId id = 0; id < graph.size(); ++id) graph.nodes[id].varying = varies[id];
}

}  // namespace fragstep::lowering
