#include "core/system/paths.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace fragstep {

std::string folderOf(const std::string& path) { return std::filesystem::path(path).parent_path().string(); }

std::string joinPath(const std::string& folder, std::string_view relative) {
  std::error_code ignored;
  std::filesystem::path joined = std::filesystem::path(folder) / relative;
  if (!std::filesystem::exists(joined, ignored)) {
    std::string forward(relative);
    std::ranges::replace(forward, '\\', '/');
    joined = std::filesystem::path(folder) / forward;
  }
  const std::filesystem::path folded = joined.lexically_normal();
  const bool same = !std::filesystem::exists(joined, ignored) || std::filesystem::equivalent(joined, folded, ignored);
  return (same ? folded : joined).string();
}

std::string relativePath(const std::string& folder, const std::string& path) {
  std::error_code error;
  // Only folders are resolved, so that a shader which is itself a link keeps its name.
  const std::filesystem::path full = std::filesystem::absolute(path, error);
  const std::filesystem::path base = std::filesystem::absolute(folder.empty() ? "." : folder, error);
  const std::filesystem::path between = std::filesystem::proximate(full.parent_path(), base, error);
  return error ? path : (between / full.filename()).lexically_normal().generic_string();
}

}  // namespace fragstep
