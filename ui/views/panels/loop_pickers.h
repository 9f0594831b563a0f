#pragma once

#include <span>

#include "ui/model/workbench.h"

namespace fragstep {

// One row, with a way to any iteration of each loop around the current statement; the innermost that fit.
void drawLoopPickers(Workbench& bench, const Trace& trace, std::span<const LoopPlace> loops);

}  // namespace fragstep
