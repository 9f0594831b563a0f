#pragma once

#include <string>

#include "interpreter/scene/meshes/mesh.h"

namespace fragstep {

// `text` is UTF-8 with '\n' line ends. Materials are not read. Throws InputError.
Mesh readObj(std::string text, const std::string& path);

}  // namespace fragstep
