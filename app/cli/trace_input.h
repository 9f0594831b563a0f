#pragma once

#include <memory>

#include "app/cli/arguments.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// Null if FILE is not a trace.
std::shared_ptr<const Trace> traceFileOf(const Arguments& arguments);

// The lane of --pixel or --vertex-id, or else the trace's own. Throws UsageError if the trace does not hold that lane.
int tracedLaneOf(const Arguments& arguments, const Trace& trace);

}  // namespace fragstep
