#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fragstep {

constexpr char32_t kReplacementCharacter = 0xFFFD;

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = true;  // A byte that starts no character counts as one U+FFFD.
};

// `offset` must lie inside `text`.
Character characterAt(std::string_view text, std::size_t offset);

constexpr bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// Spaces and invisible characters beyond ASCII, such as text pasted from a web page brings along.
bool isUnicodeSpace(char32_t code);

// How many cells of a terminal a character takes: 0, 1 or 2.
int cellsOf(char32_t code);

}  // namespace fragstep
