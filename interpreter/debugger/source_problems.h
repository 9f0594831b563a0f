#pragma once

#include <vector>

#include "interpreter/scene/player.h"

namespace fragstep {

// The problems of all passes, without repeats from shared code. A `player` of this compile adds its notes on inputs.
std::vector<Problem> problemsOf(const CompiledScene& compiled, const Player* player);

// Appends the files that are not hidden and not yet listed.
void addShownFiles(const SourceSet& sources, std::vector<SourceFile>& files);

}  // namespace fragstep
