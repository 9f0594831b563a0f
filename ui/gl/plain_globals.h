#pragma once

#include <span>
#include <vector>

#include "core/frontends/common/token.h"
#include "ui/gl/driver_names.h"

namespace fragstep {

// Rewrites the tokens of a shader that compiles so that it has no interface but loose uniforms: varyings and outputs
// become ordinary globals, and blocks become structs or their members. Layouts, precisions and calls that only
// report to the debugger are dropped.
std::vector<Token> withPlainGlobals(std::span<const Token> tokens, const DriverNames& names);

}  // namespace fragstep
