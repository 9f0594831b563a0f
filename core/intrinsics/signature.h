#pragma once

#include <string>

#include "core/intrinsics/expansion.h"

namespace fragstep {

// Whether the intrinsic is defined for these operands and gives this result. Only such a signature may be expanded.
bool isWellFormed(const Signature& signature);

// Such as "mix(vec3, vec3, float) -> vec3".
std::string describe(const Signature& signature);

}  // namespace fragstep
