#pragma once

#include <string_view>

namespace fragstep {

// False, with `text` unchanged, if it does not start so.
inline bool dropPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace fragstep
