#include "ui/toolkit/dialogs/line_field.h"

#include <algorithm>

#include "core/source/characters.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/editing_keys.h"
#include "ui/toolkit/widgets/text_grid.h"

namespace fragstep {

void LineField::set(std::string_view text) {
  editor_ = TextEditor(text.substr(0, text.find('\n')));
  editor_.selectAll();
}

bool LineField::draw(const char* id, float width, bool focused, std::string_view hint) {
  ImGui::InvisibleButton(id, {std::max(width, scaled(30)), ImGui::GetFrameHeight()});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float cell = cellWidth();
  const bool clicked = ImGui::IsItemActivated();
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (clicked && ImGui::IsMouseDoubleClicked(0)) {
    editor_.selectAll();
  } else if (clicked || (ImGui::IsItemActive() && ImGui::IsMouseDragging(0))) {
    const float under = (ImGui::GetMousePos().x - low.x - padding.x + scroll_) / cell;
    editor_.placeCaret({0, columnNearCell(editor_.buffer().line(0), under)}, !clicked || ImGui::GetIO().KeyShift);
  }
  if (focused) {
    wantKeyboard();
    takeLineKeys(editor_, true);
  }

  const std::string_view line = editor_.buffer().line(0);
  const auto offsetOf = [&](int column) { return cell * static_cast<float>(cellOfColumn(line, column)); };
  const float room = high.x - low.x - 2 * padding.x;
  const float caret = offsetOf(editor_.caret().column);
  scroll_ = std::clamp(std::min(scroll_, std::max(0.0F, offsetOf(byteLength(line)) - room)), caret - room, caret);
  const ImVec2 pen = low + padding - ImVec2(scroll_, 0);
  caretCell_ = {{pen.x + caret, low.y}, {pen.x + caret + cell, high.y}};
  const float bottom = high.y - padding.y;

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), scaled(4));
  list->AddRect(low, high, focused ? palette().accent : palette().outline, scaled(4));
  list->PushClipRect(low + ImVec2(2, 0), high - ImVec2(2, 0), true);
  if (focused) {
    const TextPiece range = editor_.selection().range();
    list->AddRectFilled({pen.x + offsetOf(range.begin.column), pen.y}, {pen.x + offsetOf(range.end.column), bottom},
                        palette().selection);
    list->AddRectFilled({pen.x + caret, pen.y}, {pen.x + caret + scaled(1), bottom}, palette().text);
  }
  if (line.empty()) drawText(list, pen + ImVec2(scaled(2), 0), palette().faintText, hint);
  drawOnGrid(list, pen, line, 0, byteLength(line), 0, palette().text);
  list->PopClipRect();
  return clicked;
}

}  // namespace fragstep
