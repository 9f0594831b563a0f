#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>
#include <vector>

#include "core/source/characters.h"
#include "core/source/encoding.h"
#include "core/source/line_diff.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "ui/documents/text_editor.h"

namespace fragstep {
namespace {

constexpr int kLinesSampledForIndent = 400;

void requireRoomFor(std::size_t bytes) {
  if (bytes <= limits::kSourceBytes) return;
  throw InputError("", fmt::format("the text would pass the limit of {} MiB for a source file",
                                   limits::kSourceBytes / limits::kMebibyte));
}

std::string utf8Of(char32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) code = 0xFFFD;
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string text(1, static_cast<char>((tail == 0 ? 0 : 0xFF80U >> tail) | (code >> (6 * tail))));
  for (int index = tail - 1; index >= 0; --index) text += static_cast<char>(0x80 | ((code >> (6 * index)) & 0x3F));
  return text;
}

TextPosition followEdit(TextPosition position, TextPiece replaced, TextPosition newEnd) {
  if (position <= replaced.begin && position < replaced.end) return position;
  if (position < replaced.end) return std::min(position, newEnd);
  if (position.line == replaced.end.line) return {newEnd.line, newEnd.column + position.column - replaced.end.column};
  return {position.line + newEnd.line - replaced.end.line, position.column};
}

}  // namespace

bool TextEditor::beginEdit(Run run) {
  if (readOnly_) return false;
  if (run == Run::None || run != run_) buffer_.beginStep(selection_);
  return true;
}

void TextEditor::endEdit(Run run) {
  select(selection_.anchor, selection_.caret);
  buffer_.endStep(selection_);
  run_ = run;
}

void TextEditor::replaceSelection(std::string_view text) {
  const TextPosition end = buffer_.replace(selection_.range(), text);
  selection_ = {end, end};
}

void TextEditor::replaceAndFollow(TextPiece range, std::string_view text) {
  const TextPosition end = buffer_.replace(range, text);
  selection_ = {followEdit(selection_.anchor, range, end), followEdit(selection_.caret, range, end)};
}

// The text's own unit of indent: a tab, or the commonest increase in indent from a line to the next.
std::string TextEditor::indentUnit() const {
  int tabs = 0;
  int twos = 0;
  int fours = 0;
  int previous = 0;
  for (int index = 0; index < std::min(buffer_.lineCount(), kLinesSampledForIndent); ++index) {
    const std::string_view line = buffer_.line(index);
    const int depth = indentLength(line);
    if (depth == byteLength(line)) continue;
    if (depth > previous && line[0] == '\t') ++tabs;
    if (line[0] == ' ' && depth == previous + 2) ++twos;
    if (line[0] == ' ' && depth == previous + 4) ++fours;
    previous = depth;
  }
  if (tabs > std::max(twos, fours)) return "\t";
  return twos > fours ? "  " : "    ";
}

void TextEditor::type(char32_t character) {
  if (character < ' ' || character == 0x7F) return;
  const std::string_view line = buffer_.line(caret().line);
  // Each word is undone by itself.
  if (character == ' ' && caret().column > 0 && line[caret().column - 1] != ' ') closeStep();
  if (!beginEdit(Run::Typing)) return;
  const bool closesBlock = character == '}' && selection_.empty() && indentLength(line) == byteLength(line);
  replaceSelection(utf8Of(character));
  if (closesBlock) {
    const TextPosition brace{caret().line, caret().column - 1};
    if (const auto opening = matchingBracket(buffer_, brace)) {
      const std::string_view above = buffer_.line(opening->line);
      replaceAndFollow({{brace.line, 0}, brace}, above.substr(0, indentLength(above)));
    }
  }
  endEdit(Run::Typing);
}

void TextEditor::newLine() {
  if (!beginEdit()) return;
  const auto [begin, end] = selection_.range();
  const std::string_view before = buffer_.line(begin.line).substr(0, begin.column);
  const std::string margin = fmt::format("\n{}", before.substr(0, indentLength(before)));
  const std::size_t last = before.find_last_not_of(" \t");
  const bool opens = last != std::string_view::npos && before[last] == '{';
  const bool closes = opens && buffer_.line(end.line).substr(end.column).starts_with('}');
  replaceSelection(opens ? margin + indentUnit() : margin);
  if (closes) buffer_.replace({caret(), caret()}, margin);
  endEdit();
}

void TextEditor::erase(CaretMove towards) {
  if (!beginEdit(Run::Erasing)) return;
  if (selection_.empty()) selection_.caret = destination(towards);
  replaceSelection("");
  endEdit(Run::Erasing);
}

void TextEditor::paste(std::string_view text) {
  if (readOnly_ || text.empty()) return;
  requireRoomFor(text.size());
  const std::string clean = decodeText(text).text;
  requireRoomFor(buffer_.size() - selectedText().size() + clean.size());
  beginEdit();
  replaceSelection(clean);
  endEdit();
}

std::string TextEditor::copy() const {
  return selection_.empty() ? fmt::format("{}\n", buffer_.line(caret().line)) : selectedText();
}

std::string TextEditor::cut() {
  std::string text = copy();
  closeStep();
  if (selection_.empty()) {
    deleteLines();
  } else {
    erase(CaretMove::Left);
  }
  closeStep();
  return text;
}

void TextEditor::tab() {
  if (selection_.anchor.line != selection_.caret.line) {
    indent(1);
    return;
  }
  if (!beginEdit()) return;
  const std::string unit = indentUnit();
  const TextPosition at = selection_.range().begin;
  replaceSelection(unit.substr(cellOfColumn(buffer_.line(at.line), at.column) % unit.size()));
  endEdit();
}

void TextEditor::indent(int direction) {
  if (!beginEdit()) return;
  const std::string unit = indentUnit();
  const TextPiece lines = selectedLines();
  for (int index = lines.begin.line; index <= lines.end.line; ++index) {
    const std::string_view line = buffer_.line(index);
    if (line.empty()) continue;
    const int step = line[0] == '\t' ? 1 : unit == "\t" ? kTabCells : byteLength(unit);
    const int removed = direction > 0 ? 0 : std::min(step, indentLength(line));
    replaceAndFollow({{index, 0}, {index, removed}}, direction > 0 ? unit : "");
  }
  endEdit();
}

void TextEditor::toggleComment() {
  if (!beginEdit()) return;
  const TextPiece lines = selectedLines();
  std::vector<int> filled;
  int margin = std::numeric_limits<int>::max();
  bool allComments = true;
  for (int index = lines.begin.line; index <= lines.end.line; ++index) {
    const std::string_view line = buffer_.line(index);
    if (indentLength(line) == byteLength(line)) continue;
    filled.push_back(index);
    margin = std::min(margin, indentLength(line));
    allComments = allComments && line.substr(indentLength(line)).starts_with("//");
  }
  for (const int index : filled) {
    const std::string_view line = buffer_.line(index);
    const int at = allComments ? indentLength(line) : margin;
    const int removed = !allComments ? 0 : line.substr(at).starts_with("// ") ? 3 : 2;
    replaceAndFollow({{index, at}, {index, at + removed}}, allComments ? "" : "// ");
  }
  endEdit();
}

void TextEditor::duplicateLines() {
  const TextPiece lines = selectedLines();
  const std::string text = fmt::format("\n{}", buffer_.text(lines));
  requireRoomFor(buffer_.size() + text.size());
  if (!beginEdit()) return;
  const int count = buffer_.replace({lines.end, lines.end}, text).line - lines.end.line;
  selection_.anchor.line += count;
  selection_.caret.line += count;
  endEdit();
}

void TextEditor::deleteLines() {
  if (!beginEdit()) return;
  const TextPiece lines = selectedLines();
  TextPiece range = wholeLines(lines.begin.line, lines.end.line);
  if (range.end == lines.end && lines.begin.line > 0) range.begin = buffer_.endOfLine(lines.begin.line - 1);
  buffer_.replace(range, "");
  const TextPosition place{std::min(lines.begin.line, buffer_.lineCount() - 1), caret().column};
  selection_ = {place, place};
  endEdit();
}

void TextEditor::shiftLines(int direction) {
  const TextPiece lines = selectedLines();
  const int other = direction < 0 ? lines.begin.line - 1 : lines.end.line + 1;
  if (other < 0 || other >= buffer_.lineCount() || !beginEdit()) return;
  const std::string text(buffer_.line(other));
  if (direction < 0) {
    buffer_.replace({lines.end, lines.end}, fmt::format("\n{}", text));
    buffer_.replace({{other, 0}, lines.begin}, "");
  } else {
    buffer_.replace({lines.end, buffer_.endOfLine(other)}, "");
    buffer_.replace({lines.begin, lines.begin}, text + '\n');
  }
  selection_.anchor.line += direction;
  selection_.caret.line += direction;
  endEdit();
}

void TextEditor::undo() {
  if (const auto restored = readOnly_ ? std::nullopt : buffer_.undo()) select(restored->anchor, restored->caret);
}

void TextEditor::redo() {
  if (const auto restored = readOnly_ ? std::nullopt : buffer_.redo()) select(restored->anchor, restored->caret);
}

void TextEditor::replaceAndFind(const TextQuery& query, std::string_view replacement) {
  const std::vector<TextPiece> matches = findAll(buffer_, query);
  if (std::ranges::find(matches, selection_.range()) != matches.end() && beginEdit()) {
    replaceSelection(replacement);
    endEdit();
  }
  find(query);
}

int TextEditor::replaceAll(const TextQuery& query, std::string_view replacement) {
  if (readOnly_) return 0;
  const std::vector<TextPiece> matches = findAll(buffer_, query);
  requireRoomFor(buffer_.size() - matches.size() * query.text.size() + matches.size() * replacement.size());
  beginEdit();
  // One edit for each line, as an edit costs its line's length; the last line first, so that none moves another.
  for (auto end = matches.end(); end != matches.begin();) {
    const TextPosition stop = std::prev(end)->end;
    const auto first = std::ranges::lower_bound(matches, TextPosition{stop.line, 0}, {}, &TextPiece::begin);
    std::string text(replacement);
    for (auto match = std::next(first); match != end; ++match) {
      text += buffer_.text({std::prev(match)->end, match->begin});
      text += replacement;
    }
    replaceAndFollow({first->begin, stop}, text);
    end = first;
  }
  endEdit();
  return static_cast<int>(matches.size());
}

void TextEditor::assign(std::string_view text) {
  const std::string current = buffer_.text();
  const std::vector<std::string_view> after = splitIntoLines(text);
  const std::vector<LineChange> changes = diffLines(splitIntoLines(current), after);
  buffer_.beginStep(selection_);
  for (const LineChange& change : std::views::reverse(changes)) {
    // Lines that were rewritten stay the same lines; the surplus is inserted or removed after them.
    const int paired = std::min(change.oldEnd - change.oldBegin, change.newEnd - change.newBegin);
    const int first = change.oldBegin + paired;
    const bool atEnd = change.oldEnd == buffer_.lineCount();
    std::string added;
    for (int index = change.newBegin + paired; index < change.newEnd; ++index) {
      added += atEnd ? fmt::format("\n{}", after[index]) : fmt::format("{}\n", after[index]);
    }
    replaceAndFollow(
        atEnd ? TextPiece{buffer_.endOfLine(first - 1), buffer_.end()} : TextPiece{{first, 0}, {change.oldEnd, 0}},
        added);
    for (int offset = 0; offset < paired; ++offset) {
      const int index = change.oldBegin + offset;
      buffer_.replace({{index, 0}, buffer_.endOfLine(index)}, after[change.newBegin + offset]);
    }
  }
  endEdit();
}

}  // namespace fragstep
