#include "app/cli/trace_input.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "app/cli/invocation_options.h"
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
  for (const Option& option : {kFragmentOption, kCornerOption, kInstanceOption}) {
    if (arguments.has(option.name))
      throw UsageError(fmt::format("{} needs the shader; a trace holds only {}", option.name, trace.nameOf(lane)));
  }
  if (const auto vertex = arguments.integer(kVertexIdOption.name, 0, std::numeric_limits<std::int32_t>::max())) {
    lane = static_cast<int>(*vertex % kQuadLanes);
    if (!trace.invocation.isVertex() || trace.invocation.inLane(lane).vertex != *vertex || trace.lanes[lane].helper ||
        !trace.lanes[lane].recorded) {
      throw UsageError(fmt::format("the trace is of {} and does not hold vertex {}", trace.invocation.text(), *vertex));
    }
  }
  return lane;
}

}  // namespace fragstep
