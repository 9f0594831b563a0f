#pragma once

#include <string>
#include <string_view>

// Paths in the files that the window keeps from one run to the next.
namespace fragstep {

// Absolute, so that the path means the same in another working folder.
std::string lastingPath(const std::string& path);

// A path may hold any bytes and JSON only UTF-8, so bytes beyond ASCII are written as in a URL.
std::string escapePath(std::string_view path);
std::string unescapePath(const std::string& escaped);

}  // namespace fragstep
