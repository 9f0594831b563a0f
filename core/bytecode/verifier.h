#pragma once

#include <string>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep::bytecode {

// What breaks the machine's rules; empty for a sound program. In a sound one operands are in range, the stack's
// depth is static, masks nest, and on every path but a discard's the trace scopes that open are closed.
std::vector<std::string> verify(const Program& program);

}  // namespace fragstep::bytecode
