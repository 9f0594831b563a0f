#pragma once

#include <utility>
#include <vector>

#include "interpreter/engine/lowering/graph.h"

namespace fragstep::lowering {

// Tells which later nodes the lanes at a label can never run, such as the other arm of an `if` round it.
class Reach {
 public:
  explicit Reach(const Graph& graph);

  // Errs towards true. It is quick for the same label as last time.
  bool mayReach(LabelId from, NodeId node);

 private:
  void walkFrom(LabelId from);

  const Graph& graph_;
  std::vector<NodeId> controls_;
  std::vector<LabelId> awaitedFrom_;  // By label: the walk that last jumped to it.
  LabelId walked_ = kNone;
  std::vector<std::pair<NodeId, NodeId>> gaps_;  // Both ends excluded.
};

}  // namespace fragstep::lowering
