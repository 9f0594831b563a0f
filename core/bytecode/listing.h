#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep::bytecode {

// The mnemonic and its operand, such as "store uv.yx" or "apply mix(vec3, vec3, float) -> vec3".
std::string describeInstruction(const Program& program, std::uint32_t pc);

// The indentation of each op, which is the number of masks that are open around the op.
std::vector<int> nestingOf(const Program& program);

// All of the code, function by function, with each source line beside that line's first op.
std::string listing(const Program& program);

}  // namespace fragstep::bytecode
