#include "interpreter/scene/meshes/name_words.h"

#include <cstddef>

#include "core/support/typed_text.h"

namespace fragstep {

std::vector<std::string> wordsOfName(std::string_view name) {
  const auto isIn = [&](std::size_t at, char first, char last) {
    return at < name.size() && name[at] >= first && name[at] <= last;
  };
  const auto upper = [&](std::size_t at) { return isIn(at, 'A', 'Z'); };
  const auto lower = [&](std::size_t at) { return isIn(at, 'a', 'z'); };
  const auto digit = [&](std::size_t at) { return isIn(at, '0', '9'); };
  const auto separates = [&](std::size_t at) {
    return std::string_view("_.[]").find(name[at]) != std::string_view::npos;
  };
  const auto startsWord = [&](std::size_t at) {
    if (at == 0 || separates(at - 1) || digit(at) != digit(at - 1)) return true;
    return upper(at) && (!upper(at - 1) || lower(at + 1));
  };
  std::vector<std::string> words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (separates(at)) continue;
    if (startsWord(at)) words.emplace_back();
    words.back() += lowerCase(name.substr(at, 1));
  }
  return words;
}

}  // namespace fragstep
