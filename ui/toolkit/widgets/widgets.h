#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "interpreter/engine/pixels/frame.h"
#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/widgets/icons.h"
#include "ui/toolkit/widgets/tab_strip.h"

// Every string_view here is shown literally, and so may be the user's text. Only `id` is an ImGui ID.
namespace fragstep {

void label(std::string_view text);
void label(std::string_view text, ImU32 colour);
void boldLabel(std::string_view text, ImU32 colour);
void codeLabel(std::string_view text, ImU32 colour);  // Monospaced, for code and numbers.
void heading(std::string_view text);                  // Of a section, with a rule after it.
void wrappedLabel(std::string_view text, ImU32 colour);
// A label cut short with an ellipsis at the right edge of the window or cell. A tooltip then shows the whole text.
void fittedLabel(std::string_view text, ImU32 colour);
std::string fitText(std::string_view text, float width);
std::size_t charactersIn(float width);  // Digits, in the current face.

// A tooltip for the last item, even if the item is disabled.
void tooltip(std::string_view text);
void showTooltip(std::string_view text);

// Fills an empty panel with a hint about what to do next.
void emptyState(std::string_view text);
bool emptyStateWithButton(std::string_view text, std::string_view buttonText);  // True when the button is clicked.

// `text` is also the ID.
bool button(std::string_view text, std::optional<Icon> icon = {}, std::string_view tip = {});
float buttonWidth(std::string_view text, bool hasIcon = false);
bool iconButton(const char* id, Icon icon, std::string_view tip, ImU32 colour = 0);
bool toggleButton(const char* id, std::string_view text, bool on, std::string_view tip = {});
bool primaryButton(const char* text);
void badge(std::string_view text, ImU32 colour);
// Draws a key such as "Ctrl+M" as caps that end at `topRight`, and gives their left edge.
float drawKeyCaps(ImVec2 topRight, std::string_view key);
void swatch(const Colour& colour);

// A thin slider. `share` runs from 0 to 1; true when a click, a drag or an arrow key has set `share`.
bool scrubber(const char* id, float& share, float width, ImU32 colour);

// A row of a list, which the labels drawn next will fill; true when clicked, or on Enter.
bool listRow(bool selected);

bool itemHasKeyboard();  // Whether the focus ring is on the last item.
bool takeItemMenuKey();
// The last item's menu, opened by a right click, the Menu key or Alt+Enter. If true, call ImGui::EndPopup.
bool beginItemMenu(const char* id);

// Calls `drawRow(index)` for each visible row, under the row's own ImGui ID. All `count` rows must be equally high.
template <class DrawRow>
void forVisibleRows(std::size_t count, DrawRow&& drawRow) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      drawRow(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

// Scrolls the current window, if need be, to show a row of a list that starts at the cursor.
void scrollToRow(std::size_t row, float rowHeight);

bool textField(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags = 0,
               ImGuiInputTextCallback callback = nullptr, void* callbackData = nullptr);

}  // namespace fragstep
