#pragma once

#include <vector>

#include "core/intrinsics/primitive.h"

namespace fragstep::test {

// Runs one of FRAGSTEP_MATH_PRIMITIVES over whole lists, on the current SIMD target.
std::vector<float> applyMath(Primitive primitive, std::vector<float> first, std::vector<float> second = {});

}  // namespace fragstep::test
