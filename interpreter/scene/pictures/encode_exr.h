#pragma once

#include <string>

#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

// RGBA in 32-bit floats, with ZIP compression. Throws InputError at `name` in a build without OpenEXR.
std::string encodeExr(const Picture& picture, const std::string& name);

}  // namespace fragstep
