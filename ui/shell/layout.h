#pragma once

#include <array>
#include <functional>

#include "ui/model/panel.h"

namespace fragstep {

enum class Pane : std::uint8_t { Inputs, Bottom, Variables, Watches, Stack };
Pane paneOf(const Panel& panel);

struct PaneRects {
  ImRect picture;
  ImRect source;
  std::array<ImRect, 5> tabbed;  // By Pane.
};

// Divides `area`, and draws the splitters between the parts, which change `settings` when dragged.
PaneRects arrangePanes(ImRect area, Settings& settings);

// Runs `draw` in a child window that fills `rect`.
void drawCard(const char* id, ImRect rect, ImU32 background, const std::function<void()>& draw);

// The panel on top in `pane`; null if none is relevant.
Panel* chosenPanel(Pane pane, const Panels& panels, const Workbench& bench);
void choosePanel(const Panel& panel, Settings& settings);
void drawTabbedPane(Pane pane, ImRect rect, const Panels& panels, Workbench& bench);

}  // namespace fragstep
