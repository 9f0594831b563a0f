#include "core/system/paths.h"

#include <algorithm>
#include <system_error>

#include "core/system/native_path.h"

namespace fragstep {
namespace {

// GCC's library would fold the two slashes that begin a Windows share's name into one.
std::filesystem::path foldedPath(const std::filesystem::path& path) {
  const bool isShare = kOnWindows && fromNative(path).starts_with("//");
  return isShare ? toNative("/" + fromNative(path.lexically_normal())) : path.lexically_normal();
}

}  // namespace

std::string folderOf(const std::string& path) { return fromNative(toNative(path).parent_path()); }
std::string fileNameOf(std::string_view path) { return fromNative(toNative(path).filename()); }
std::string stemOf(std::string_view path) { return fromNative(toNative(path).stem()); }
std::string withoutExtension(std::string_view path) { return fromNative(toNative(path).replace_extension()); }
std::string withoutRoot(std::string_view path) { return fromNative(toNative(path).relative_path()); }
bool isAbsolutePath(std::string_view path) { return toNative(path).has_root_directory(); }
std::string normalPath(std::string_view path) { return fromNative(foldedPath(toNative(path))); }

bool liesIn(const std::string& path, std::string_view folder) {
  return !folder.empty() && (path + '/').starts_with(appendPath(folder, ""));
}

std::string appendPath(std::string_view folder, std::string_view name) {
  return fromNative(toNative(folder) / toNative(name));
}

std::string absolutePath(const std::string& path) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(toNative(path.empty() ? "." : path), error);
  return error ? path : fromNative(whole);
}

std::string canonicalPath(const std::string& path) {
  std::error_code ignored;
  return fromNative(std::filesystem::canonical(toNative(path), ignored));
}

std::string joinPath(const std::string& folder, std::string_view relative) {
  std::error_code ignored;
  std::filesystem::path joined = toNative(folder) / toNative(relative);
  if (!std::filesystem::exists(joined, ignored)) {
    std::string forward(relative);
    std::ranges::replace(forward, '\\', '/');
    joined = toNative(folder) / toNative(forward);
  }
  const std::filesystem::path folded = foldedPath(joined);
  const bool same = !std::filesystem::exists(joined, ignored) || std::filesystem::equivalent(joined, folded, ignored);
  return fromNative(same ? folded : joined);
}

std::string withNativeSeparators(std::string_view path) { return toNative(path).make_preferred().string(); }

std::string relativePath(const std::string& folder, const std::string& path) {
  std::error_code error;
  // Only folders are resolved, so that a shader which is itself a link keeps its name.
  const std::filesystem::path full = toNative(absolutePath(path));
  const std::filesystem::path between =
      std::filesystem::proximate(full.parent_path(), toNative(absolutePath(folder)), error);
  return error ? path : fromNative((between / full.filename()).lexically_normal().generic_u8string());
}

}  // namespace fragstep
