#pragma once

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// A `var`, `let`, `const` or `override`, at module scope or in a function. Its Declare, if it needs one, joins `block`.
Symbol checkVariable(Context& context, const Declaration& declaration, ir::Block& block);

void checkAssertion(Context& context, const Declaration& declaration);

}  // namespace fragstep::wgsl
