#pragma once

#include <vector>

#include "interpreter/scene/player.h"

namespace fragstep {

// Of all passes, those of shared code once. `player`, if it plays this compile, adds its notes on inputs.
std::vector<Problem> problemsOf(const CompiledScene& compiled, const Player* player);

// Appends those that are not hidden and not there yet.
void addShownFiles(const SourceSet& sources, std::vector<SourceFile>& files);

}  // namespace fragstep
