#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// Lines [oldBegin, oldEnd) became [newBegin, newEnd).
struct LineChange {
  int oldBegin = 0;
  int oldEnd = 0;
  int newBegin = 0;
  int newEnd = 0;

  bool operator==(const LineChange&) const = default;
};

// The lines exclude their '\n'. A text that ends in '\n' has an empty last line.
std::vector<std::string_view> splitIntoLines(std::string_view text);

// The smallest set of changes, in order. For texts with very little in common, a single change covers all that differs.
std::vector<LineChange> diffLines(std::span<const std::string_view> before, std::span<const std::string_view> after);

// A three-way merge. Gives nothing if the two sides change the same or neighbouring lines in different ways.
std::optional<std::string> mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs);

// Relates the lines of two versions of a text. A line that was rewritten is still the same line.
class LinePairs {
 public:
  static constexpr int kAbsent = -1;

  LinePairs() = default;
  LinePairs(std::string_view before, std::string_view after);

  int oldLine(int line) const { return line >= 0 && line < std::ssize(old_) ? old_[line] : kAbsent; }
  int newLine(int line) const { return line >= 0 && line < std::ssize(new_) ? new_[line] : kAbsent; }
  bool unchanged(int line) const { return oldLine(line) != kAbsent && !rewritten_[line]; }  // `line` is in `after`.

 private:
  std::vector<int> old_;
  std::vector<int> new_;
  std::vector<bool> rewritten_;
};

}  // namespace fragstep
