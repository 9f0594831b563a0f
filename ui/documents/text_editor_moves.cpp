#include <algorithm>

#include "core/source/characters.h"
#include "ui/documents/text_editor.h"

namespace fragstep {
namespace {

// Past any blanks, then past one run of letters or of punctuation.
int columnAfterWord(std::string_view line, int column, int direction) {
  const auto more = [&] { return direction > 0 ? column < byteLength(line) : column > 0; };
  const auto ahead = [&] { return line[direction > 0 ? column : column - 1]; };
  while (more() && isBlankByte(ahead())) column += direction;
  const bool word = more() && isWordByte(ahead());
  while (more() && !isBlankByte(ahead()) && isWordByte(ahead()) == word) column += direction;
  return column;
}

}  // namespace

void TextEditor::select(TextPosition anchor, TextPosition caret) {
  selection_ = {buffer_.clamp(anchor), buffer_.clamp(caret)};
  goalCell_.reset();
  run_ = Run::None;
}

void TextEditor::placeCaret(TextPosition position, bool extend) {
  select(extend ? selection_.anchor : position, position);
}

TextPiece TextEditor::wholeLines(int first, int last) const { return {{first, 0}, buffer_.clamp({last + 1, 0})}; }

TextPiece TextEditor::selectedLines() const {
  const auto [begin, end] = selection_.range();
  const int last = end.column == 0 && end.line > begin.line ? end.line - 1 : end.line;
  return {{begin.line, 0}, buffer_.endOfLine(last)};
}

TextPosition TextEditor::destination(CaretMove how) const {
  const auto [index, column] = caret();
  const std::string_view line = buffer_.line(index);
  switch (how) {
    case CaretMove::Left:
    case CaretMove::WordLeft:
      if (column == 0) return index == 0 ? caret() : buffer_.endOfLine(index - 1);
      return {index, how == CaretMove::Left ? previousCharacter(line, column) : columnAfterWord(line, column, -1)};
    case CaretMove::Right:
    case CaretMove::WordRight:
      if (column == byteLength(line)) return buffer_.clamp({index + 1, 0});
      return {index, how == CaretMove::Right ? nextCharacter(line, column) : columnAfterWord(line, column, 1)};
    case CaretMove::LineStart: return {index, column == indentLength(line) ? 0 : indentLength(line)};
    case CaretMove::LineEnd: return buffer_.endOfLine(index);
    case CaretMove::TextStart: return {};
    case CaretMove::TextEnd: break;
  }
  return buffer_.end();
}

void TextEditor::move(CaretMove how, bool extend) {
  if (!extend && !selection_.empty() && (how == CaretMove::Left || how == CaretMove::Right)) {
    placeCaret(how == CaretMove::Left ? selection_.range().begin : selection_.range().end);
  } else {
    placeCaret(destination(how), extend);
  }
}

void TextEditor::moveByLines(int count, bool extend) {
  const int goal = goalCell_.value_or(cellOfColumn(buffer_.line(caret().line), caret().column));
  TextPosition target{caret().line + count, 0};
  if (target.line >= 0 && target.line < buffer_.lineCount()) {
    target.column = columnNearCell(buffer_.line(target.line), static_cast<float>(goal));
  }
  placeCaret(target, extend);
  goalCell_ = goal;
}

bool TextEditor::find(const TextQuery& query, bool backwards) {
  const std::vector<TextPiece> matches = findAll(buffer_, query);
  if (matches.empty()) return false;
  const TextPiece from = selection_.range();
  const auto next = std::ranges::lower_bound(matches, backwards ? from.begin : from.end, {}, &TextPiece::begin);
  const std::ptrdiff_t count = std::ssize(matches);
  const TextPiece match = matches[(next - matches.begin() + (backwards ? count - 1 : 0)) % count];
  select(match.begin, match.end);
  return true;
}

}  // namespace fragstep
