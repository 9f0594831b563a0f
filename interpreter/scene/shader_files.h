#pragma once

#include <span>
#include <string>
#include <vector>

namespace fragstep {

// The files under `folder` whose names are those of shaders, scenes or programs, in sorted order. Hidden folders and
// node_modules are left out. So is whatever an exclusion matches: a pattern with '*' that fits a name, or the end of a
// path. Throws InputError for a folder that cannot be read.
std::vector<std::string> shaderFilesUnder(const std::string& folder, std::span<const std::string> exclusions);

bool hasShaderName(const std::string& path);  // Whether that list would have the file.
bool isExcluded(const std::string& path, std::span<const std::string> exclusions);

}  // namespace fragstep
