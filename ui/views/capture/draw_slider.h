#pragma once

#include "ui/model/workbench.h"

namespace fragstep {

// A capture has no time, so the bar under its picture goes through its draws.
void drawDrawSlider(Workbench& bench);

}  // namespace fragstep
