#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "interpreter/scene/player.h"
#include "interpreter/trace/trace.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

struct PixelTrace {
  std::shared_ptr<const Trace> trace;
  std::shared_ptr<const TracedRun> run;
};

void checkPixel(Pixel pixel, Size size);  // Throws InputError if the pixel is outside the picture.

// Records the quad that holds `pixel` in a draw that covers a picture of `size`; see recordTrace.
std::shared_ptr<const Trace> recordPixel(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, Size size, Pixel pixel,
                                         std::size_t maxEvents = limits::kTraceEvents);

// Traces a pixel of the player's chosen run on the calling thread. Without `maxEvents`, an endless loop throws
// OutOfSteps; with it, the trace ends there.
PixelTrace tracePixel(const Player& player, Pixel pixel, const PlayOptions& options,
                      std::optional<std::size_t> maxEvents = std::nullopt);

}  // namespace fragstep
