#include "app/cli/trace_input.h"

#include <fmt/format.h>

#include "interpreter/engine/machine/run.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/settings.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep {

std::shared_ptr<const Trace> traceFileOf(const Arguments& arguments) {
  if (!arguments.file || kindOfFile(*arguments.file) != FileKind::Trace) return nullptr;
  return loadTrace(*arguments.file);
}

int tracedLaneOf(const Arguments& arguments, const Trace& trace) {
  int lane = trace.lane();
  arguments.each("--pixel", [&](const std::string& text) {
    const Pixel pixel = parsePixel(text);
    // Skia's traces do not say which pixel they show.
    if (trace.size.pixels() == 0) return;
    lane = laneOf(pixel);
    if (!trace.invocation.isVertex() && trace.pixelOf(lane) == pixel && trace.lanes[lane].recorded) return;
    throw InputError("", fmt::format("the trace is of {} and does not hold {}", trace.invocation.text(), text));
  });
  return lane;
}

}  // namespace fragstep
