#include "ui/views/editor/text_view.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/source/characters.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/trailer_fit.h"

namespace fragstep {
namespace {

constexpr double kHoverSeconds = 0.3;
constexpr std::size_t kHoverRows = 12;

void drawHoveredValue(std::string_view name, const NamedValue& value, std::string_view text) {
  label(fmt::format("{} =", name), palette().dimText);
  ImGui::SameLine();
  if (const std::optional<Colour> colour = swatchOf(value)) {
    swatch(*colour);
    ImGui::SameLine();
  }
  label(text, value.hasNan() ? palette().nan : palette().text);
}

void drawHoveredValue(const HoveredValue& hovered) {
  const std::string name = fitText(hovered.expression, 44 * textSize("0").x);
  if (!hovered.evaluation.value) {
    label(fmt::format("{}: {}", name, hovered.evaluation.error), palette().dimText);
    return;
  }
  const NamedValue& value = *hovered.evaluation.value;
  const bool flat = value.type.isScalar() || value.type.isVector() || value.childCount() == 0;
  if (flat) {
    drawHoveredValue(name, value, value.text());
  } else {
    label(name, palette().dimText);
    for (std::size_t index = 0; index < std::min(value.childCount(), kHoverRows); ++index) {
      const NamedValue child = value.child(index);
      drawHoveredValue("  " + child.name, child, child.text(Radix::Decimal, 60));
    }
    if (value.childCount() > kHoverRows) label(fmt::format("  and {} more", value.childCount() - kHoverRows));
  }
  label(value.type.name(), palette().syntax.type);
}

int rowCountOf(const TextView::Content& content) { return content.folding.rowOf(content.editor.buffer().lineCount()); }

int rowAtHeight(const TextView::Content& content, const SourceColumns& columns, float height) {
  return static_cast<int>(std::clamp(std::floor(height / columns.row), -1.0F, static_cast<float>(rowCountOf(content))));
}

std::optional<TextPosition> characterUnder(const TextView::Content& content, const SourceColumns& columns, ImVec2 at) {
  const TextBuffer& buffer = content.editor.buffer();
  const int line = content.folding.lineOf(rowAtHeight(content, columns, at.y));
  if (content.folding.foldAt(line) != nullptr) return std::nullopt;
  if (line < 0 || line >= buffer.lineCount() || at.x < std::max(columns.gutterEnd, columns.text)) return std::nullopt;
  const TextPosition position{line, columnUnderCell(buffer.line(line), (at.x - columns.text) / columns.cell)};
  return position != buffer.endOfLine(line) ? std::optional(position) : std::nullopt;
}

std::vector<TextPosition> bracketsAtCaret(const TextEditor& editor) {
  for (const int back : {1, 0}) {
    const TextPosition own{editor.caret().line, editor.caret().column - back};
    if (const auto other = matchingBracket(editor.buffer(), own)) return {own, *other};
  }
  return {};
}

}  // namespace

void TextView::scrollAsAsked(const Content& content, const SourceColumns& columns, ImVec2 size) {
  const TextEditor& editor = content.editor;
  if (anchor_.foldRevision != content.folding.revision() && revision_ == editor.buffer().revision())
    scroll_.y += columns.row * static_cast<float>(content.folding.rowOf(anchor_.line) - anchor_.row);
  const ImVec2 room = size - ImVec2(columns.text, 0) - ImVec2(1, 1) * ImGui::GetStyle().ScrollbarSize;
  linesInPage_ = std::max(1, static_cast<int>(room.y / columns.row) - 1);
  scroll_.y += columns.row * static_cast<float>(std::exchange(pendingLines_, 0));
  if (reveal_ != Reveal::None) {
    const TextPosition caret = editor.caret();
    const auto cells = static_cast<float>(cellOfColumn(editor.buffer().line(caret.line), caret.column));
    const ImVec2 at(cells * columns.cell, static_cast<float>(content.folding.rowOf(caret.line)) * columns.row);
    const float margin = std::min(room.y / 4, columns.row * (reveal_ == Reveal::Centre ? 2.0F : 0.0F));
    const float inView = std::min(std::max(scroll_.y, at.y + columns.row + margin - room.y), at.y - margin);
    const bool jumps = reveal_ == Reveal::Centre && std::abs(inView - scroll_.y) > 3 * columns.row;
    scroll_.y = jumps ? at.y - columns.row * std::floor(room.y / columns.row / 2.5F) : inView;
    if (at.x + 4 * columns.cell < room.x && (reveal_ == Reveal::Centre || at.x < scroll_.x)) scroll_.x = 0;
    scroll_.x = std::min(std::max(scroll_.x, at.x + 4 * columns.cell - room.x), at.x - 4 * columns.cell);
    widest_ = std::max(widest_, cells + 3);
    reveal_ = Reveal::None;
  }
  scroll_ = ImMax(scroll_, ImVec2(0, 0));
}

void TextView::followMouse(const Content& content, const SourceColumns& columns, float top, TextViewEvents& events) {
  TextEditor& editor = content.editor;
  const ImGuiIO& io = ImGui::GetIO();
  const TextBuffer& buffer = editor.buffer();
  const int line =
      ImGui::IsMousePosValid() ? content.folding.lineOf(rowAtHeight(content, columns, io.MousePos.y - top)) : -1;
  const bool onFold = content.folding.foldAt(line) != nullptr;
  const bool onLine = line >= 0 && line < buffer.lineCount();
  const TextPosition under = buffer.clamp(
      {line, onLine ? columnNearCell(buffer.line(line), (io.MousePos.x - columns.text) / columns.cell) : 0});
  const auto unitUnder = [&] {
    if (clicks_ == 3) return editor.wholeLines(under.line, under.line);
    return clicks_ == 2 ? wordAt(buffer, under) : TextPiece{under, under};
  };

  if (ImGui::IsItemHovered() && io.MousePos.x >= columns.gutterEnd)
    ImGui::SetMouseCursor(onFold ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_TextInput);
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    events.menuAt = characterUnder(content, columns, io.MousePos - ImVec2(0, top)).value_or(under);
  }
  if (ImGui::IsItemActivated()) {
    if (onFold) {
      content.folding.open(line);
      redrawWithin(0);
    } else if (pointed_.onClick) {
      events.action = pointed_.onClick;
    } else if (io.MousePos.x < columns.hitsEnd) {
      if (onLine) events.gutterClicked = line;
    } else {
      const bool again = ImGui::GetTime() - clickTime_ < io.MouseDoubleClickTime && !io.KeyShift &&
                         grabbed_.begin <= under && under <= grabbed_.end;
      clicks_ = again ? clicks_ % 3 + 1 : 1;
      clickTime_ = ImGui::GetTime();
      grabbed_ = io.KeyShift ? TextPiece{editor.selection().anchor, editor.selection().anchor} : unitUnder();
      selecting_ = events.clicked = true;
    }
  }
  selecting_ = selecting_ && ImGui::IsItemActive();
  if (!selecting_ || !ImGui::IsMousePosValid() || !(events.clicked || ImGui::IsMouseDragging(0, 2))) return;
  const TextPiece reached = unitUnder();
  if (reached.begin < grabbed_.begin) {
    editor.select(grabbed_.end, reached.begin);
  } else {
    editor.select(grabbed_.begin, std::max(reached.end, grabbed_.end));
  }
  if (!ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).Contains(io.MousePos)) {
    showCaret();
    redrawWithin(0.03);
  }
}

void TextView::drawRow(const Content& content, const SourceColumns& columns, float top, int line) {
  const TextBuffer& buffer = content.editor.buffer();
  const std::string_view text = buffer.line(line);
  LineLook look = content.looks.look(line);
  look.inactive = content.isInactive(line);
  const LinePainter painter(columns, top, text, look, pointer_, pointed_);
  const bool hasCaret = content.editor.caret().line == line;
  painter.backgrounds(hasCaret && look.backgrounds.empty() && content.editor.selection().empty());
  painter.gutter(line + 1, hasCaret);

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect({columns.gutterEnd, top}, {columns.right, top + columns.row}, true);
  const int firstVisible = columnUnderCell(text, (columns.gutterEnd - columns.text) / columns.cell);
  const int lastVisible = columnUnderCell(text, (columns.right - columns.text) / columns.cell + 1);
  for (const LineStretch& stretch : look.fills) painter.fill(stretch.begin, stretch.end, stretch.colour);
  for (auto match = std::ranges::lower_bound(content.matches, TextPosition{line, firstVisible}, {}, &TextPiece::end);
       match != content.matches.end() && match->begin <= TextPosition{line, lastVisible}; ++match) {
    painter.fill(match->begin.column, match->end.column, palette().match);
  }
  if (const auto [begin, end] = content.editor.selection().range(); begin.line <= line && line <= end.line) {
    painter.fill(line == begin.line ? begin.column : 0, line == end.line ? end.column : byteLength(text),
                 palette().selection, line == end.line ? 0 : columns.cell / 2);
    const bool found = !content.matches.empty() && begin.line == end.line && begin != end;
    if (found) painter.outline(begin.column, end.column, palette().accent);
  }
  for (const TextPosition bracket : brackets_) {
    if (bracket.line == line) painter.outline(bracket.column, bracket.column + 1, palette().faintText);
  }
  if (outlined_ && outlined_->begin.line == line && outlined_->end.line == line) {
    painter.outline(outlined_->begin.column, outlined_->end.column, palette().accent);
  }
  painter.text(highlighter_.runs(buffer, line, content.vocabulary, lastVisible));
  widest_ = std::max(widest_, painter.trailers(hasCaret && content.focused) / columns.cell);
  if (hasCaret && content.focused) painter.caret(content.editor.caret().column);
  list->PopClipRect();
}

void TextView::drawFold(const Content& content, const SourceColumns& columns, float top, const UnusedLines& fold) {
  const LineLook look;
  LinePainter(columns, top, "", look, std::nullopt, pointed_).gutter(fold.first + 1, false);
  const auto [begin, end] = content.editor.selection().range();
  const bool isSelected = begin != end && begin.line <= fold.last && fold.first <= end.line;
  const bool isPointedAt = pointer_ && pointer_->y >= top && pointer_->y < top + columns.row;
  if (isPointedAt)
    pointed_.tooltip = fmt::format("No pixel runs lines {} to {}. Click to see them.", fold.first + 1, fold.last + 1);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled({columns.gutterEnd, top + 1}, {columns.right, top + columns.row - 1},
                      isSelected ? palette().selection : faded(palette().faintText, isPointedAt ? 0.2F : 0.1F));
  drawIcon(list, Icon::Collapsed, {(columns.marksEnd + columns.gutterEnd) / 2, top + columns.row / 2}, scaled(12),
           palette().dimText);
  const UseFace face(Face::Text);
  const float left = columns.gutterEnd + scaled(6);
  drawText(list, {left, top + std::floor((columns.row - ImGui::GetFontSize()) / 2)}, palette().dimText,
           fitText(fold.summary(), columns.right - left));
}

void TextView::drawTooltip(const std::optional<HoveredValue>& value) {
  if (!value && pointed_.tooltip.empty() && !pointed_.thumbnail) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 42);
  if (const std::optional<LineThumbnail>& thumbnail = pointed_.thumbnail) {
    ImGui::Image(thumbnail->texture, {scaled(160) * std::clamp(thumbnail->aspect, 0.25F, 4.0F), scaled(160)});
  }
  if (!pointed_.tooltip.empty()) label(pointed_.tooltip, palette().text);
  if (value) drawHoveredValue(*value);
  ImGui::PopTextWrapPos();
  // ImGui hides a tooltip during the frame that measures it.
  if (ImGui::IsWindowAppearing()) redrawWithin(0);
  ImGui::EndTooltip();
}

TextViewEvents TextView::draw(const Content& content, ImVec2 size) {
  const UseFace code(Face::Code);
  TextViewEvents events;
  const TextBuffer& buffer = content.editor.buffer();
  SourceColumns columns = SourceColumns::measure(buffer.lineCount(), content.looks.showsHits());
  const ImVec2 lastScroll = scroll_;
  if (scrolledRow_ > 0) scroll_.y *= columns.row / scrolledRow_;
  scrolledRow_ = columns.row;
  scrollAsAsked(content, columns, size);
  if (scroll_.x != lastScroll.x || scroll_.y != lastScroll.y || !shownIn_ || *shownIn_ != ImGui::GetFrameCount() - 1) {
    ImGui::SetNextWindowScroll(scroll_);
  }
  shownIn_ = ImGui::GetFrameCount();
  ImGui::SetNextWindowContentSize(
      {columns.text + (widest_ + 1) * columns.cell, columns.row * static_cast<float>(rowCountOf(content) + 3)});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette().source);
  const bool visible = beginChild("text", size, false, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  const ImRect inner = ImGui::GetCurrentWindow()->InnerRect;
  if (visible && inner.GetWidth() >= 1 && inner.GetHeight() >= 1) {
    scroll_ = {ImGui::GetScrollX(), ImGui::GetScrollY()};
    for (float* x : {&columns.left, &columns.numbersEnd, &columns.hitsEnd, &columns.marksEnd, &columns.gutterEnd})
      *x += inner.Min.x;
    columns.text += inner.Min.x - scroll_.x;
    columns.right = inner.Max.x;
    const float top = inner.Min.y + scaled(4) - scroll_.y;
    ImGui::SetCursorScreenPos(inner.Min);
    ImGui::InvisibleButton("surface", inner.GetSize());
    followMouse(content, columns, top, events);

    const ImVec2 mouse = ImGui::GetMousePos();
    if (!pointer_ || ImLengthSqr(*pointer_ - mouse) > 0) pointerMoved_ = ImGui::GetTime();
    // Typing hides tooltips until the pointer moves.
    if (std::exchange(revision_, buffer.revision()) != buffer.revision()) pointerMoved_.reset();
    pointer_ = ImGui::IsItemHovered() && !selecting_ ? std::optional(mouse) : std::nullopt;
    const double toWait = pointer_ && pointerMoved_ ? *pointerMoved_ + kHoverSeconds - ImGui::GetTime() : 0;
    if (toWait > 0) redrawWithin(toWait);
    const bool rested = pointer_ && pointerMoved_ && toWait <= 0;
    const auto character = rested ? characterUnder(content, columns, mouse - ImVec2(0, top)) : std::nullopt;
    const std::optional<HoveredValue> value = character ? content.looks.valueAt(*character) : std::nullopt;
    outlined_ = value ? std::optional(value->range) : std::nullopt;
    brackets_ = content.focused ? bracketsAtCaret(content.editor) : std::vector<TextPosition>{};

    pointed_ = {};
    const int first = std::max(0, rowAtHeight(content, columns, inner.Min.y - top));
    const int last = std::min(rowAtHeight(content, columns, inner.Max.y - top), rowCountOf(content) - 1);
    for (int row = first; row <= last; ++row) {
      const int line = content.folding.lineOf(row);
      const float rowTop = top + columns.row * static_cast<float>(row);
      const UnusedLines* fold = content.folding.foldAt(line);
      fold != nullptr ? drawFold(content, columns, rowTop, *fold) : drawRow(content, columns, rowTop, line);
    }
    if (character && pointed_.tooltip.empty() && !(value && value->evaluation.value))
      pointed_.tooltip = content.describeName(*character);
    if (rested) drawTooltip(value);
    const TextPosition caret = content.editor.caret();
    const ImVec2 cell(
        columns.text + columns.cell * static_cast<float>(cellOfColumn(buffer.line(caret.line), caret.column)),
        top + columns.row * static_cast<float>(content.folding.rowOf(caret.line)));
    if (inner.Contains(cell + ImVec2(0, columns.row / 2)))
      events.caretCell = ImRect(cell, cell + ImVec2(columns.cell, columns.row));
    const int kept = events.caretCell ? caret.line : content.folding.lineOf(first);
    anchor_ = {kept, content.folding.rowOf(kept), content.folding.revision()};
  }
  ImGui::EndChild();
  return events;
}

}  // namespace fragstep
