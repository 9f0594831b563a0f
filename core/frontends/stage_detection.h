#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace fragstep {

// The first few functions that WGSL's `@vertex` or `@fragment` marks, in the text's order. Comments do not count.
std::vector<std::string> markedEntryPoints(std::string_view text, ir::Stage stage);

}  // namespace fragstep
