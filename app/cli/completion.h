#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace fragstep {

// What the shells' scripts get from `fragstep --complete WORD...`, where the last word is being typed. Each line is a
// choice, perhaps with a tab and its meaning, or ":files" or ":folders", which the shell lists itself.
std::string completions(std::span<const Command* const> commands, std::span<const std::string> words);

}  // namespace fragstep
