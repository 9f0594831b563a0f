#pragma once

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

// Checks a declaration in the innermost scope, and adds a Declare for each of its variables to `block`.
void checkDeclaration(Context& context, const syntax::Declaration& declaration, ir::Block& block);

// Gives each array that was declared without a size the size that its uses need.
void settleImplicitArrays(Context& context);

}  // namespace fragstep::check
