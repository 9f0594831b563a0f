#pragma once

#include "core/ir/module.h"
#include "core/source/source_set.h"

namespace fragstep {

// A vertex shader that places a mesh before the camera, and gives each varying that the fragment shader reads the value
// that its name and type suggest. It is GLSL that needs no host.
SourceFile makeVertexShader(const ir::Module& fragment);

}  // namespace fragstep
