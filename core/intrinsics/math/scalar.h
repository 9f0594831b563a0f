#pragma once

#include "core/intrinsics/primitive.h"
#include "core/types/type.h"

namespace fragstep {

// One of FRAGSTEP_MATH_PRIMITIVES on one value, through the code that the engine's kernels use.
ir::Word evaluateMath(Primitive primitive, ir::Word first, ir::Word second);

}  // namespace fragstep
