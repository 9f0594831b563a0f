#pragma once

#include <string_view>

#include "interpreter/scene/meshes/mesh.h"

namespace fragstep {

// `name` must be one of builtInMeshNames. Every shape faces outwards and fits between -1 and 1.
Mesh builtInMesh(std::string_view name);

}  // namespace fragstep
