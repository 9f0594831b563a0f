#pragma once

#include <string>
#include <vector>

#include "interpreter/scene/compiled_scene.h"
#include "ui/gl/driver_names.h"

namespace fragstep {

// A pass as one desktop GLSL shader. It writes the picture to location 0 and, if it `discards`, 1 to location 1.
// The shader declares the uniform kSizeUniform.
struct DriverSource {
  std::string text;
  std::vector<Span> lines;  // Where each line came from; invalid for those that are not the user's.
  bool discards = false;
};

// Works from the preprocessed text, not the IR, so that the driver remains an independent judge of what it means.
// Variables start at zero, as in the interpreter and in WebGL. Throws GlUnavailable.
DriverSource driverSourceOf(const CompiledPass& pass, const DriverNames& names, int glslVersion);

}  // namespace fragstep
