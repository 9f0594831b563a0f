#include "ui/shell/layout/dock.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "ui/shell/commands/keymap.h"
#include "ui/shell/layout/panel_menu.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

constexpr ImGuiWindowFlags kUnscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

ImU32 pageColourOf(const Panel* panel) {
  return panel != nullptr && panel->topic() == Topic::Source ? palette().source : palette().panel;
}

template <class Item>
Item neighbourOf(const std::vector<Item>& items, Item item, int direction) {
  const auto count = std::ssize(items);
  return items[(std::ranges::find(items, item) - items.begin() + count + direction) % count];
}

}  // namespace

bool Dock::isInSight(const Panel& panel) const {
  return isOnTop(panel) && (!maximised_ || arrangement_.areaOf(panel) == current_);
}

void Dock::show(const Panel& panel) {
  arrangement_.show(panel);
  const Area area = arrangement_.areaOf(panel);
  maximised_ = maximised_ && area == current_;
  if (navigating() && area != current_) entry_ = Entry::ByPanel;
  current_ = area;
  redrawWithin(0);
}

void Dock::goTo(const Panel& panel) {
  if (!arrangement_.hasTab(panel)) arrangement_.open(panel);
  show(panel);
  entry_ = Entry::ByPanel;
}

void Dock::goTo(Area area) {
  if (arrangement_.chosenIn(area) == nullptr)
    return bench_.status.notify(fmt::format("There is no tab at the {}", placeOf(area)));
  current_ = area;
  entry_ = Entry::ByPanel;
}

void Dock::goToNextArea(int direction) {
  std::vector<Area> areas(kAreas.begin(), kAreas.end());
  std::erase_if(areas, [&](Area area) { return area != current_ && arrangement_.chosenIn(area) == nullptr; });
  goTo(neighbourOf(areas, current_, direction));
}

void Dock::goToNextTab(int direction) {
  if (Panel* panel = currentPanel()) goTo(*neighbourOf(arrangement_.tabsIn(current_), panel, direction));
}

void Dock::enterCurrentArea() {
  entry_ = Entry::ByRing;
  redrawWithin(0);
}

void Dock::toggleMaximised() {
  maximised_ = !maximised_;
  const std::string key = keyNameOf(commandCalled("maximise"), bench_.settings.keys);
  if (maximised_ && !key.empty()) bench_.status.notify(key + " brings the other panels back.");
}

void Dock::closeCurrentTab() {
  const Panel* panel = currentPanel();
  if (panel == nullptr) return;
  if (!closable(*panel)) return bench_.status.notify("The picture and the source stay open");
  arrangement_.close(*panel);
  bench_.status.notify(panel->name() + " is closed. Window > Panels brings it back.");
  if (navigating()) entry_ = Entry::ByPanel;
}

void Dock::moveCurrentTab(Area area) {
  if (const Panel* panel = currentPanel()) {
    arrangement_.move(*panel, area);
    goTo(*panel);
  }
}

void Dock::reset() {
  arrangement_.reset();
  maximised_ = false;
}

void Dock::drawTabMenu() {
  if (!ImGui::BeginPopup("tab menu")) return;
  const Panel& panel = *menuSubject_;
  const auto item = [&](const char* text, const char* command, bool enabled = true) {
    return ImGui::MenuItem(text, keyNameOf(commandCalled(command), bench_.settings.keys).c_str(), false, enabled);
  };
  if (item(maximised_ ? "Restore" : "Maximise", "maximise")) {
    bench_.later([this, &panel] {
      show(panel);
      toggleMaximised();
    });
  }
  if (item("Close", "close-tab", closable(panel))) bench_.later([this, &panel] { arrangement_.close(panel); });
  ImGui::Separator();
  for (const Area area : kAreas) {
    const Panel* there = arrangement_.chosenIn(area);
    if (area == arrangement_.areaOf(panel) || !ImGui::MenuItem(fmt::format("Move to the {}", placeOf(area)).c_str(),
                                                               there != nullptr ? there->name().c_str() : ""))
      continue;
    bench_.later([this, &panel, area] {
      arrangement_.move(panel, area);
      show(panel);
    });
  }
  ImGui::EndPopup();
}

void Dock::drawCorner(Area area, bool listsPanels, bool overflows) {
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetWindowPos() + ImVec2(ImGui::GetWindowWidth() - side - scaled(3), scaled(3));
  if (listsPanels) {
    ImGui::SetCursorScreenPos(corner - ImVec2(side, 0));
    if (iconButton("panels", overflows ? Icon::Expanded : Icon::Add, overflows ? "More tabs" : "Add a panel here",
                   overflows ? palette().text : palette().dimText)) {
      ImGui::OpenPopup("panel menu");
    }
  }
  if (ImGui::BeginPopup("panel menu")) {
    if (const Panel* panel = drawPanelMenu(arrangement_)) {
      bench_.later([this, panel, area] {
        if (!arrangement_.hasTab(*panel) && arrangement_.areaOf(*panel) != area) arrangement_.move(*panel, area);
        if (!arrangement_.hasTab(*panel)) arrangement_.open(*panel);
        show(*panel);
      });
    }
    ImGui::EndPopup();
  }
  ImGui::SetCursorScreenPos(corner);
  const std::string tip = fmt::format("{}  {}", maximised_ ? "Restore" : "Maximise",
                                      keyNameOf(commandCalled("maximise"), bench_.settings.keys));
  if (iconButton("maximise", maximised_ ? Icon::Restore : Icon::Maximise, tip,
                 maximised_ ? palette().accent : palette().dimText)) {
    bench_.later([this, area] {
      current_ = area;
      toggleMaximised();
    });
  }
}

void Dock::noteDrop(Area area, const std::vector<Panel*>& tabs, const TabEvents& events) {
  const ImRect rect = ImGui::GetCurrentWindow()->Rect();
  const ImVec2 pointer = ImGui::GetMousePos();
  if (dragged_ == nullptr || !rect.Contains(pointer)) return;
  drop_ = Drop{area, nullptr};
  float mark = rect.Min.x;
  for (const auto& [index, tab] : events.shown) {
    mark = tab.Max.x;
    if (pointer.y > tab.Max.y || pointer.x > tab.GetCenter().x) continue;
    drop_->before = tabs[index];
    mark = tab.Min.x;
    break;
  }
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->AddRectFilled(rect.Min, rect.Max, faded(palette().accent, 0.14F), scaled(6));
  list->AddRect(rect.Min, rect.Max, palette().accent, scaled(6), 0, scaled(2));
  if (!events.shown.empty())
    list->AddRectFilled({mark - 1, rect.Min.y}, {mark + scaled(2), rect.Min.y + tabStripHeight()}, palette().accent);
}

void Dock::finishDrag() {
  dragCancelled_ = dragCancelled_ && ImGui::IsMouseDown(0);
  if (dragged_ == nullptr) return;
  const ImVec2 padding(scaled(10), scaled(5));
  const ImVec2 corner = ImGui::GetMousePos() + ImVec2(scaled(10), scaled(10));
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->AddRectFilled(corner, corner + textSize(dragged_->name()) + padding * 2, palette().accent, scaled(5));
  drawText(list, corner + padding, palette().onAccent, dragged_->name());
  dragCancelled_ = takePress({GLFW_KEY_ESCAPE});
  if (ImGui::IsMouseDown(0) && !dragCancelled_) return;
  if (drop_ && !dragCancelled_) {
    arrangement_.move(*dragged_, drop_->area, drop_->before);
    show(*dragged_);
  }
  dragged_ = nullptr;
}

void Dock::drawStrip(Area area, const std::vector<Panel*>& tabs, const Panel* chosen) {
  std::vector<TabLabel> labels;
  for (const Panel* panel : tabs) {
    TabLabel& tab = labels.emplace_back(panel->tab(bench_));
    tab.group = questionOf(panel->topic());
    tab.closable = closable(*panel);
  }
  drawTabStripBackground();
  const float room = ImGui::GetWindowWidth() - 2 * ImGui::GetFrameHeight() - scaled(4);
  const TabEvents events =
      drawTabs(labels, static_cast<int>(std::ranges::find(tabs, chosen) - tabs.begin()), room, pageColourOf(chosen));
  const ImVec2 below = ImGui::GetCursorScreenPos();
  if (events.chosen) show(*tabs[*events.chosen]);
  if (events.doubleClicked) bench_.later([this] { toggleMaximised(); });
  if (events.closed) bench_.later([this, panel = tabs[*events.closed]] { arrangement_.close(*panel); });
  if (events.dragged && !dragCancelled_ && dragged_ == nullptr) {
    dragged_ = tabs[*events.dragged];
    maximised_ = false;
  }
  if (events.menuAsked) {
    menuSubject_ = tabs[*events.menuAsked];
    ImGui::OpenPopup("tab menu");
  }
  drawTabMenu();
  noteDrop(area, tabs, events);
  drawCorner(area, true, events.shown.size() < tabs.size());
  ImGui::SetCursorScreenPos(below);
}

void Dock::drawPage(Panel& panel, Entry entry) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(scaled(8), scaled(5)));
  const bool fills = !closable(panel);
  const bool visible = beginChild(panel.name().c_str(), {}, !fills, fills ? kUnscrolled : 0);
  ImGui::PopStyleVar();
  if (entry != Entry::None) {
    for (const std::unique_ptr<Panel>& other : arrangement_.panels()) other->dropKeyboard();
    frameInput().keyboardWanted = false;
    focusFirstItem();
    if (entry == Entry::ByPanel && panel.takeKeyboard()) setNavigating(false);
  }
  if (visible || fills) panel.draw(bench_);
  ImGui::EndChild();
}

// A click in an area, or a field in it that takes the keyboard, makes the area current.
void Dock::followFocus(Area area) {
  const bool clicked =
      (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1)) &&
      ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const bool entered = ImGui::GetCurrentContext()->NavWindow != focusedWindow_ && widgetHoldsKeyboard() &&
                       ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
  if (clicked || entered) current_ = area;
}

void Dock::drawArea(Area area, ImRect rect) {
  const std::vector<Panel*> tabs = arrangement_.tabsIn(area);
  Panel* chosen = arrangement_.chosenIn(area);
  ImDrawList* behind = ImGui::GetWindowDrawList();
  behind->AddRectFilled(rect.Min, rect.Max, pageColourOf(chosen), scaled(6));
  ImGui::SetCursorScreenPos(rect.Min);
  beginFocusArea(nameOf(area), ImMax(rect.GetSize(), ImVec2(1, 1)), kUnscrolled);
  followFocus(area);
  // The picture and the source have bars of their own, and need a tab only in company.
  const bool bare = tabs.size() == 1 && !closable(*chosen);
  if (bare) {
    noteDrop(area, tabs, {});
  } else {
    drawStrip(area, tabs, chosen);
  }
  if (chosen == nullptr) {
    emptyState("Drop the tab here");
  } else {
    drawPage(*chosen, area == current_ ? std::exchange(entry_, Entry::None) : Entry::None);
  }
  if (bare) {
    // A window of its own puts the button above the page.
    const float side = tabStripHeight();
    ImGui::SetCursorScreenPos({rect.Max.x - side, rect.Min.y});
    if (beginChild("corner", {side, side}, false, kUnscrolled)) drawCorner(area, false, false);
    ImGui::EndChild();
  }
  ImGui::EndChild();
  const bool keyed = navigating() || widgetHoldsKeyboard() || frameInput().keyboardWanted;
  rect.Expand(1);
  behind->AddRect(rect.Min, rect.Max, area == current_ ? faded(palette().accent, keyed ? 1 : 0.5F) : palette().border,
                  scaled(7), 0, hairline());
}

// The picture runs the analyses and the source has dialogs, so both are drawn even while hidden.
void Dock::drawOutOfSight(Panel& panel, ImRect whole) {
  ImGui::SetCursorScreenPos({whole.Max.x + scaled(100), whole.Min.y});
  beginFocusArea("out of sight", whole.GetSize() / 2, kUnscrolled);
  drawPage(panel, Entry::None);
  ImGui::EndChild();
}

void Dock::draw(ImRect whole) {
  std::set<Area> used;
  for (const Area area : kAreas) {
    if (dragged_ != nullptr || arrangement_.chosenIn(area) != nullptr) used.insert(area);
  }
  if (!used.contains(current_)) {
    current_ = *used.begin();
    maximised_ = false;
  }
  // A capture's targets have many shapes, and the list of its draws must not move when one is chosen.
  const Scene& scene = bench_.debugger.scene();
  const Size picture = scene.capture ? scene.inputs.size : bench_.pictureSize();
  const AreaRects rects =
      maximised_ ? AreaRects{{current_, whole}} : divideWindow(whole, used, picture, bench_.settings);
  std::vector<Panel*> hidden;
  for (const std::unique_ptr<Panel>& panel : arrangement_.panels()) {
    if (!closable(*panel) && !isInSight(*panel)) hidden.push_back(panel.get());
  }
  drop_.reset();
  for (const auto& [area, rect] : rects) drawArea(area, rect);
  for (Panel* panel : hidden) drawOutOfSight(*panel, whole);
  focusedWindow_ = widgetHoldsKeyboard() ? ImGui::GetCurrentContext()->NavWindow : nullptr;
  finishDrag();
}

}  // namespace fragstep
