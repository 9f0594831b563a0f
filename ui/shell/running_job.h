#pragma once

#include "ui/shell/commands/commands.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Shows the slow search or opening that the user waits for, with a way to cancel it. False if there is none.
bool drawRunningJob(CommandTarget& target, ImRect rect);

}  // namespace fragstep
