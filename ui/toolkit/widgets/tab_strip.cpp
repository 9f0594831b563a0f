#include <vector>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

float tabPadding() { return scaled(9); }

float tabWidth(const TabLabel& tab) {
  return textSize(tab.text).x + (tab.badge.empty() ? 0 : scaled(5) + textSize(tab.badge).x) + 2 * tabPadding();
}

// The tabs that fit in `room`, in order; the selected tab is always included.
std::vector<int> fittingTabs(std::span<const TabLabel> tabs, int selected, float room, float menuWidth) {
  float total = 0;
  for (const TabLabel& tab : tabs) total += tabWidth(tab);
  if (total > room) room -= menuWidth;
  if (selected >= 0 && selected < std::ssize(tabs)) room -= tabWidth(tabs[selected]);
  std::vector<int> shown;
  for (int index = 0; index < std::ssize(tabs); ++index) {
    if (index != selected) room -= tabWidth(tabs[index]);
    if (index == selected || room >= 0) shown.push_back(index);
  }
  return shown;
}

bool drawTab(const TabLabel& tab, bool selected, float height) {
  const bool clicked = ImGui::InvisibleButton("tab", {tabWidth(tab), height});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImVec2 pen = low + ImVec2(tabPadding(), static_cast<float>(static_cast<int>(height - ImGui::GetFontSize()) >> 1));
  drawText(list, pen, selected || ImGui::IsItemHovered() ? palette().text : palette().dimText, tab.text);
  pen.x += textSize(tab.text).x + scaled(5);
  drawText(list, pen, tab.badgeColour != 0 ? tab.badgeColour : palette().faintText, tab.badge);
  if (selected)
    list->AddRectFilled({low.x + scaled(6), high.y - scaled(2)}, {high.x - scaled(6), high.y}, palette().accent);
  return clicked;
}

std::optional<int> drawTabMenu(std::span<const TabLabel> tabs, int selected) {
  std::optional<int> clicked;
  if (iconButton("more", Icon::Expanded, "All tabs", palette().dimText)) ImGui::OpenPopup("all");
  if (!ImGui::BeginPopup("all")) return clicked;
  for (int index = 0; index < std::ssize(tabs); ++index) {
    ImGui::PushID(index);
    const ImVec2 pen = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##tab", index == selected, 0, {tabWidth(tabs[index]), 0})) clicked = index;
    drawText(ImGui::GetWindowDrawList(), pen, palette().text, tabs[index].text + " " + tabs[index].badge);
    ImGui::PopID();
  }
  ImGui::EndPopup();
  return clicked;
}

}  // namespace

std::optional<int> tabStrip(const char* id, std::span<const TabLabel> tabs, int selected) {
  const UseFace face(Face::Text);
  const float height = ImGui::GetFrameHeight() + scaled(6);
  const float room = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(0, height - 1), corner + ImVec2(room, height),
                                            palette().border);
  std::optional<int> clicked;
  ImGui::PushID(id);
  const std::vector<int> shown = fittingTabs(tabs, selected, room, height);
  for (const int index : shown) {
    ImGui::PushID(index);
    if (drawTab(tabs[index], index == selected, height)) clicked = index;
    ImGui::PopID();
    ImGui::SameLine(0, 0);
  }
  if (shown.size() < tabs.size()) {
    ImGui::SetCursorScreenPos(corner + ImVec2(room - height, scaled(3)));
    if (const std::optional<int> chosen = drawTabMenu(tabs, selected)) clicked = chosen;
  }
  ImGui::PopID();
  ImGui::SetCursorScreenPos(corner);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  ImGui::Dummy({room, height});
  ImGui::PopStyleVar();
  return clicked;
}

}  // namespace fragstep
