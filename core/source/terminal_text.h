#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// Whether a terminal would obey the character and not show it: the C0 and C1 controls other than tab and line feed,
// DEL, and the embeddings, overrides and isolates of bidirectional text.
bool drivesTerminal(char32_t code);

// Spells each such character as "\u001b", and each byte that is not UTF-8 as "\x9b". JSON keeps its value.
std::string terminalSafe(std::string_view text);

}  // namespace fragstep
