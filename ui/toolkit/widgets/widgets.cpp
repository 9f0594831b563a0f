#include "ui/toolkit/widgets/widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {

void label(std::string_view text) {
  if (text.empty()) text = "";
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
}

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  label(text);
  ImGui::PopStyleColor();
}

void boldLabel(std::string_view text, ImU32 colour) {
  pushFont(boldFont());
  label(text, colour);
  ImGui::PopFont();
}

void wrappedLabel(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

std::size_t charactersIn(float width) {
  return static_cast<std::size_t>(std::max(0.0F, width / textSize("0").x + 0.01F));
}

std::string fitText(std::string_view text, float width) {
  const std::size_t room = charactersIn(width);
  std::size_t characters = 0;
  std::size_t cut = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text[i] & 0xC0) == 0x80) continue;
    if (characters < room) cut = i;
    if (++characters > room || text[i] == '\n') return room == 0 ? "" : std::string(text.substr(0, cut)) + "…";
  }
  return std::string(text);
}

void fittedLabel(std::string_view text, ImU32 colour) {
  const std::string shown = fitText(text, ImGui::GetContentRegionAvail().x);
  label(shown, colour);
  if (shown != text) tooltip(text);
}

void tooltip(std::string_view text) {
  if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) showTooltip(text);
}

void showTooltip(std::string_view text) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 30);
  label(text, palette().text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

void emptyState(std::string_view text) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float wrap = std::clamp(room.x - scaled(24), scaled(40), scaled(440));
  const ImVec2 size = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap);
  const ImVec2 start = ImGui::GetCursorPos() + ImMax((room - size) * 0.5F, ImVec2(0, 0));
  ImGui::SetCursorPos({std::floor(start.x), std::floor(start.y)});
  ImGui::PushTextWrapPos(std::floor(start.x) + wrap);
  label(text, palette().dimText);
  ImGui::PopTextWrapPos();
}

bool iconButton(const char* id, Icon icon, std::string_view tip, ImU32 colour) {
  const float side = ImGui::GetFrameHeight();
  const bool clicked = ImGui::InvisibleButton(id, {side, side});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) {
    list->AddRectFilled(low, high, ImGui::IsItemActive() ? palette().pressed : palette().hovered, scaled(4));
  }
  const bool disabled = ImGui::GetStyle().Alpha < 1;
  drawIcon(list, icon, (low + high) * 0.5F, scaled(16),
           disabled ? palette().faintText : (colour != 0 ? colour : palette().text));
  tooltip(tip);
  return clicked;
}

bool toggleButton(const char* id, std::string_view text, bool on, std::string_view tip) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const bool clicked = ImGui::InvisibleButton(id, textSize(text) + padding * 2);
  const ImVec2 low = ImGui::GetItemRectMin();
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (on || ImGui::IsItemHovered()) {
    list->AddRectFilled(low, ImGui::GetItemRectMax(), on ? palette().selection : palette().hovered, scaled(4));
  }
  drawText(list, low + padding, ImGui::GetColorU32(on ? palette().accent : palette().dimText), text);
  tooltip(tip);
  return clicked;
}

bool primaryButton(const char* text) {
  ImGui::PushStyleColor(ImGuiCol_Button, palette().accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, faded(palette().accent, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, faded(palette().accent, 0.7F));
  ImGui::PushStyleColor(ImGuiCol_Text, palette().onAccent);
  const bool clicked = ImGui::Button(text);
  ImGui::PopStyleColor(4);
  return clicked;
}

void badge(std::string_view text, ImU32 colour) {
  const ImVec2 padding(scaled(5), 0);
  const ImVec2 low = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
  const ImVec2 size = textSize(text) + padding * 2;
  ImGui::GetWindowDrawList()->AddRectFilled(low, low + size, faded(colour, 0.16F), scaled(4));
  drawText(ImGui::GetWindowDrawList(), low + padding, colour, text);
  ImGui::Dummy(size);
}

void swatch(const Colour& colour) {
  const float side = ImGui::GetTextLineHeight();
  const auto level = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
  const ImVec2 low = corner + ImVec2(1, scaled(2));
  const ImVec2 high = corner + ImVec2(side - scaled(3), side - scaled(2));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low - ImVec2(1, 1), high + ImVec2(1, 1), palette().faintText, scaled(3));
  list->AddRectFilled(low, high, ImColor(level(colour[0]), level(colour[1]), level(colour[2])), scaled(2));
  ImGui::Dummy({side - scaled(2), side});
}

bool scrubber(const char* id, float& share, float width, ImU32 colour) {
  const float radius = scaled(5);
  ImGui::InvisibleButton(id, {std::max(width, 3 * radius), ImGui::GetFrameHeight()});
  const float left = ImGui::GetItemRectMin().x + radius;
  const float right = ImGui::GetItemRectMax().x - radius;
  const bool set = ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
  if (set) share = std::clamp((ImGui::GetMousePos().x - left) / (right - left), 0.0F, 1.0F);
  const ImVec2 knob(std::round(left + (right - left) * std::clamp(share, 0.0F, 1.0F)),
                    std::round(ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2));
  const float half = scaled(2);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled({left, knob.y - half}, {right, knob.y + half}, palette().pressed, half);
  if (ImGui::GetStyle().Alpha < 1) return false;
  list->AddRectFilled({left, knob.y - half}, {knob.x, knob.y + half}, faded(colour, 0.6F), half);
  list->AddCircleFilled(knob, radius + (ImGui::IsItemHovered() ? 1.0F : 0.0F), colour, 16);
  return set;
}

bool listRow(bool selected) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const bool clicked =
      ImGui::Selectable("##row", selected, kSelectableAllowOverlap | ImGuiSelectableFlags_SpanAllColumns);
  ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos(start);
  return clicked;
}

void scrollToRow(std::size_t row, float rowHeight) {
  const float top = ImGui::GetCursorPosY() + static_cast<float>(row) * rowHeight;
  const float height = ImGui::GetWindowHeight();
  if (top < ImGui::GetScrollY() + rowHeight || top + rowHeight > ImGui::GetScrollY() + height) {
    ImGui::SetScrollY(std::max(top - height / 2, 0.0F));
  }
}

bool textField(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags,
               ImGuiInputTextCallback callback, void* callbackData) {
  ImGui::PushID(id);
  const bool result = ImGui::InputTextWithHint("##text", hint, &text, flags, callback, callbackData);
  ImGui::PopID();
  return result;
}

}  // namespace fragstep
