#pragma once

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// The function's parameters are in the innermost scope, which its body shares.
ir::Block checkFunctionBody(Context& context, const Declaration& function, const Type& result);

}  // namespace fragstep::wgsl
