#pragma once

#include "app/dap/debuggee.h"
#include "app/dap/request.h"
#include "app/dap/source_map.h"

namespace fragstep::dap {

// Completes a name in the debug console, in the scope of the request's frame.
void answerCompletions(Request& request, const Debuggee& debuggee, const SourceMap& sources);

}  // namespace fragstep::dap
