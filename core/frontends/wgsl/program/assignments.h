#pragma once

#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// What to evaluate for an assignment of any kind, in order.
std::vector<ir::Expr> checkAssignment(Context& context, const Stmt& node);

}  // namespace fragstep::wgsl
