#pragma once

#include "ui/platform/gui.h"
#include "ui/workbench/workbench.h"

namespace fragstep {

// What is going on or what to do next; then the errors, the host and the size.
void drawStatusBar(Workbench& bench, ImRect rect);

}  // namespace fragstep
