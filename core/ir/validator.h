#pragma once

#include <string>
#include <vector>

#include "core/ir/module.h"

namespace fragstep::ir {

// Lists every breach of the IR's rules. Bytecode can be made from any module that has none.
std::vector<std::string> validate(const Module& module);

}  // namespace fragstep::ir
