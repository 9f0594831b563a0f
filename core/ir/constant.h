#pragma once

#include <optional>
#include <vector>

#include "core/ir/module.h"

namespace fragstep::ir {

// The value of an expression made only of constants and of non-uniform variables with a `knownValue`.
// Front ends need it for array sizes, case labels and the like; the expression itself stays unfolded.
// The value has the same bits as the expression gives when the shader runs.
std::optional<std::vector<Word>> evaluateConstant(const Expr& expr, const Module& module);

// The intrinsic of an Intrinsic or Update expression, but SmallPow for a Pow whose exponent is a small constant.
Intrinsic intrinsicToRun(const Expr& expr, const Module& module);

}  // namespace fragstep::ir
