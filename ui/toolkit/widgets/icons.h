#pragma once

#include <cstdint>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

enum class Icon : std::uint8_t {
  Run,
  RunBack,
  StepOver,
  StepBackOver,
  StepInto,
  StepBackInto,
  StepOut,
  Restart,
  Play,
  Pause,
  Rewind,
  Previous,
  Next,
  Expanded,
  Collapsed,
  Close,
  Add,
  Fit,
  Sliders,
  Dot,
  Ring,
  Diamond,
  Arrow,
  Warning,
};

// Icons are drawn as lines and shapes, so they need no font and are sharp at any scale.
void drawIcon(ImDrawList* list, Icon icon, ImVec2 centre, float size, ImU32 colour);

}  // namespace fragstep
