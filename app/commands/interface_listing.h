#pragma once

#include "app/cli/report.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// Lists each pass's uniforms, samplers, inputs and outputs with where their values come from: as a table, and under
// the JSON key "interface". Names that a host declares and the shader does not use are left out.
void reportInterface(const Player& player, bool onlyVertex, Report& report);

}  // namespace fragstep
