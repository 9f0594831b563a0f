#pragma once

#include <string>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep::bytecode {

// Lists the breaches of the machine's rules. In a program that has none, operands are in range, the stack's
// depth is static, masks nest, and on every path but a discard's the trace scopes that open are closed.
std::vector<std::string> verify(const Program& program);

}  // namespace fragstep::bytecode
