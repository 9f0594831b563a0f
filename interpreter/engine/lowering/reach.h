#pragma once

#include <utility>
#include <vector>

#include "interpreter/engine/lowering/graph.h"

namespace fragstep::lowering {

// Tells which later nodes the lanes at a label can never run, such as the other arm of an enclosing `if`.
class Reach {
 public:
  explicit Reach(const Graph& graph);

  // True when in doubt. Repeated calls for the same label are quick.
  bool mayReach(LabelId from, NodeId node);

 private:
  void walkFrom(LabelId from);

  const Graph& graph_;
  std::vector<NodeId> controls_;
  std::vector<LabelId> awaitedFrom_;  // By label: the start of the last walk that jumped to the label.
  LabelId walked_ = kNone;
  std::vector<std::pair<NodeId, NodeId>> gaps_;  // The ranges of nodes that are never run, without their ends.
};

}  // namespace fragstep::lowering
