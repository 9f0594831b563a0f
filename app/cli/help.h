#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace fragstep {

std::string programHelp(std::span<const Command* const> commands);
std::string commandHelp(const Command& command);

}  // namespace fragstep
