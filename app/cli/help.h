#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace fragstep {

inline constexpr std::string_view kExitStatusHelp =
    "0 done, 1 bad shader or input, 2 bad usage, 3 a --fail option or --against tripped.";

std::string usageOf(const Command& command);
std::string helpOnFiles();
std::string programHelp(std::span<const Command* const> commands);
std::string commandHelp(const Command& command);

}  // namespace fragstep
