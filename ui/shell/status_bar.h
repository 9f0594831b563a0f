#pragma once

#include "ui/model/workbench.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// What is going on or what to do next; then the errors, the host and the size.
void drawStatusBar(Workbench& bench, ImRect rect);

}  // namespace fragstep
