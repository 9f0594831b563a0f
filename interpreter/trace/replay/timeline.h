#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/trace/replay/lane_index.h"

namespace fragstep {

struct TimelineBar {
  ir::FunctionId function = 0;  // The first call's, if the bar stands for several calls.
  Position begin = 0;
  Position end = 0;
  std::uint32_t depth = 0;
  std::uint32_t calls = 1;
};

// The calls that overlap [from, to]. Neighbours that are shorter than `resolution`, such as the positions
// in a screen pixel, merge into one bar and lose their callees.
std::vector<TimelineBar> timelineBars(const LaneIndex& index, Position from, Position to, Position resolution);

// One run of a loop, from its first iteration to its last.
struct LoopRun {
  std::uint32_t loop = 0;
  Location location;
  std::vector<Position> iterations;  // The first step of each iteration.
  Position end = 0;                  // The last step of the last iteration, not counting callees.
};

// The loops of `call` around its step at `step`, the outermost first.
std::vector<LoopRun> loopsAround(const Trace& trace, const LaneIndex& index, const TracedCall& call, Position step);

}  // namespace fragstep
