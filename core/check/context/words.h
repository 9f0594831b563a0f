#pragma once

#include <string_view>

namespace fragstep::check {

// For reading names that are built from parts, such as `usampler2DArray` or `textureProjLod`.
inline bool dropPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace fragstep::check
