#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/documents/text_editor.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// The bar above the text: find, find and replace, or go to line.
class FindBar {
 public:
  enum class Mode : std::uint8_t { Closed, Find, Replace, GoToLine };
  struct Events {
    bool moved = false;  // Whether the editor's selection moved.
    bool clicked = false;
    bool closed = false;
  };

  void open(Mode mode, const TextEditor& editor);
  void close();
  bool isOpen() const { return mode_ != Mode::Closed; }

  Events draw(TextEditor& editor, bool focused);
  bool findAgain(TextEditor& editor, bool backwards) const { return editor.find(query_, backwards); }
  std::span<const TextPiece> matches(const TextEditor& editor);

 private:
  void drawFindRow(TextEditor& editor, bool focused, Events& events);
  void drawReplaceRow(TextEditor& editor, bool focused, Events& events);
  void drawLineRow(TextEditor& editor, bool focused, Events& events);
  std::string summary(const TextEditor& editor);

  Mode mode_ = Mode::Closed;
  LineField wanted_;
  LineField replacement_;
  LineField line_;
  bool inReplacement_ = false;
  TextQuery query_;
  std::string outcome_;  // What Replace all did, or why a line number was refused.

  struct Found {
    const TextEditor* editor;
    std::uint64_t revision;
    TextQuery query;
    std::vector<TextPiece> ranges;
  };
  std::optional<Found> found_;
};

}  // namespace fragstep
