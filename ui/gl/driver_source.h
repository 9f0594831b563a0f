#pragma once

#include <string>
#include <vector>

#include "interpreter/scene/compiled_scene.h"
#include "ui/gl/driver_names.h"

namespace fragstep {

// One stage of a pass as a desktop GLSL shader, which declares the uniform kSizeUniform.
struct DriverSource {
  std::string text;
  std::vector<Span> lines;     // Where each line came from; invalid for those that are not the user's.
  bool marksDiscards = false;  // See FragmentOutputs::PictureWithDiscards.
};

// Works from the preprocessed text, not the IR, so that the driver remains an independent judge of what it means.
// Variables start at zero, as in the interpreter and in WebGL. Throws GlUnavailable.
// For `ownOutput`, see Player::showsOwnOutput.
DriverSource driverSourceOf(const CompiledPass& pass, ir::Stage stage, const DriverNames& names, bool ownOutput,
                            int glslVersion);

}  // namespace fragstep
