#pragma once

#include <vector>

#include "interpreter/scene/player.h"

namespace fragstep {

// The uniforms to offer a user who looks at `run`: those that it reads, and the parameters that any other pass of a
// pass system reads. The shader's own come before the host's, and those in no group come first.
std::vector<UniformInfo> offeredUniforms(const Player& player, PassRun run);

}  // namespace fragstep
