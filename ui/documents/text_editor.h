#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ui/documents/text_buffer.h"
#include "ui/documents/text_search.h"

namespace fragstep {

enum class CaretMove : std::uint8_t { Left, Right, WordLeft, WordRight, LineStart, LineEnd, TextStart, TextEnd };

// A text with a selection, and the edits of keys and mouse. A read-only editor ignores every edit but `assign`.
class TextEditor {
 public:
  explicit TextEditor(std::string_view text = {}, bool readOnly = false) : buffer_(text), readOnly_(readOnly) {}

  const TextBuffer& buffer() const { return buffer_; }
  bool readOnly() const { return readOnly_; }
  const TextSelection& selection() const { return selection_; }
  TextPosition caret() const { return selection_.caret; }
  std::string selectedText() const { return buffer_.text(selection_.range()); }

  void select(TextPosition anchor, TextPosition caret);
  void placeCaret(TextPosition position, bool extend = false);
  void selectAll() { select({}, buffer_.end()); }
  TextPiece wholeLines(int first, int last) const;  // With the last line's line end.
  void move(CaretMove how, bool extend = false);
  void moveByLines(int count, bool extend = false);

  void type(char32_t character);
  void newLine();                     // Keeps the indent, and deepens it after an opening brace.
  void erase(CaretMove towards);      // The selection, or else as far as the caret would move.
  void paste(std::string_view text);  // Any bytes. Throws InputError if the text would pass limits::kSourceBytes.
  std::string copy() const;           // The selection, or else the caret's line.
  std::string cut();
  void tab();                  // Indents the selected lines, or types one indent.
  void indent(int direction);  // 1 or -1.
  void toggleComment();
  void duplicateLines();
  void deleteLines();
  void shiftLines(int direction);  // Swaps the selected lines with the line above (-1) or below (1).
  void undo();
  void redo();

  // Selects the next match, going round at the end. False if there is none.
  bool find(const TextQuery& query, bool backwards = false);
  void replaceAndFind(const TextQuery& query, std::string_view replacement);
  int replaceAll(const TextQuery& query, std::string_view replacement);  // Throws as `paste` does.

  // Takes another version of the text as one undoable step that touches only the lines that differ.
  void assign(std::string_view text);

  // Ends the run of typing that is undone together.
  void closeStep() { run_ = Run::None; }

 private:
  enum class Run : std::uint8_t { None, Typing, Erasing };

  bool beginEdit(Run run = Run::None);
  void endEdit(Run run = Run::None);
  void replaceSelection(std::string_view text);
  void replaceAndFollow(TextPiece range, std::string_view text);
  TextPosition destination(CaretMove how) const;
  TextPiece selectedLines() const;  // Without the last line's line end.
  std::string indentUnit() const;

  TextBuffer buffer_;
  bool readOnly_;
  TextSelection selection_;
  std::optional<int> goalCell_;  // Where moving up and down tries to stay.
  Run run_ = Run::None;
};

}  // namespace fragstep
