#pragma once

#include <map>
#include <string>

#include "core/ir/module.h"
#include "core/source/diagnostics.h"

namespace fragstep {

// Gives every input that has no value one: the expression of `uv` that `given` has under its name, or a default.
// Returns each expression by name, a struct's or array's by leaf.
std::map<std::string, std::string> supplyVaryings(ir::Module& module, const std::map<std::string, std::string>& given,
                                                  Diagnostics& diagnostics);

}  // namespace fragstep
