#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ui/model/panel.h"

namespace fragstep {

// The parts of the window, each named for what it holds at first. Any tab can be moved to any of them.
enum class Area : std::uint8_t { Picture, Source, Variables, Watches, Stack, Bottom, Inputs };
inline constexpr std::array kAreas{Area::Picture, Area::Source, Area::Variables, Area::Watches,
                                   Area::Stack,   Area::Bottom, Area::Inputs};

const char* nameOf(Area area);   // As stored in the user's settings.
const char* placeOf(Area area);  // For the user, such as "top right".
const char* questionOf(Topic topic);

// Which tabs each area has, and which is on top. All that outlasts the window is kept in the Settings.
class Arrangement {
 public:
  explicit Arrangement(Workbench& bench) : bench_(bench), settings_(bench.settings) {}

  void add(Panels panels);
  const Panels& panels() const { return panels_; }  // By topic.
  Panel* find(std::string_view name) const;

  Area areaOf(const Panel& panel) const;
  bool hasTab(const Panel& panel) const;
  std::vector<Panel*> tabsIn(Area area) const;
  Panel* chosenIn(Area area) const;  // Null if the area has no tab.

  void choose(const Panel& panel);  // Puts it on top, for as long as it has a tab.
  void show(const Panel& panel);    // Also gives it a tab, even if it was closed or has nothing to say.
  void open(const Panel& panel);    // As show, and the tab is there next time too.
  void close(const Panel& panel);   // Does nothing to the picture and the source.
  void move(const Panel& panel, Area area, const Panel* before = nullptr);
  void forgetShown() { shown_.clear(); }  // Call when another shader opens.
  void reset();

 private:
  std::vector<Panel*> membersOf(Area area) const;

  Workbench& bench_;
  Settings& settings_;
  Panels panels_;
  std::set<std::string> shown_;
};

bool closable(const Panel& panel);

}  // namespace fragstep
