#pragma once

#include <string>

#include "core/source/json_node.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

// Reads the API's form and the site's export. `path` is empty for pasted text; `shader` is an id or a name among
// several, or empty for the first. Throws InputError.
Scene readShadertoy(const JsonNode& root, const std::string& path, const std::string& shader);

}  // namespace fragstep
