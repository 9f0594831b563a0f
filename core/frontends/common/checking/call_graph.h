#pragma once

#include <span>

#include "core/frontends/common/checking/checker.h"
#include "core/frontends/common/checking/overloads.h"
#include "core/support/limits.h"

namespace fragstep {

struct CallRules {
  int depth = limits::kCallDepth;
  bool definesEveryCallee = false;      // Even a function that only dead code calls needs a body.
  bool blamesStartOfRecursion = false;  // As Skia does, and not the call that closes the cycle.
};

// Reports recursion among the checker's `calls`, calls nested past the limit, and calls that can run but have no
// definition. A function that is not among `functions` counts as defined.
void checkCalls(Checker& checker, std::span<const Overload> functions, ir::FunctionId entry,
                const CallRules& rules = {});

}  // namespace fragstep
