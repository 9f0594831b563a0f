#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/support/typed_text.h"

namespace fragstep {

struct TextLine {
  std::string_view text;  // Without the line end.
  std::size_t begin = 0;  // In the whole text.
  int number = 0;         // From 1.

  std::size_t end() const { return begin + text.size(); }
};

// The lines in which `mark` stands; all lines if it is empty.
inline std::vector<TextLine> linesHolding(std::string_view text, std::string_view mark) {
  std::vector<TextLine> lines;
  int number = 1;
  std::size_t counted = 0;
  for (std::size_t at = text.find(mark); at < text.size(); at = text.find(mark, lines.back().end() + 1)) {
    const std::size_t begin = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    number += static_cast<int>(std::ranges::count(text.substr(counted, begin - counted), '\n'));
    counted = begin;
    lines.push_back({text.substr(begin, text.find('\n', at) - begin), begin, number});
  }
  return lines;
}

// Removes the first run of characters that are not blank from `text`, and gives it.
inline std::string_view takeWord(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kBlankCharacters));
  text = trimmed(text.substr(word.size()));
  return word;
}

// Likewise for text in double quotes, which it leaves out; without quotes, a word. The closing quote may be missing.
inline std::string_view takeQuoted(std::string_view& text) {
  text = trimmed(text);
  if (!text.starts_with('"')) return takeWord(text);
  const std::string_view inside = text.substr(1, text.find('"', 1) - 1);
  text.remove_prefix(std::min(inside.size() + 2, text.size()));
  return inside;
}

}  // namespace fragstep
