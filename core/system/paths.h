#pragma once

#include <string>
#include <string_view>

// Throughout fragstep, a path is a std::string in UTF-8. On Linux it may also hold a name's bytes that are not UTF-8.
// On Windows, the paths that these functions give have forward slashes.
namespace fragstep {

// For "a/b.scene.json", these give "a", "b.scene.json", "b.scene" and "a/b.scene". A bare name has an empty folder.
std::string folderOf(const std::string& path);
std::string fileNameOf(std::string_view path);
std::string stemOf(std::string_view path);
std::string withoutExtension(std::string_view path);

// "a/b" for "/a/b"; empty for a root folder.
std::string withoutRoot(std::string_view path);
bool isAbsolutePath(std::string_view path);

// Whether `path` is `folder` or lies under it, going by their text alone.
bool liesIn(const std::string& path, std::string_view folder);

// `folder`, a separator and `name`; or only `name`, if that is absolute.
std::string appendPath(std::string_view folder, std::string_view name);

// Folds "." and ".." without looking at the disk.
std::string normalPath(std::string_view path);

// Gives `path` back if the working folder has been removed.
std::string absolutePath(const std::string& path);

// Absolute, with every symbolic link followed. Empty if `path` does not exist.
std::string canonicalPath(const std::string& path);

// For a name written in a user's file: `relative` as seen from `folder`, with "." and ".." folded where no symbolic
// link makes that wrong. Where the name as written does not exist, backslashes count as separators, as on Windows.
std::string joinPath(const std::string& folder, std::string_view relative);

std::string withNativeSeparators(std::string_view path);  // For other programs.

// The inverse of joinPath.
std::string relativePath(const std::string& folder, const std::string& path);

}  // namespace fragstep
