#pragma once

#include <string>
#include <vector>

#include "core/ir/module.h"

namespace fragstep {

// The names that CompileOptions::output can take, in the alphabet's order, which choosing one does not change. The
// output of a host's own `main` is left out: the empty name gives it.
std::vector<std::string> outputChoicesOf(const ir::Module& module);

}  // namespace fragstep
