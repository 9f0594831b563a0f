#pragma once

#include "ui/model/arrangement.h"

namespace fragstep {

// Fills the current menu with every panel, under its question; those with a tab are ticked. Gives the one chosen.
Panel* drawPanelMenu(const Arrangement& arrangement);

}  // namespace fragstep
