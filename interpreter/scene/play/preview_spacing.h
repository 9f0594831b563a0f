#pragma once

#include <cstddef>

#include "interpreter/scene/target_plan.h"

namespace fragstep {

// The quadSpacing with which a preview runs the pass; 1 for a pass that is better run whole.
int quadSpacingOfPreview(const TargetPlan& plan, std::size_t pass, Size picture);

}  // namespace fragstep
