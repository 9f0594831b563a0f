#pragma once

#include <string>

#include "interpreter/debugger/source_problems.h"

namespace fragstep {

// A failed run's error, at the statement that it names, such as an endless loop; otherwise without a place.
SourceProblem problemOfRun(const std::string& error, const CompiledScene& compiled);

}  // namespace fragstep
