#pragma once

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

void checkFunction(Context& context, const syntax::Declaration& declaration);

// Reports recursion, calls nested past the limit, and calls that can run but have no definition.
void checkCallGraph(Context& context, ir::FunctionId entry);

}  // namespace fragstep::check
