#pragma once

#include <vector>

#include "interpreter/analysis/scan/finding.h"

namespace fragstep {

// For a captured frame: the uniforms that its program never set, and for which another value changes the picture.
// Sound programs leave many unset, such as the arrays of lights that they do not have.
std::vector<Finding> findUnsetUniforms(const Player& player, const AnalysisOptions& options);

}  // namespace fragstep
