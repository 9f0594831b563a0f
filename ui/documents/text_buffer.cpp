#include "ui/documents/text_buffer.h"

#include <iterator>
#include <ranges>
#include <utility>

#include "core/source/characters.h"
#include "core/source/line_diff.h"

namespace fragstep {
namespace {

constexpr std::size_t kUndoSteps = 10'000;

}  // namespace

TextPosition positionAfter(TextPosition start, std::string_view text) {
  const std::size_t lastBreak = text.rfind('\n');
  if (lastBreak == std::string_view::npos) return {start.line, start.column + byteLength(text)};
  return {start.line + static_cast<int>(std::ranges::count(text, '\n')), byteLength(text.substr(lastBreak + 1))};
}

TextBuffer::TextBuffer(std::string_view text) : size_(text.size()) {
  for (const std::string_view piece : splitIntoLines(text)) lines_.emplace_back(piece);
}

std::string TextBuffer::text(TextPiece range) const {
  std::string result;
  for (int index = range.begin.line; index <= range.end.line; ++index) {
    std::string_view piece = line(index);
    if (index == range.end.line) piece = piece.substr(0, range.end.column);
    if (index == range.begin.line) piece.remove_prefix(range.begin.column);
    result += piece;
    if (index != range.end.line) result += '\n';
  }
  return result;
}

TextPosition TextBuffer::clamp(TextPosition position) const {
  if (position.line < 0) return {};
  if (position.line >= lineCount()) return end();
  const std::string_view content = line(position.line);
  int column = std::clamp(position.column, 0, byteLength(content));
  while (column > 0 && column < byteLength(content) && continuesCharacter(content[column])) --column;
  return {position.line, column};
}

void TextBuffer::beginStep(TextSelection before) { opening_ = before; }

void TextBuffer::endStep(TextSelection after) {
  if (!opening_ && !done_.empty()) done_.back().after = after;
}

TextPosition TextBuffer::replace(TextPiece range, std::string_view inserted) {
  std::string removed = text(range);
  if (removed == inserted) return range.end;
  if (opening_ || done_.empty()) {
    done_.push_back({opening_.value_or(TextSelection{range.begin, range.end})});
    if (done_.size() > kUndoSteps) done_.pop_front();
    opening_.reset();
  }
  undone_.clear();
  done_.back().edits.push_back({range.begin, std::move(removed), std::string(inserted)});
  return splice(range, done_.back().edits.back().inserted);
}

std::optional<TextSelection> TextBuffer::undo() {
  if (done_.empty()) return std::nullopt;
  const Step& step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  for (const Edit& edit : std::views::reverse(step.edits)) {
    splice({edit.at, positionAfter(edit.at, edit.inserted)}, edit.removed);
  }
  opening_ = step.before;
  return step.before;
}

std::optional<TextSelection> TextBuffer::redo() {
  if (undone_.empty()) return std::nullopt;
  const Step& step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  for (const Edit& edit : step.edits) splice({edit.at, positionAfter(edit.at, edit.removed)}, edit.inserted);
  opening_ = step.after;
  return step.after;
}

TextPosition TextBuffer::splice(TextPiece range, std::string_view inserted) {
  size_ = size_ - text(range).size() + inserted.size();
  ++revision_;
  const std::vector<std::string_view> pieces = splitIntoLines(inserted);
  std::vector<std::string> made(pieces.begin(), pieces.end());
  made.front().insert(0, line(range.begin.line).substr(0, range.begin.column));
  made.back() += line(range.end.line).substr(range.end.column);

  const std::ptrdiff_t growth = std::ssize(made) - (range.end.line - range.begin.line + 1);
  const auto at = lines_.begin() + range.begin.line;
  if (growth < 0) lines_.erase(at, at - growth);
  if (growth > 0) lines_.insert(at, growth, std::string());
  std::ranges::move(made, lines_.begin() + range.begin.line);
  return positionAfter(range.begin, inserted);
}

}  // namespace fragstep
