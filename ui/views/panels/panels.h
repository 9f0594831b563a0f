#pragma once

#include <memory>

#include "ui/model/panel.h"

namespace fragstep {

// Every panel, in the order of their tabs.
Panels makePanels();

std::unique_ptr<Panel> makeUniformsPanel();
std::unique_ptr<Panel> makeTexturesPanel();
std::unique_ptr<Panel> makePassesPanel();
std::unique_ptr<Panel> makeCompilePanel();
std::unique_ptr<Panel> makeTextureViewerPanel();
std::unique_ptr<Panel> makeTimelinePanel();
std::unique_ptr<Panel> makeHistoryPanel();
std::unique_ptr<Panel> makeCallsPanel();
std::unique_ptr<Panel> makeLanesPanel();
std::unique_ptr<Panel> makeBytecodePanel();
std::unique_ptr<Panel> makeConsolePanel();
std::unique_ptr<Panel> makeMessagesPanel();
std::unique_ptr<Panel> makeVariablesPanel();
std::unique_ptr<Panel> makeWatchesPanel();
std::unique_ptr<Panel> makeCallStackPanel();
std::unique_ptr<Panel> makeBreakpointsPanel();

}  // namespace fragstep
