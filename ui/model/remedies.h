#pragma once

#include <string>

#include "core/support/problem.h"

namespace fragstep {

// The Remedies of the window, which name its controls or, for a setting that has none, the key in a scene file.
std::string windowRemedy(const Problem& problem);

}  // namespace fragstep
