#include "ui/shell/layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

const char* paneName(Pane pane) {
  constexpr std::array kNames{"inputs", "bottom", "variables", "watches", "stack"};
  return kNames[static_cast<std::size_t>(pane)];
}

enum class Cut : std::uint8_t { SideBySide, Stacked };

// A double click on the splitter goes back to `usualShare`.
std::pair<ImRect, ImRect> split(const char* name, ImRect area, Cut cut, float usualShare, Settings& settings) {
  const std::size_t axis = cut == Cut::SideBySide ? 0 : 1;
  const float gap = scaled(5);
  const float length = std::max(area.GetSize()[axis] - gap, 2.0F);
  const float margin = std::min(scaled(cut == Cut::SideBySide ? 120 : 28) / length, 0.5F);
  const auto saved = settings.panes.find(name);
  const float share = std::clamp(saved != settings.panes.end() ? saved->second : usualShare, margin, 1 - margin);

  ImRect first = area, handle = area, second = area;
  first.Max[axis] = handle.Min[axis] = std::round(area.Min[axis] + length * share);
  second.Min[axis] = handle.Max[axis] = handle.Min[axis] + gap;

  ImGui::SetCursorScreenPos(handle.Min);
  ImGui::InvisibleButton(name, ImMax(handle.GetSize(), ImVec2(1, 1)));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(cut == Cut::SideBySide ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    handle.Expand(-1);
    ImGui::GetWindowDrawList()->AddRectFilled(handle.Min, handle.Max, palette().accent, gap);
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
    settings.panes.erase(name);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1) && ImGui::IsMousePosValid()) {
    settings.panes[name] =
        std::clamp((ImGui::GetMousePos()[axis] - gap / 2 - area.Min[axis]) / length, margin, 1 - margin);
  }
  return {first, second};
}

std::vector<Panel*> panelsIn(Pane pane, const Panels& panels, const Workbench& bench) {
  std::vector<Panel*> found;
  for (const std::unique_ptr<Panel>& panel : panels) {
    if (paneOf(*panel) == pane && panel->relevant(bench)) found.push_back(panel.get());
  }
  return found;
}

}  // namespace

Pane paneOf(const Panel& panel) {
  switch (panel.topic()) {
    case Topic::Inputs:
    case Topic::Code: return Pane::Inputs;
    case Topic::Values: return Pane::Variables;
    case Topic::Watches: return Pane::Watches;
    case Topic::Place: return Pane::Stack;
    default: return Pane::Bottom;
  }
}

PaneRects arrangePanes(ImRect area, Settings& settings) {
  const auto [main, state] = split("state", area, Cut::SideBySide, 0.745F, settings);
  const auto [upper, bottom] = split("bottom", main, Cut::Stacked, 0.735F, settings);
  const auto [left, source] = split("source", upper, Cut::SideBySide, 0.385F, settings);
  // By default a 16:9 picture just fills its pane.
  const float pictureHeight = left.GetWidth() * 9 / 16 + scaled(92);
  const float pictureShare = std::min(pictureHeight / std::max(left.GetHeight(), 1.0F), 0.75F);
  const auto [picture, inputs] = split("inputs", left, Cut::Stacked, pictureShare, settings);
  const auto [values, stack] = split("stack", state, Cut::Stacked, 0.735F, settings);
  const auto [variables, watches] = split("watches", values, Cut::Stacked, 0.72F, settings);
  return {picture, source, {inputs, bottom, variables, watches, stack}};
}

void drawCard(const char* id, ImRect rect, ImU32 background, const std::function<void()>& draw) {
  ImGui::GetWindowDrawList()->AddRectFilled(rect.Min, rect.Max, background, scaled(6));
  ImGui::SetCursorScreenPos(rect.Min);
  const ImVec2 size = ImMax(rect.GetSize(), ImVec2(1, 1));
  if (beginChild(id, size, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) draw();
  ImGui::EndChild();
}

Panel* chosenPanel(Pane pane, const Panels& panels, const Workbench& bench) {
  const std::vector<Panel*> members = panelsIn(pane, panels, bench);
  const auto saved = bench.settings.tabs.find(paneName(pane));
  for (Panel* panel : members) {
    if (saved != bench.settings.tabs.end() && saved->second == panel->name()) return panel;
  }
  return members.empty() ? nullptr : members.front();
}

void choosePanel(const Panel& panel, Settings& settings) { settings.tabs[paneName(paneOf(panel))] = panel.name(); }

void drawTabbedPane(Pane pane, ImRect rect, const Panels& panels, Workbench& bench) {
  Panel* chosen = chosenPanel(pane, panels, bench);
  if (chosen == nullptr) return;
  drawCard(paneName(pane), rect, palette().panel, [&] {
    const std::vector<Panel*> members = panelsIn(pane, panels, bench);
    std::vector<TabLabel> tabs;
    tabs.reserve(members.size());
    for (const Panel* panel : members) tabs.push_back(panel->tab(bench));
    const auto selected = static_cast<int>(std::find(members.begin(), members.end(), chosen) - members.begin());
    if (const std::optional<int> clicked = tabStrip("tabs", tabs, selected)) {
      chosen = members[*clicked];
      choosePanel(*chosen, bench.settings);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(scaled(8), scaled(5)));
    const bool visible = beginChild(chosen->name().c_str(), {}, true);
    ImGui::PopStyleVar();
    if (visible) chosen->draw(bench);
    ImGui::EndChild();
  });
}

}  // namespace fragstep
