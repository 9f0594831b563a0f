#pragma once

#include "ui/model/panel.h"
#include "ui/shell/commands/commands.h"

namespace fragstep {

// Every panel but the picture and the source. Tabs of one topic stand in this order.
Panels makeAllPanels(CommandTarget& target);

}  // namespace fragstep
