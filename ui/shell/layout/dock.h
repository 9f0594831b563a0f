#pragma once

#include <optional>
#include <vector>

#include "ui/model/arrangement.h"
#include "ui/shell/layout/areas.h"

namespace fragstep {

// Draws the areas with their tabs, and knows which area is current: the one that keys maximise, close and move.
class Dock {
 public:
  explicit Dock(Workbench& bench) : bench_(bench), arrangement_(bench) {}

  Arrangement& arrangement() { return arrangement_; }
  const Arrangement& arrangement() const { return arrangement_; }
  Panel* currentPanel() const { return arrangement_.chosenIn(current_); }
  bool isOnTop(const Panel& panel) const { return arrangement_.chosenIn(arrangement_.areaOf(panel)) == &panel; }
  bool isInSight(const Panel& panel) const;
  bool awaitsKeyboard() const { return entry_ != Entry::None; }
  bool maximised() const { return maximised_; }

  void draw(ImRect whole);

  void show(const Panel& panel);  // Brings the panel into sight and makes its area current; only a focus ring follows.
  void goTo(const Panel& panel);  // Opens the panel and gives it the keyboard.
  void goTo(Area area);
  void goToNextArea(int direction);
  void goToNextTab(int direction);
  void enterCurrentArea();  // Puts the focus ring on its first control.
  void toggleMaximised();
  void closeCurrentTab();
  void moveCurrentTab(Area area);
  void reset();

 private:
  enum class Entry : std::uint8_t { None, ByPanel, ByRing };
  struct Drop {
    Area area;
    const Panel* before;
  };

  void drawArea(Area area, ImRect rect);
  void drawStrip(Area area, const std::vector<Panel*>& tabs, const Panel* chosen);
  void drawCorner(Area area, bool listsPanels, bool overflows);
  void drawTabMenu();
  void drawPage(Panel& panel, Entry entry);
  void drawOutOfSight(Panel& panel, ImRect whole);
  void followFocus(Area area);
  void noteDrop(Area area, const std::vector<Panel*>& tabs, const TabEvents& events);
  void finishDrag();

  Workbench& bench_;
  Arrangement arrangement_;
  Area current_ = Area::Picture;
  bool maximised_ = false;     // The current area.
  Entry entry_ = Entry::None;  // How the current area takes the keyboard in the next frame.
  const ImGuiWindow* focusedWindow_ = nullptr;
  const Panel* dragged_ = nullptr;
  bool dragCancelled_ = false;
  std::optional<Drop> drop_;
  const Panel* menuSubject_ = nullptr;
};

}  // namespace fragstep
