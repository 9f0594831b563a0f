#include "ui/toolkit/widgets/tab_strip.h"

#include <algorithm>
#include <cmath>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

float tabPadding() { return scaled(10); }

float tabWidth(const TabLabel& tab) {
  return textSize(tab.text).x + (tab.badge.empty() ? 0 : scaled(5) + textSize(tab.badge).x) + 2 * tabPadding() +
         (tab.closable ? scaled(10) : 0);
}

bool startsGroup(std::span<const TabLabel> tabs, int index) {
  return !tabs[index].group.empty() && (index == 0 || tabs[index].group != tabs[index - 1].group);
}

float captionWidth(const std::string& group) {
  const UseFace face(Face::Caption);
  return textSize(group).x + scaled(16);
}

bool captionsFit(std::span<const TabLabel> tabs, float room) {
  int groups = 0;
  for (int index = 0; index < std::ssize(tabs); ++index) {
    room -= tabWidth(tabs[index]) + (startsGroup(tabs, index) ? captionWidth(tabs[index].group) : 0);
    groups += startsGroup(tabs, index) ? 1 : 0;
  }
  return groups > 1 && room >= 0;
}

std::vector<int> fittingTabs(std::span<const TabLabel> tabs, int selected, float room) {
  if (selected >= 0 && selected < std::ssize(tabs)) room -= tabWidth(tabs[selected]);
  std::vector<int> shown;
  for (int index = 0; index < std::ssize(tabs); ++index) {
    if (index != selected) room -= tabWidth(tabs[index]);
    if (index == selected || room >= 0) shown.push_back(index);
  }
  return shown;
}

void drawCaption(ImVec2 corner, const std::string& group) {
  const UseFace face(Face::Caption);
  const ImVec2 offset(scaled(10), std::ceil((tabStripHeight() - ImGui::GetFontSize()) / 2));
  drawText(ImGui::GetWindowDrawList(), corner + offset, palette().faintText, group);
}

void drawTab(const TabLabel& tab, int index, bool selected, ImU32 pageColour, TabEvents& events) {
  const float height = tabStripHeight();
  const bool clicked = hitArea("tab", {tabWidth(tab), height});
  const ImRect rect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const bool hovered = ImGui::IsItemHovered();
  const bool keyed = itemHasKeyboard();
  const bool onCross = tab.closable && hovered && !keyed && ImGui::GetMousePos().x >= rect.Max.x - scaled(19);
  if (clicked) (onCross ? events.closed : events.chosen) = index;
  if (tab.closable && (ImGui::IsItemClicked(ImGuiMouseButton_Middle) || (keyed && takePress({GLFW_KEY_DELETE}))))
    events.closed = index;
  if (hovered && !onCross && ImGui::IsMouseDoubleClicked(0)) events.doubleClicked = index;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, scaled(6))) events.dragged = index;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) || takeItemMenuKey()) events.menuAsked = index;
  events.shown.emplace_back(index, rect);

  const Palette& colours = palette();
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (selected || hovered) {
    list->AddRectFilled(rect.Min, rect.Max, selected ? pageColour : colours.raised, scaled(5),
                        ImDrawFlags_RoundCornersTop);
  }
  if (selected) list->AddRectFilled({rect.Min.x, rect.Max.y - scaled(2)}, rect.Max, colours.accent);
  ImVec2 pen = rect.Min + ImVec2(tabPadding(), std::floor((height - ImGui::GetFontSize()) / 2));
  drawText(list, pen, selected || hovered ? colours.text : colours.dimText, tab.text);
  pen.x += textSize(tab.text).x + scaled(5);
  drawText(list, pen, tab.badgeColour != 0 ? tab.badgeColour : colours.faintText, tab.badge);
  if (!tab.closable || !(selected || hovered)) return;
  const ImVec2 cross(rect.Max.x - scaled(10), rect.GetCenter().y);
  const ImVec2 half(scaled(7), scaled(7));
  if (onCross) list->AddRectFilled(cross - half, cross + half, colours.pressed, scaled(3));
  drawIcon(list, Icon::Close, cross, scaled(12), onCross ? colours.text : colours.faintText);
}

std::optional<int> drawTabMenu(std::span<const TabLabel> tabs, int selected) {
  std::optional<int> clicked;
  if (iconButton("more", Icon::Expanded, "All tabs", palette().dimText)) ImGui::OpenPopup("all");
  if (!ImGui::BeginPopup("all")) return clicked;
  for (int index = 0; index < std::ssize(tabs); ++index) {
    ImGui::PushID(index);
    if (listRow(index == selected)) clicked = index;
    label(tabs[index].text + " " + tabs[index].badge);
    ImGui::PopID();
  }
  ImGui::EndPopup();
  return clicked;
}

}  // namespace

float tabStripHeight() { return sizeOfFont(fontOf(Face::Text)) + 2 * scaled(6); }

void drawTabStripBackground() {
  const ImVec2 low(ImGui::GetWindowPos().x, ImGui::GetCursorScreenPos().y);
  const ImVec2 high = low + ImVec2(ImGui::GetWindowWidth(), tabStripHeight());
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, high, palette().header, scaled(6), ImDrawFlags_RoundCornersTop);
  list->AddRectFilled({low.x, high.y - 1}, high, palette().border);
}

TabEvents drawTabs(std::span<const TabLabel> tabs, int selected, float room, ImU32 pageColour) {
  const UseFace face(Face::Text);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool captions = captionsFit(tabs, room);
  TabEvents events;
  ImVec2 pen = corner;
  ImGui::PushClipRect(corner, corner + ImVec2(std::max(room, 0.0F), tabStripHeight()), true);
  for (const int index : fittingTabs(tabs, selected, room)) {
    if (startsGroup(tabs, index) && pen.x > corner.x) {
      ImGui::GetWindowDrawList()->AddRectFilled(pen + ImVec2(-1, scaled(6)),
                                                pen + ImVec2(0, tabStripHeight() - scaled(6)), palette().outline);
    }
    if (startsGroup(tabs, index) && captions) {
      drawCaption(pen, tabs[index].group);
      pen.x += captionWidth(tabs[index].group);
    }
    ImGui::SetCursorScreenPos(pen);
    ImGui::PushID(index);
    drawTab(tabs[index], index, index == selected, pageColour, events);
    ImGui::PopID();
    pen.x += tabWidth(tabs[index]);
  }
  ImGui::PopClipRect();
  ImGui::SetCursorScreenPos(corner);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  ImGui::Dummy({1, tabStripHeight()});
  ImGui::PopStyleVar();
  return events;
}

std::optional<int> tabStrip(const char* id, std::span<const TabLabel> tabs, int selected) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x - 2 * tabStripHeight();
  drawTabStripBackground();
  ImGui::PushID(id);
  std::optional<int> listed;
  if (const UseFace face(Face::Text); fittingTabs(tabs, selected, room).size() < tabs.size()) {
    ImGui::SetCursorScreenPos(corner + ImVec2(room + scaled(6), scaled(3)));
    listed = drawTabMenu(tabs, selected);
    ImGui::SetCursorScreenPos(corner);
  }
  const TabEvents events = drawTabs(tabs, selected, room, palette().source);
  ImGui::PopID();
  return listed ? listed : events.chosen;
}

}  // namespace fragstep
