#pragma once

#include <string>
#include <string_view>

#include "interpreter/scene/meshes/mesh.h"

namespace fragstep {

// The default scene of a glTF or GLB file as one mesh, with each part where its node puts it. Throws InputError.
Mesh readGltf(std::string_view bytes, const std::string& path);

}  // namespace fragstep
