#include "core/support/spelling.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace fragstep {
namespace {

constexpr std::size_t kLongestSuggestion = 64;

// The edit distance, doubled: a wrong case costs 1; an insertion, deletion, replacement or swap of neighbours costs 2.
std::size_t editDistance(std::string_view from, std::string_view to) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> row(to.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = 2 * j;
  std::vector<std::size_t> previous = row;
  std::vector<std::size_t> older = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = 2 * i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : lower(from[i - 1]) == lower(to[j - 1]) ? 1 : 2;
      row[j] = std::min({previous[j] + 2, row[j - 1] + 2, previous[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 2);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view closestName(std::string_view word, std::span<const std::string_view> candidates) {
  if (word.size() > kLongestSuggestion) return {};
  // Allows one edit for every three characters; a shorter word may differ only in case.
  std::size_t allowed = std::max(2 * (word.size() / 3), word.size() > 1 ? std::size_t{1} : 0);
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    const std::size_t gap = std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
    if (2 * gap > allowed || candidate == word) continue;
    const std::size_t distance = editDistance(word, candidate);
    if (distance > allowed) continue;
    best = candidate;
    allowed = distance - 1;
  }
  return best;
}

std::string suggestName(std::string_view name, std::span<const std::string_view> known) {
  const std::string_view closest = closestName(name, known);
  return closest.empty() ? "" : "; did you mean '" + std::string(closest) + "'?";
}

}  // namespace fragstep
