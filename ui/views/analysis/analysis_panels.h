#pragma once

#include <memory>

#include "ui/model/panel.h"

namespace fragstep {

class SourcePanel;

// These panels mark lines in `source`, which must outlive them.
std::unique_ptr<Panel> makeProblemsPanel(SourcePanel& source);
std::unique_ptr<Panel> makeWhyPanel(SourcePanel& source);
std::unique_ptr<Panel> makeProbePanel(SourcePanel& source);
std::unique_ptr<Panel> makeDiffPanel(SourcePanel& source);
std::unique_ptr<Panel> makeProfilePanel(SourcePanel& source);
std::unique_ptr<Panel> makeComparePanel(SourcePanel& source);
std::unique_ptr<Panel> makeOtherGpusPanel(SourcePanel& source);

}  // namespace fragstep
