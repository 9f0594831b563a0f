#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

struct TabLabel {
  std::string text;
  std::string badge;      // A count or a mark after the text; may be empty.
  ImU32 badgeColour = 0;  // 0 is the dim text colour.
  std::string group{};    // Written before each run of tabs that share it, where there are several groups and room.
  bool closable = false;
};

// Tabs are known by their index.
struct TabEvents {
  std::optional<int> chosen, doubleClicked, closed, dragged, menuAsked;
  std::vector<std::pair<int, ImRect>> shown;  // The tabs that fit; the selected tab always does.
};

float tabStripHeight();
void drawTabStripBackground();  // Across the top of the current window.

// Draws tabs within `room` from the cursor, the selected one in `pageColour`, and moves the cursor below them.
TabEvents drawTabs(std::span<const TabLabel> tabs, int selected, float room, ImU32 pageColour);

// A row of tabs across the window, but for the corner that its area's button takes. Tabs that do not fit go into a
// menu. Returns the clicked tab's index.
std::optional<int> tabStrip(const char* id, std::span<const TabLabel> tabs, int selected);

}  // namespace fragstep
