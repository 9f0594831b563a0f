#include "ui/views/panels/panels.h"

namespace fragstep {

Panels makePanels() {
  Panels panels;
  for (const auto make : {makeUniformsPanel, makeTexturesPanel, makePassesPanel, makeTimelinePanel, makeHistoryPanel,
                          makeCallsPanel, makeLanesPanel, makeBytecodePanel, makeConsolePanel, makeMessagesPanel,
                          makeVariablesPanel, makeWatchesPanel, makeCallStackPanel, makeBreakpointsPanel}) {
    panels.push_back(make());
  }
  return panels;
}

}  // namespace fragstep
