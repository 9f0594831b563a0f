#pragma once

#include <string>

#include "core/support/problem.h"

namespace fragstep::api {

// The Remedies of the library, which name members of CompileOptions and Inputs.
std::string libraryRemedy(const Problem& problem);

}  // namespace fragstep::api
