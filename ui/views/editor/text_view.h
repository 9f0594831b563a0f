#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/documents/folding.h"
#include "ui/documents/text_editor.h"
#include "ui/views/editor/debug_looks.h"
#include "ui/views/editor/line_painter.h"

namespace fragstep {

struct TextViewEvents {
  bool clicked = false;
  std::optional<int> gutterClicked;  // A line, from 0.
  std::optional<TextPosition> menuAt;
  std::function<void()> action;     // Set when an analysis's mark was clicked.
  std::optional<ImRect> caretCell;  // On the screen, if the caret is in view.
};

// One document's scrolling text with its gutter. Only the visible lines are drawn.
class TextView {
 public:
  struct Content {
    TextEditor& editor;
    DebugLooks& looks;
    Folding& folding;
    const Vocabulary& vocabulary;
    std::span<const TextPiece> matches;
    bool focused = false;
    std::function<bool(int line)> isInactive;  // The line is in an `#if` branch that is not taken.
    std::function<std::string(TextPosition)> describeName;
  };

  TextViewEvents draw(const Content& content, ImVec2 size);

  void showCaret() { reveal_ = std::max(reveal_, Reveal::Edge); }
  void centreCaret() { reveal_ = Reveal::Centre; }  // No scrolling if the caret is well in view.
  void scrollByLines(int lines) { pendingLines_ += lines; }
  int linesInPage() const { return linesInPage_; }

 private:
  enum class Reveal : std::uint8_t { None, Edge, Centre };

  // A line that keeps its place on the screen when folds open or close.
  struct Anchor {
    int line = 0;
    int row = 0;
    std::uint64_t foldRevision = 0;
  };

  void scrollAsAsked(const Content& content, const SourceColumns& columns, ImVec2 size);
  void followMouse(const Content& content, const SourceColumns& columns, float top, TextViewEvents& events);
  void drawRow(const Content& content, const SourceColumns& columns, float top, int line);
  void drawFold(const Content& content, const SourceColumns& columns, float top, const UnusedLines& fold);
  void drawTooltip(const std::optional<HoveredValue>& value);

  Highlighter highlighter_;
  ImVec2 scroll_;
  Anchor anchor_;
  float scrolledRow_ = 0;       // The height of a row when `scroll_` was set; text zoom changes it.
  std::optional<int> shownIn_;  // The ImGui frame last drawn in; all documents share one ImGui window.
  float widest_ = 0;            // The longest line drawn so far, in cells.
  int linesInPage_ = 1;
  int pendingLines_ = 0;
  Reveal reveal_ = Reveal::None;

  int clicks_ = 0;  // 1 selects characters, 2 words and 3 lines.
  double clickTime_ = 0;
  TextPiece grabbed_;
  bool selecting_ = false;

  std::optional<ImVec2> pointer_;
  std::optional<double> pointerMoved_;
  std::uint64_t revision_ = 0;
  PointedAt pointed_;
  std::optional<TextPiece> outlined_;
  std::vector<TextPosition> brackets_;
};

}  // namespace fragstep
