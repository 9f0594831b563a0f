#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/shader_parameter.h"

namespace fragstep::limits {

inline constexpr std::size_t kIsfPasses = 64;
inline constexpr std::size_t kIsfInputs = 1024;  // And as many imported pictures, and choices in a list.

}  // namespace fragstep::limits

// The JSON in the first comment of an ISF shader, in versions 1 and 2 of the specification.
namespace fragstep {

struct IsfInput {
  std::string_view type;  // In GLSL.
  ShaderParameter parameter;
  std::vector<std::string> paths;  // Of an imported picture, from the shader's folder.
};

struct IsfPass {
  std::string target;  // May be empty.
  std::string width = "$WIDTH";
  std::string height = "$HEIGHT";
  bool persistent = false;
  bool holdsFloats = false;
};

struct IsfHeader {
  std::vector<IsfInput> inputs;
  std::vector<IsfPass> passes;  // Empty for one plain pass.
};

// Other programs keep JSON in a first comment too, so this also looks for ISF's keys or names.
bool startsWithIsfHeader(std::string_view text);

// Empty for a text with no header. Throws InputError at a line and column of the file called `name`.
IsfHeader readIsfHeader(std::string_view text, const std::string& name);

}  // namespace fragstep
