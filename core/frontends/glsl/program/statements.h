#pragma once

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

// The body of `context.function`, whose parameters are in the innermost scope.
ir::Block checkFunctionBody(Context& context, const syntax::Stmt& body);

}  // namespace fragstep::check
