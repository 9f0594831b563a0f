#pragma once

#include <span>

#include "core/frontends/wgsl/constants/constant.h"
#include "core/intrinsics/intrinsic.h"

namespace fragstep::wgsl {

struct TypedConstant {
  Type type;
  Constant constant;
};

// An operation on constants. Concrete numbers give the bits that they would at run time, and abstract ones have 64
// bits. A step that overflows or has no value is a problem. An integer divisor is not zero, and a concrete shift is
// below 32.
Folded fold(Intrinsic intrinsic, std::span<const TypedConstant> operands, const Type& result);

}  // namespace fragstep::wgsl
