#include "ui/views/panels/panels.h"

namespace fragstep {

Panels makePanels() {
  Panels panels;
  for (const auto make :
       {makeUniformsPanel, makeTexturesPanel, makePassesPanel, makeCompilePanel, makeTimelinePanel, makeHistoryPanel,
        makeCallsPanel, makeLanesPanel, makeTextureViewerPanel, makeBytecodePanel, makeConsolePanel, makeMessagesPanel,
        makeVariablesPanel, makeWatchesPanel, makeCallStackPanel, makeBreakpointsPanel}) {
    panels.push_back(make());
  }
  return panels;
}

}  // namespace fragstep
