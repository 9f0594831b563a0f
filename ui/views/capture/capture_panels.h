#pragma once

#include <memory>

#include "ui/model/panel.h"

namespace fragstep {

std::unique_ptr<Panel> makeDrawsPanel();
std::unique_ptr<Panel> makeDrawStatePanel();

}  // namespace fragstep
