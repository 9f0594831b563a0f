#pragma once

#include <string>

#include "core/support/problem.h"

namespace fragstep {

// The Remedies of the window, which name its controls, and never an option.
std::string windowRemedy(const Problem& problem);

}  // namespace fragstep
