#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/embedded/program_language.h"

namespace fragstep {

struct NeighbourConstant {
  std::string name;
  std::string value;
  std::string path;  // Of the file that gave it.
};

// The values of names that the program at `path` uses but does not define. Each comes from the file that an import or
// an #include names. Where files share their globals, as Lua's and a page's scripts do, it comes from the one file that
// defines it, in the program's folder or else the folder above.
std::vector<NeighbourConstant> findNeighbourConstants(const std::set<std::string>& names, const std::string& path,
                                                      std::string_view text, ProgramLanguage language);

}  // namespace fragstep
