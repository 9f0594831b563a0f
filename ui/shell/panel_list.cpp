#include "ui/shell/panel_list.h"

#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/capture/capture_panels.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/panels/panels.h"

namespace fragstep {

Panels makeAllPanels(CommandTarget& target) {
  Panels panels = makePanels();
  panels.insert(panels.begin(), makeDrawsPanel());
  panels.push_back(makeDrawStatePanel());
  panels.push_back(makeMeshPanel());
  panels.push_back(makeProblemsPanel(target.source));
  panels.push_back(makeWhyPanel(target.source));
  panels.push_back(makeProbePanel(target.source));
  panels.push_back(makeDiffPanel(target.source));
  panels.push_back(makeProfilePanel(target.source));
  panels.push_back(makeComparePanel(target.source));
  panels.push_back(makeOtherGpusPanel(target.source));
  // Last, so that the triangle's outline lies over an analysis's picture.
  panels.push_back(makeTrianglePanel());
  panels.push_back(makePixelHistoryPanel());
  panels.push_back(makeVerticesPanel());
  return panels;
}

}  // namespace fragstep
