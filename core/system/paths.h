#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// The folder that holds `path`; empty for the current one.
std::string folderOf(const std::string& path);

// `relative` as seen from `folder`, with "." and ".." folded where no symbolic link makes that wrong. Where the
// name as written does not exist, backslashes count as the separators that they are on Windows.
std::string joinPath(const std::string& folder, std::string_view relative);

// The inverse of joinPath.
std::string relativePath(const std::string& folder, const std::string& path);

}  // namespace fragstep
