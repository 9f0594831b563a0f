#pragma once

#include <string>

#include "interpreter/recorder/capture_request.h"

namespace fragstep {

std::string recordPage(const CaptureRequest& request);  // See recordFrame.

}  // namespace fragstep
