#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// For words that people type, where spaces and the case of ASCII letters do not matter.
namespace fragstep {

inline constexpr std::string_view kBlankCharacters = " \t\r\n";

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlankCharacters), text.size()));
  return text.substr(0, text.find_last_not_of(kBlankCharacters) + 1);
}

inline std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

inline bool sameIgnoringCase(std::string_view first, std::string_view second) {
  return first.size() == second.size() && lowerCase(first) == lowerCase(second);
}

}  // namespace fragstep
