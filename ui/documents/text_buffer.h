#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// Both count from 0; the column is in bytes.
struct TextPosition {
  int line = 0;
  int column = 0;

  auto operator<=>(const TextPosition&) const = default;
};

struct TextPiece {
  TextPosition begin;
  TextPosition end;

  bool empty() const { return begin == end; }
  bool operator==(const TextPiece&) const = default;
};

struct TextSelection {
  TextPosition anchor;
  TextPosition caret;

  bool empty() const { return anchor == caret; }
  TextPiece range() const { return {std::min(anchor, caret), std::max(anchor, caret)}; }
  bool operator==(const TextSelection&) const = default;
};

// UTF-8 text as lines, with its undo history.
class TextBuffer {
 public:
  explicit TextBuffer(std::string_view text = {});

  int lineCount() const { return static_cast<int>(lines_.size()); }
  std::string_view line(int index) const { return lines_.at(index); }
  std::size_t size() const { return size_; }
  std::string text() const { return text({{}, end()}); }
  std::string text(TextPiece range) const;
  TextPosition endOfLine(int index) const { return {index, static_cast<int>(line(index).size())}; }
  TextPosition end() const { return endOfLine(lineCount() - 1); }
  TextPosition clamp(TextPosition position) const;  // To the start of a character in the text.
  std::uint64_t revision() const { return revision_; }

  // Edits from one `beginStep` to the next are undone together. Returns the end of the new text.
  void beginStep(TextSelection before);
  TextPosition replace(TextPiece range, std::string_view text);
  void endStep(TextSelection after);

  // These give the selection to go back to, or nothing if there was no step.
  std::optional<TextSelection> undo();
  std::optional<TextSelection> redo();
  bool canUndo() const { return !done_.empty(); }
  bool canRedo() const { return !undone_.empty(); }

 private:
  struct Edit {
    TextPosition at;
    std::string removed;
    std::string inserted;
  };
  struct Step {
    TextSelection before;
    TextSelection after;
    std::vector<Edit> edits;
  };

  TextPosition splice(TextPiece range, std::string_view text);

  std::vector<std::string> lines_;
  std::size_t size_ = 0;
  std::uint64_t revision_ = 0;
  std::deque<Step> done_;
  std::vector<Step> undone_;
  std::optional<TextSelection> opening_;  // Of a step that has no edit yet.
};

// Where `text` ends if it starts at `start`.
TextPosition positionAfter(TextPosition start, std::string_view text);

}  // namespace fragstep
