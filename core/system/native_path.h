#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace fragstep {

inline constexpr bool kOnWindows = std::filesystem::path::preferred_separator != '/';

// The only conversions between our paths and the standard library's, for use inside core/system. On Windows,
// std::filesystem::path(std::string) would not read UTF-8. Elsewhere the bytes pass unchanged, valid UTF-8 or not.
inline std::filesystem::path toNative(std::string_view path) { return std::u8string(path.begin(), path.end()); }

inline std::string fromNative(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  std::string result(text.begin(), text.end());
  if constexpr (kOnWindows) std::ranges::replace(result, '\\', '/');
  return result;
}

}  // namespace fragstep
