#pragma once

#include <string>

#include "core/support/problem.h"

namespace fragstep::dap {

// The Remedies of the debug adapter, which name attributes of the launch configuration.
std::string launchRemedy(const Problem& problem);

}  // namespace fragstep::dap
