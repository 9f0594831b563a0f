#include "app/cli/command.h"

#include <algorithm>

namespace fragstep {

std::vector<std::string_view> Option::choices() const {
  const bool fixed = value.find('|') != std::string_view::npos &&
                     std::ranges::none_of(value, [](char c) { return c >= 'A' && c <= 'Z'; });
  std::vector<std::string_view> words;
  for (std::size_t start = 0; fixed && start < value.size(); start += words.back().size() + 1) {
    words.push_back(value.substr(start, value.find('|', start) - start));
  }
  return words;
}

std::string Option::spellings() const { return std::string(letter).append(letter.empty() ? "" : ", ").append(name); }

}  // namespace fragstep
