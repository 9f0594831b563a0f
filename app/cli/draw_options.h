#pragma once

#include "app/cli/arguments.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

// Chooses the draw, and applies to it the options for its vertex shader, mesh and state. An option that a draw without
// a mesh cannot use leaves a warning in the scene's notes. Throws UsageError.
void applyDrawOptions(const Arguments& arguments, Scene& scene);

}  // namespace fragstep
