#pragma once

#include <vector>

#include "core/source/shader_parameter.h"
#include "core/types/type.h"

// The controls for a uniform whose shader gives it a range or a list of choices.
namespace fragstep {

int parameterRows(const ShaderParameter& parameter, const ir::Type& type);  // 0 if it has neither.

// True if the user changed a number.
bool editParameter(const ShaderParameter& parameter, const ir::Type& type, std::vector<double>& numbers, float width);

}  // namespace fragstep
