#pragma once

#include <vector>

#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {

inline constexpr double kFramesPerSecond = 60;

// Whether a host would put such a value in a uniform of this type. A `float resolution` is not the picture's size.
bool hostValueFits(HostValue value, const ir::Type& type);

// The list may be longer or shorter than the type.
std::vector<double> hostNumbers(const HostUniform& uniform, const ir::Type& type, const HostState& state);

}  // namespace fragstep
