#pragma once

#include <optional>
#include <vector>

#include "interpreter/debugger/session/session.h"

namespace fragstep {

// The invocations that lead to a pixel, in running order: the corners of a fragment's primitive, then the fragment.
// Continuing treats them as one run. `visitsCorners` says whether anything could stop that run in a corner.
struct PixelWay {
  std::vector<Invocation> corners;  // Empty for a draw that covers its target.
  std::optional<Invocation> fragment;

  // Where a run from the cursor begins, if that is not the cursor's own trace.
  std::optional<Invocation> detour(const TraceCursor& cursor, Heading heading, bool visitsCorners) const;
  // Where a run goes on after a move of the cursor, if nothing has stopped the move.
  std::optional<Invocation> onward(const TraceCursor& cursor, Heading heading, bool visitsCorners) const;
};

// Moves to where a run in that direction enters the trace. True if a breakpoint stops the run right there.
bool enterTrace(DebugSession& session, Heading heading);

}  // namespace fragstep
