#pragma once

#include <string>
#include <vector>

#include "core/ir/module.h"

namespace fragstep::ir {

// What breaks the IR's rules; empty for a sound module. Bytecode can be made from any sound module.
std::vector<std::string> validate(const Module& module);

}  // namespace fragstep::ir
