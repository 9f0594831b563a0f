#pragma once

#include <string>

#include "core/support/problem.h"

namespace fragstep {

// The Remedies of the command line, which name options.
std::string commandLineRemedy(const Problem& problem);

}  // namespace fragstep
