#pragma once

#include <string_view>

namespace fragstep {

// Removes `prefix` from the start of `text`. False, with `text` unchanged, if the prefix is not there.
inline bool dropPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace fragstep
