#include "ui/model/arrangement.h"

#include <algorithm>
#include <iterator>

namespace fragstep {
namespace {

struct TopicRow {
  const char* question;
  Area area;
};

const TopicRow& rowOfTopic(Topic topic) {
  static constexpr TopicRow kRows[] = {
      {"The shader", Area::Picture},        {"The shader", Area::Source},       {"What goes in?", Area::Inputs},
      {"What is it now?", Area::Variables}, {"What is it now?", Area::Watches}, {"Where am I?", Area::Stack},
      {"Where in the code?", Area::Inputs}, {"What ran?", Area::Bottom},        {"Why this value?", Area::Bottom},
      {"What is wrong?", Area::Bottom},     {"What is slow?", Area::Bottom},
  };
  static_assert(std::size(kRows) == static_cast<std::size_t>(Topic::Cost) + 1);
  return kRows[static_cast<std::size_t>(topic)];
}

}  // namespace

const char* nameOf(Area area) {
  constexpr std::array kNames{"picture", "source", "variables", "watches", "stack", "bottom", "inputs"};
  return kNames[static_cast<std::size_t>(area)];
}

const char* placeOf(Area area) {
  constexpr std::array kPlaces{"top left",     "middle", "top right",  "middle right",
                               "bottom right", "bottom", "middle left"};
  return kPlaces[static_cast<std::size_t>(area)];
}

const char* questionOf(Topic topic) { return rowOfTopic(topic).question; }

bool closable(const Panel& panel) { return panel.topic() != Topic::Picture && panel.topic() != Topic::Source; }

void Arrangement::add(Panels panels) {
  for (std::unique_ptr<Panel>& panel : panels) {
    const auto place = std::ranges::upper_bound(panels_, panel->topic(), {}, &Panel::topic);
    panels_.insert(place, std::move(panel));
  }
}

Panel* Arrangement::find(std::string_view name) const {
  const auto found = std::ranges::find_if(panels_, [&](const auto& panel) { return panel->name() == name; });
  return found != panels_.end() ? found->get() : nullptr;
}

Area Arrangement::areaOf(const Panel& panel) const {
  for (const Area area : kAreas) {
    const auto names = settings_.areas.find(nameOf(area));
    if (names != settings_.areas.end() && std::ranges::count(names->second, panel.name()) > 0) return area;
  }
  return rowOfTopic(panel.topic()).area;
}

bool Arrangement::hasTab(const Panel& panel) const {
  if (!closable(panel)) return true;
  if (settings_.closedTabs.contains(panel.name())) return false;
  return settings_.openedTabs.contains(panel.name()) || shown_.contains(panel.name()) || panel.relevant(bench_);
}

std::vector<Panel*> Arrangement::membersOf(Area area) const {
  std::vector<Panel*> members;
  const auto enlist = [&](Panel* panel) {
    if (panel != nullptr && areaOf(*panel) == area && std::ranges::count(members, panel) == 0) members.push_back(panel);
  };
  if (const auto names = settings_.areas.find(nameOf(area)); names != settings_.areas.end()) {
    for (const std::string& name : names->second) enlist(find(name));
  }
  for (const std::unique_ptr<Panel>& panel : panels_) enlist(panel.get());
  return members;
}

std::vector<Panel*> Arrangement::tabsIn(Area area) const {
  std::vector<Panel*> tabs = membersOf(area);
  std::erase_if(tabs, [&](const Panel* panel) { return !hasTab(*panel); });
  return tabs;
}

Panel* Arrangement::chosenIn(Area area) const {
  if (const auto name = settings_.tabs.find(nameOf(area)); name != settings_.tabs.end()) {
    Panel* panel = find(name->second);
    if (panel != nullptr && areaOf(*panel) == area && hasTab(*panel)) return panel;
  }
  const std::vector<Panel*> members = membersOf(area);
  const auto first = std::ranges::find_if(members, [&](const Panel* panel) { return hasTab(*panel); });
  return first != members.end() ? *first : nullptr;
}

void Arrangement::choose(const Panel& panel) { settings_.tabs[nameOf(areaOf(panel))] = panel.name(); }

void Arrangement::show(const Panel& panel) {
  settings_.closedTabs.erase(panel.name());
  shown_.insert(panel.name());
  choose(panel);
}

void Arrangement::open(const Panel& panel) {
  show(panel);
  if (closable(panel)) settings_.openedTabs.insert(panel.name());
}

void Arrangement::close(const Panel& panel) {
  if (!closable(panel)) return;
  shown_.erase(panel.name());
  settings_.openedTabs.erase(panel.name());
  // A tab with nothing to say is gone already, and may come back when it has something.
  if (panel.relevant(bench_)) settings_.closedTabs.insert(panel.name());
}

void Arrangement::move(const Panel& panel, Area area, const Panel* before) {
  if (before != &panel) {
    std::vector<Panel*> members = membersOf(area);
    std::erase(members, &panel);
    std::vector<std::string> names;
    std::ranges::transform(members, std::back_inserter(names), &Panel::name);
    names.insert(names.begin() + (std::ranges::find(members, before) - members.begin()), panel.name());
    for (auto& [other, itsNames] : settings_.areas) std::erase(itsNames, panel.name());
    settings_.areas[nameOf(area)] = std::move(names);
  }
  open(panel);
}

void Arrangement::reset() {
  settings_.panes.clear();
  settings_.tabs.clear();
  settings_.areas.clear();
  settings_.openedTabs.clear();
  settings_.closedTabs.clear();
  shown_.clear();
}

}  // namespace fragstep
