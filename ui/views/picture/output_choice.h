#pragma once

#include "ui/model/workbench.h"

// The drop-down that says which of a lone shader's outputs makes the picture.
namespace fragstep {

bool offersOutputs(const Workbench& bench);
void drawOutputChoice(Workbench& bench, float width);

}  // namespace fragstep
