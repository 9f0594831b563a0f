#include "ui/shell/palette/name_match.h"

#include <algorithm>
#include <string>
#include <vector>

namespace fragstep {
namespace {

// In lower case, with the American spellings of the words that our labels have.
std::vector<std::string> searchWordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char character : text.substr(0, text.rfind("…"))) {
    if (std::string_view(" ?:,()").find(character) == std::string_view::npos) {
      words.back() += character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  for (std::string& word : words) {
    for (const auto& [ours, theirs] :
         {std::pair<std::string_view, std::string_view>{"colou", "colo"}, {"imis", "imiz"}, {"alys", "alyz"}}) {
      if (const std::size_t at = word.find(ours); at != std::string::npos) word.replace(at, ours.size(), theirs);
    }
  }
  return words;
}

}  // namespace

std::optional<int> rankOfMatch(std::string_view query, std::string_view name, std::string_view category) {
  const std::vector<std::string> wanted = searchWordsOf(query);
  const std::vector<std::string> named = searchWordsOf(name);
  const std::vector<std::string> filed = searchWordsOf(category);
  if (wanted.empty() || wanted == named) return 0;
  std::string initials;
  for (const std::string& word : named) initials += word.front();
  int rank = static_cast<int>(named.size());
  for (const std::string& word : wanted) {
    const auto starts = [&](const std::string& other) { return other.starts_with(word); };
    const auto holds = [&](const std::string& other) { return other.find(word) != std::string::npos; };
    if (std::ranges::any_of(named, starts)) continue;
    const bool isInitials = wanted.size() == 1 && initials.starts_with(word);
    if (!isInitials && !std::ranges::any_of(named, holds) && !std::ranges::any_of(filed, starts)) return std::nullopt;
    rank += 40;
  }
  return !named.empty() && named.front().starts_with(wanted.front()) ? rank : rank + 20;
}

}  // namespace fragstep
