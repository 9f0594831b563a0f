#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "interpreter/debugger/session/trace_cursor.h"
#include "interpreter/trace/replay/timeline.h"

namespace fragstep {

struct LoopPlace {
  Location location;          // Of the loop.
  std::size_t iteration = 0;  // From 0.
  std::size_t iterations = 0;
};

// The loops around the statement of a cursor's selected frame, and moves between their iterations.
class LoopNavigator {
 public:
  explicit LoopNavigator(TraceCursor& cursor) : cursor_(cursor) {}

  std::vector<LoopPlace> around();                              // The outermost first.
  void seekIteration(std::size_t loop, std::size_t iteration);  // To the same statement, if that iteration runs it.

 private:
  const std::vector<LoopRun>& runs();

  TraceCursor& cursor_;
  std::vector<LoopRun> runs_;
  std::pair<int, Position> runsOf_{-1, 0};  // The lane, and the entry of the call.
};

}  // namespace fragstep
