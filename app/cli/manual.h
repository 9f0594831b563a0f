#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace fragstep {

std::string manualPage(std::span<const Command* const> commands);  // In roff, for section 1.

}  // namespace fragstep
