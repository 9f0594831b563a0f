#include "ui/toolkit/widgets/widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/platform/navigation.h"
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
  const UseFace bold(Face::Bold);
  label(text, colour);
}

void codeLabel(std::string_view text, ImU32 colour) {
  const UseFace code(Face::Code);
  label(text, colour);
}

void heading(std::string_view text) {
  boldLabel(text, palette().dimText);
  const ImVec2 start(ImGui::GetItemRectMax().x + scaled(8),
                     std::round(ImGui::GetItemRectMin().y + ImGui::GetItemRectSize().y / 2));
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (right > start.x) ImGui::GetWindowDrawList()->AddRectFilled(start, {right, start.y + 1}, palette().border);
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
  if (text.empty()) return "";
  const std::string_view line = text.substr(0, text.find('\n'));
  const auto bytesWithin = [&](float room) {
    const char* end = line.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room + 0.5F, 0, end, end + line.size(), &end);
    return static_cast<std::size_t>(end - line.data());
  };
  if (bytesWithin(width) == text.size()) return std::string(text);
  const float room = width - textSize("…").x;
  return room < 0 ? "" : std::string(line.substr(0, bytesWithin(room))) + "…";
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
  // Under the focus ring, a row's tooltip would hide the next rows.
  if (itemHasKeyboard() && ImGui::GetItemRectSize().x > scaled(120)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 30);
  label(text, palette().text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

void emptyState(std::string_view text) { emptyStateWithButton(text, {}); }

bool emptyStateWithButton(std::string_view text, std::string_view buttonText) {
  const UseFace face(Face::Text);
  const ImVec2 corner = ImGui::GetCursorPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float wrap = std::clamp(room.x - scaled(24), scaled(40), scaled(440));
  ImVec2 size = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap);
  if (buttonText.empty() && size.y > room.y) {
    fittedLabel(text, palette().dimText);
    return false;
  }
  if (!buttonText.empty()) size.y += ImGui::GetFrameHeightWithSpacing() + scaled(4);
  const ImVec2 start = corner + ImMax((room - size) * 0.5F, ImVec2(0, 0));
  ImGui::SetCursorPos({std::floor(start.x), std::floor(start.y)});
  ImGui::PushTextWrapPos(std::floor(start.x) + wrap);
  label(text, palette().dimText);
  ImGui::PopTextWrapPos();
  if (buttonText.empty()) return false;
  ImGui::SetCursorPos(
      {std::floor(corner.x + (room.x - buttonWidth(buttonText)) / 2), ImGui::GetCursorPosY() + scaled(4)});
  return button(buttonText);
}

float buttonWidth(std::string_view text, bool hasIcon) {
  const UseFace face(Face::Text);
  return textSize(text).x + 2 * scaled(9) + (hasIcon ? scaled(19) : 0);
}

bool button(std::string_view text, std::optional<Icon> icon, std::string_view tip) {
  const UseFace face(Face::Text);
  ImGui::PushID(text.data(), text.data() + text.size());
  const bool clicked = ImGui::Button("##button", {buttonWidth(text, icon.has_value()), 0});
  ImGui::PopID();
  ImVec2 pen = ImGui::GetItemRectMin() + ImVec2(scaled(9), ImGui::GetStyle().FramePadding.y);
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
  if (icon) {
    drawIcon(ImGui::GetWindowDrawList(), *icon, pen + ImVec2(scaled(6), ImGui::GetFontSize() / 2), scaled(16), ink);
    pen.x += scaled(19);
  }
  drawText(ImGui::GetWindowDrawList(), pen, ink, text);
  tooltip(tip);
  return clicked;
}

bool iconButton(const char* id, Icon icon, std::string_view tip, ImU32 colour) {
  const UseFace face(Face::Text);
  const float side = ImGui::GetFrameHeight();
  const bool clicked = hitArea(id, {side, side});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) {
    list->AddRectFilled(low, high, ImGui::IsItemActive() ? palette().pressed : palette().hovered, scaled(4));
  }
  const bool disabled = ImGui::GetStyle().Alpha < 1;
  drawIcon(list, icon, (low + high) * 0.5F, scaled(16),
           disabled ? faded(palette().dimText, 0.5F) : (colour != 0 ? colour : palette().text));
  tooltip(tip);
  return clicked;
}

bool toggleButton(const char* id, std::string_view text, bool on, std::string_view tip) {
  const UseFace face(Face::Text);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const Palette& colours = palette();
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colours.selection : colours.raised);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colours.selection : colours.hovered);
  ImGui::PushStyleColor(ImGuiCol_Border, on ? colours.accent : colours.outline);
  ImGui::PushID(id);
  const bool clicked = ImGui::Button("##toggle", textSize(text) + padding * 2);
  ImGui::PopID();
  ImGui::PopStyleColor(3);
  drawText(ImGui::GetWindowDrawList(), ImGui::GetItemRectMin() + padding, ImGui::GetColorU32(ImGuiCol_Text), text);
  tooltip(tip);
  return clicked;
}

bool primaryButton(const char* text) {
  ImGui::PushStyleColor(ImGuiCol_Button, palette().accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, faded(palette().accent, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, faded(palette().accent, 0.7F));
  ImGui::PushStyleColor(ImGuiCol_Text, palette().onAccent);
  ImGui::PushStyleColor(ImGuiCol_Border, palette().accent);
  const bool clicked = button(text);
  ImGui::PopStyleColor(5);
  return clicked;
}

void badge(std::string_view text, ImU32 colour) {
  const UseFace face(Face::Text);
  const ImVec2 padding(scaled(5), 0);
  const ImVec2 low = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
  const ImVec2 size = textSize(text) + padding * 2;
  ImGui::GetWindowDrawList()->AddRectFilled(low, low + size, faded(colour, kBadgeTint), scaled(4));
  drawText(ImGui::GetWindowDrawList(), low + padding, colour, text);
  ImGui::Dummy(size);
}

float drawKeyCaps(ImVec2 topRight, std::string_view key) {
  const UseFace face(Face::Text);
  ImDrawList* list = ImGui::GetWindowDrawList();
  while (!key.empty()) {
    const std::size_t plus = key.rfind('+');
    const std::string_view cap = key.substr(plus + 1);
    const ImVec2 size = textSize(cap) + ImVec2(2 * scaled(5), 0);
    const ImRect rect(topRight - ImVec2(size.x, 1), topRight + ImVec2(0, size.y + 1));
    list->AddRectFilled(rect.Min, rect.Max, palette().raised, scaled(3));
    list->AddRect(rect.Min, rect.Max, palette().outline, scaled(3));
    drawText(list, {rect.Min.x + scaled(5), topRight.y}, palette().dimText, cap);
    topRight.x = rect.Min.x - scaled(3);
    key = key.substr(0, plus == std::string_view::npos ? 0 : plus);
  }
  return topRight.x;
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
  hitArea(id, {std::max(width, 3 * radius), ImGui::GetFrameHeight()});
  const float left = ImGui::GetItemRectMin().x + radius;
  const float right = ImGui::GetItemRectMax().x - radius;
  bool set = ImGui::IsMouseDown(0) &&
             (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0));
  if (set) share = std::clamp((ImGui::GetMousePos().x - left) / (right - left), 0.0F, 1.0F);
  for (const auto& [key, change] :
       {std::pair{GLFW_KEY_LEFT, -0.01F}, {GLFW_KEY_RIGHT, 0.01F}, {GLFW_KEY_HOME, -1.0F}, {GLFW_KEY_END, 1.0F}}) {
    if (!itemHasKeyboard() || !takePress({key})) continue;
    share = std::clamp(share + change, 0.0F, 1.0F);
    set = true;
  }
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

bool itemHasKeyboard() { return ImGui::IsItemFocused() && navigating(); }

bool takeItemMenuKey() {
  return itemHasKeyboard() && (takePress({GLFW_KEY_MENU}) || takePress({.key = GLFW_KEY_ENTER, .alt = true}));
}

bool beginItemMenu(const char* id) {
  if (takeItemMenuKey()) ImGui::OpenPopup(id);
  return ImGui::BeginPopupContextItem(id);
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
  const UseFace face(text.empty() ? Face::Text : Face::Code);  // The hint is prose.
  if (ringIsEntering()) ImGui::SetKeyboardFocusHere();
  ImGui::PushID(id);
  const bool result = ImGui::InputTextWithHint("##text", hint, &text, flags, callback, callbackData);
  ImGui::PopID();
  return result;
}

}  // namespace fragstep
