#pragma once

#include "interpreter/pipeline/targets.h"

namespace fragstep {

// For a preview; see DrawHooks::quadSpacing. Gives every pixel the colours and depth of its block's first pixel.
void fillBlocks(const Targets& targets, int quadSpacing);

}  // namespace fragstep
