#pragma once

#include <string_view>
#include <vector>

#include "interpreter/scene/embedded/program_tokens.h"

namespace fragstep::embedded {

std::vector<ScriptBlock> scriptsOf(std::string_view html);  // Those outside comments, in order.
bool holdsJavaScript(const ScriptBlock& block, std::string_view html);

}  // namespace fragstep::embedded
