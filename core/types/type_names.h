#pragma once

#include <string>

#include "core/types/type.h"

namespace fragstep::ir {

// The name of a numeric type, a handle or an array. Use Type::name.
std::string spellBuiltInType(const Type& type, Notation notation);

}  // namespace fragstep::ir
