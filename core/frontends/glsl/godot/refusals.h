#pragma once

#include "core/frontends/glsl/godot/built_ins.h"

namespace fragstep::check::godot {

// Warns of what runs here as it would in GLSL, but stops Godot 4 from compiling the shader.
void warnOfRefusals(Context& context, const syntax::Tree& tree, const BuiltIns& builtIns);

}  // namespace fragstep::check::godot
