#pragma once

#include <functional>

#include "interpreter/engine/machine/run.h"

namespace fragstep {

struct FrameHooks {
  // Called once for each worker, before any starts. The observer must outlive the render.
  std::function<Observer*()> makeObserver;
  // Called by workers, one at a time, once rows [begin, end) of the frame are final.
  std::function<void(int begin, int end)> rowsDone;
  // Above 1, a preview: only one quad in so many each way is run, and fills the block that it starts.
  int quadSpacing = 1;
};

// Fills `frame` at its own size; one with a size but no pixels is only run, for its observers. Throws OutOfSteps or
// Cancelled.
void renderFrame(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
                 const FrameHooks& hooks = {});

}  // namespace fragstep
