#pragma once

#include <vector>

#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {

inline constexpr double kFramesPerSecond = 60;

// Whether a host would put such a value in a uniform of this type: a `float resolution` is something else.
bool hostValueFits(HostValue value, const ir::Type& type);

// May be longer or shorter than the type.
std::vector<double> hostNumbers(HostValue value, const ir::Type& type, const HostState& state);

}  // namespace fragstep
