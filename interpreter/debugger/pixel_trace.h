#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "interpreter/analysis/history/invocation_choice.h"
#include "interpreter/trace/trace.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

struct PixelTrace {
  std::shared_ptr<const Trace> trace;
  std::shared_ptr<const TracedRun> run;
};

// Records the quad that holds `pixel` in a draw that covers a picture of `size`; see recordTrace.
std::shared_ptr<const Trace> recordPixel(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, Size size, Pixel pixel,
                                         std::size_t maxEvents = limits::kTraceEvents);

// The output that the picture shows of an invocation's draw, for lowerForTracing.
std::uint32_t tracedColourOf(const Player& player, const Invocation& invocation);

// Traces an invocation in the player's chosen frame, on the calling thread. Without `maxEvents`, an endless loop throws
// OutOfSteps; with it, the trace ends there.
PixelTrace traceInvocation(const Player& player, const Invocation& invocation, const PlayOptions& options,
                           std::optional<std::size_t> maxEvents = std::nullopt);
// Likewise for the fragment that shows at a pixel. Throws EmptyPixel if none ran there.
PixelTrace tracePixel(const Player& player, Pixel pixel, const PlayOptions& options,
                      std::optional<std::size_t> maxEvents = std::nullopt);

}  // namespace fragstep
