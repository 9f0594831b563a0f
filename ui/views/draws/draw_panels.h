#pragma once

#include <memory>

#include "ui/model/panel.h"

namespace fragstep {

std::unique_ptr<Panel> makeMeshPanel();
std::unique_ptr<Panel> makePixelHistoryPanel();
std::unique_ptr<Panel> makeTrianglePanel();
std::unique_ptr<Panel> makeVerticesPanel();

}  // namespace fragstep
