#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "interpreter/engine/machine/run.h"
#include "interpreter/pipeline/row_schedule.h"
#include "interpreter/pipeline/tile.h"

namespace fragstep {

// A frame that receives one of the program's outputs: a colour, or a depth as (depth, 0, 0, 0).
struct OutputTarget {
  std::uint32_t output = 0;  // An index into Program::outputs, which LoweringOptions::outputs must have asked for.
  Frame* frame = nullptr;    // Of the same size as the picture.
};

struct FrameHooks {
  // Called once for each worker, before any worker starts. The observer must outlive the render.
  std::function<TileObserver*()> makeObserver;
  RowHooks rows;
  // Above 1, a preview: only every Nth quad in each direction runs, and fills a block of N by N quads.
  int quadSpacing = 1;
  std::vector<OutputTarget> otherTargets;
  TileChoice runsTile;
};

// Runs a fragment program on every pixel of `frame`, and stores the picture's colour there. For a frame that has a size
// but no pixels, the program runs only for the hooks. Throws OutOfSteps or Cancelled.
void renderFrame(const Executable& executable, const Bindings& bindings, const RunOptions& options, Frame& frame,
                 const FrameHooks& hooks = {});

}  // namespace fragstep
