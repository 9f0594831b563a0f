#pragma once

#include <string>

#include "interpreter/debugger/debugger.h"

namespace fragstep {

std::string sessionSubject(const DebugSession& session);  // "Pixel 3,4", "Pixel 3,4, primitive 5" or "Vertex 7".
// Such as "map, line 12", or "end". There must be a session.
std::string sessionPlace(const DebugSession& session);

// A sentence for the status bar.
std::string sessionStatus(const DebugSession& session);

// The pixel, call stack, variables and watches as text to paste into a report. There must be a session.
std::string sessionReport(Debugger& debugger, Radix radix);

}  // namespace fragstep
