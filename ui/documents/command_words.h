#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// Splits a typed command at blanks, where quotes keep a word together. No shell sees it, so nothing is expanded but a
// "~/" that starts a word. Throws InputError for a quote that is not closed.
std::vector<std::string> wordsOfCommand(std::string_view command);

std::string withHomeFolder(std::string_view typedPath);  // In place of a leading "~".

}  // namespace fragstep
