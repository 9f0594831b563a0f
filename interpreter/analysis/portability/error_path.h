#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/analysis/why/flow_graph.h"

namespace fragstep {

// The same value in two runs of one invocation that round differently.
struct ValuePair {
  FlowGraph::ValueId usual = 0;
  FlowGraph::ValueId other = 0;
};

struct ErrorStep {
  ValuePair value;
  // In bits: how much larger the error is after this operation than before. An error is relative above 1 and absolute
  // below, so that neither a change of scale nor a passage through zero counts as growth.
  double growth = 0;
  bool jumps = false;  // The operands all but agree, and yet the results lie apart: a threshold is between them.
};

// The operations through which the largest error reaches `end`, from there backwards. Where the runs took different
// branches, the path leads through the condition. It starts at an input, or where the error was born.
std::vector<ErrorStep> pathOfError(const FlowGraph& usual, const FlowGraph& other, ValuePair end);

double errorOf(const FlowGraph& usual, const FlowGraph& other, ValuePair value);

}  // namespace fragstep
