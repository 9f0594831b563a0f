#include "interpreter/engine/lowering/reach.h"

#include <algorithm>

namespace fragstep::lowering {
namespace {

// Keeps the time linear in the size of the shader.
constexpr int kLongestWalk = 200;

}  // namespace

Reach::Reach(const Graph& graph) : graph_(graph), awaitedFrom_(graph.labels.size(), kNone) {
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph.nodes[id].isControl()) controls_.push_back(id);
  }
}

bool Reach::mayReach(LabelId from, NodeId node) {
  if (from != walked_) walkFrom(from);
  return std::ranges::none_of(gaps_, [&](const auto& gap) { return gap.first < node && node < gap.second; });
}

void Reach::walkFrom(LabelId from) {
  walked_ = from;
  gaps_.clear();
  const NodeId start = graph_.labels[from].resume;
  NodeId stopped = kNone;
  auto control = std::ranges::upper_bound(controls_, start);
  for (int step = 0; step < kLongestWalk && control != controls_.end(); ++step, ++control) {
    const Node& node = graph_.nodes[*control];
    if (stopped != kNone) {
      if (node.kind != NodeKind::Resume || awaitedFrom_[node.a] != from) continue;
      gaps_.emplace_back(std::exchange(stopped, kNone), *control);
    } else if (node.kind == NodeKind::Branch || node.kind == NodeKind::Jump) {
      awaitedFrom_[node.a] = from;
      if (node.kind == NodeKind::Jump) stopped = *control;
    } else if (node.kind == NodeKind::Return ||
               (node.kind == NodeKind::LoopBack && graph_.loops[node.a].start < start)) {
      return;
    }
  }
}

}  // namespace fragstep::lowering
