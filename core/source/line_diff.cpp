#include "core/source/line_diff.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

// Myers' search keeps a row for each edit, so its memory grows with the square of this limit.
constexpr int kMostLineEdits = 2000;
constexpr std::size_t kMostLineComparisons = 100'000;

using LineSpan = std::span<const std::string_view>;
using Frontier = std::vector<int>;  // After d edits: how far each diagonal -d, -d + 2 ... d gets in the old text.

bool reachedByInsertion(const Frontier& earlier, int slot) {
  return slot == 0 || (slot < std::ssize(earlier) && earlier[slot - 1] < earlier[slot]);
}

std::vector<LineChange> retraceEdits(const std::vector<Frontier>& rows, int slot) {
  std::vector<LineChange> changes;
  for (int edits = static_cast<int>(rows.size()) - 1; edits > 0; --edits) {
    const bool inserted = reachedByInsertion(rows[edits - 1], slot);
    if (!inserted) --slot;
    const int x = rows[edits - 1][slot];
    const int y = x - (2 * slot - (edits - 1));
    const LineChange change{x, inserted ? x : x + 1, y, inserted ? y + 1 : y};
    if (!changes.empty() && changes.back().oldBegin == change.oldEnd) {
      changes.back().oldBegin = x;
      changes.back().newBegin = y;
    } else {
      changes.push_back(change);
    }
  }
  std::ranges::reverse(changes);
  return changes;
}

std::optional<std::vector<LineChange>> fewestEdits(LineSpan before, LineSpan after) {
  std::vector<Frontier> rows;
  for (int edits = 0; edits <= kMostLineEdits; ++edits) {
    rows.emplace_back(edits + 1);
    for (int slot = 0; slot <= edits; ++slot) {
      int x = 0;
      if (edits > 0) {
        const Frontier& earlier = rows[edits - 1];
        x = reachedByInsertion(earlier, slot) ? earlier[slot] : earlier[slot - 1] + 1;
      }
      int y = x - (2 * slot - edits);
      while (x < std::ssize(before) && y < std::ssize(after) && before[x] == after[y]) ++x, ++y;
      rows[edits][slot] = x;
      if (x == std::ssize(before) && y == std::ssize(after)) return retraceEdits(rows, slot);
    }
  }
  return std::nullopt;
}

// How many bytes two lines share at their start and end, ignoring indentation.
int likeness(std::string_view left, std::string_view right) {
  for (std::string_view* line : {&left, &right})
    line->remove_prefix(std::min(line->find_first_not_of(" \t"), line->size()));
  const auto start = std::ranges::mismatch(left, right).in1 - left.begin();
  const auto end = std::mismatch(left.rbegin(), left.rend() - start, right.rbegin(), right.rend() - start).first;
  return static_cast<int>(start + (end - left.rbegin()));
}

// Pairs a change's old and new lines, in order, for the greatest total likeness. Each pair indexes the two sides.
std::vector<std::pair<int, int>> likeliestPairs(LineSpan before, LineSpan after) {
  std::vector<std::pair<int, int>> pairs;
  if (before.empty() || after.empty() || before.size() * after.size() > kMostLineComparisons) return pairs;
  std::vector best(before.size() + 1, std::vector<int>(after.size() + 1));  // Likeness from (x, y) onwards.
  for (std::size_t x = before.size(); x-- > 0;) {
    for (std::size_t y = after.size(); y-- > 0;) {
      best[x][y] = std::max({best[x + 1][y], best[x][y + 1], best[x + 1][y + 1] + likeness(before[x], after[y])});
    }
  }
  for (int x = 0, y = 0; best[x][y] > 0;) {
    const int here = likeness(before[x], after[y]);
    if (here > 0 && best[x][y] == best[x + 1][y + 1] + here) {
      pairs.emplace_back(x++, y++);
    } else {
      ++(best[x][y] == best[x + 1][y] ? x : y);
    }
  }
  return pairs;
}

}  // namespace

std::vector<std::string_view> splitIntoLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

std::vector<LineChange> diffLines(LineSpan before, LineSpan after) {
  const int shared = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
  before = before.subspan(shared);
  after = after.subspan(shared);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  const LineChange everything{0, static_cast<int>(before.size()), 0, static_cast<int>(after.size())};
  std::vector<LineChange> changes = fewestEdits(before, after).value_or(std::vector{everything});
  for (LineChange& change : changes) {
    change = {change.oldBegin + shared, change.oldEnd + shared, change.newBegin + shared, change.newEnd + shared};
  }
  return changes;
}

std::optional<std::string> mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs) {
  struct Hunk {
    LineChange change;
    LineSpan lines;
  };
  const std::vector<std::string_view> original = splitIntoLines(base);
  const std::vector<std::vector<std::string_view>> versions{splitIntoLines(mine), splitIntoLines(theirs)};
  std::vector<Hunk> hunks;
  for (const LineSpan version : versions) {
    for (const LineChange& change : diffLines(original, version)) {
      hunks.push_back({change, version.subspan(change.newBegin, change.newEnd - change.newBegin)});
    }
  }
  std::ranges::sort(hunks, {}, [](const Hunk& hunk) { return hunk.change.oldBegin; });

  std::vector<std::string_view> merged;
  const Hunk* last = nullptr;
  for (const Hunk& hunk : hunks) {
    const int copied = last != nullptr ? last->change.oldEnd : 0;
    if (last != nullptr && hunk.change.oldBegin <= copied) {
      const bool samePlace = hunk.change.oldBegin == last->change.oldBegin && hunk.change.oldEnd == copied;
      if (samePlace && std::ranges::equal(hunk.lines, last->lines)) continue;
      return std::nullopt;
    }
    merged.insert(merged.end(), original.begin() + copied, original.begin() + hunk.change.oldBegin);
    merged.insert(merged.end(), hunk.lines.begin(), hunk.lines.end());
    last = &hunk;
  }
  merged.insert(merged.end(), original.begin() + (last != nullptr ? last->change.oldEnd : 0), original.end());
  return fmt::format("{}", fmt::join(merged, "\n"));
}

LinePairs::LinePairs(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> oldLines = splitIntoLines(before);
  const std::vector<std::string_view> newLines = splitIntoLines(after);
  old_.assign(newLines.size(), kAbsent);
  new_.assign(oldLines.size(), kAbsent);
  rewritten_.assign(newLines.size(), false);
  int from = 0;
  int to = 0;
  // Pairs successive lines until either text reaches its given line, then skips to those lines.
  const auto resumeAt = [&](int oldEnd, int newEnd) {
    for (; from < oldEnd && to < newEnd; ++from, ++to) {
      old_[to] = from;
      new_[from] = to;
      rewritten_[to] = oldLines[from] != newLines[to];
    }
    from = oldEnd;
    to = newEnd;
  };
  for (const LineChange& change : diffLines(oldLines, newLines)) {
    const LineSpan removed = LineSpan(oldLines).subspan(change.oldBegin, change.oldEnd - change.oldBegin);
    const LineSpan added = LineSpan(newLines).subspan(change.newBegin, change.newEnd - change.newBegin);
    for (const auto& [x, y] : likeliestPairs(removed, added)) resumeAt(change.oldBegin + x, change.newBegin + y);
    resumeAt(change.oldEnd, change.newEnd);
  }
  resumeAt(static_cast<int>(oldLines.size()), static_cast<int>(newLines.size()));
}

}  // namespace fragstep
