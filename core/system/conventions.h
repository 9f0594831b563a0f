#pragma once

#include <string>
#include <vector>

// For use inside core/system: where each operating system keeps things.
namespace fragstep {

std::vector<std::string> fontFolders();
std::vector<std::string> usualProgramFolders();  // Of programs that their installers leave off the PATH.

}  // namespace fragstep
