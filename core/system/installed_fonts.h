#pragma once

#include <map>
#include <string>

namespace fragstep {

// The paths of the fonts on this machine, by file name.
std::map<std::string, std::string> installedFonts();

}  // namespace fragstep
