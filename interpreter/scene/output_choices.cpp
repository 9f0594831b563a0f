#include "interpreter/scene/output_choices.h"

#include <algorithm>

namespace fragstep {

std::vector<std::string> outputChoicesOf(const ir::Module& module) {
  std::vector<std::string> names;
  for (const ir::Output& output : module.outputs) {
    if (output.role == ir::Output::Role::Colour && !output.name.starts_with("fragstep_")) names.push_back(output.name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace fragstep
