#pragma once

#include "interpreter/pipeline/targets.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// Sets all of the driver's fixed-function state for a draw of `pass` into targets of `size`.
void applyDrawState(const DrawState& state, const CompiledPass& pass, Size size);

// Clears the bound framebuffer, whose layout is `layout`. Leaves the masks and the scissor changed.
void applyClear(const Clear& clear, const TargetLayout& layout);

}  // namespace fragstep
