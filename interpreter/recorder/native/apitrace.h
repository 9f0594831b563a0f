#pragma once

#include <string>

#include "interpreter/recorder/capture_request.h"

// See recordFrame.
namespace fragstep::native {

std::string recordProgram(const CaptureRequest& request);
std::string convertTrace(const CaptureRequest& request);  // Needs no apitrace, but for the driver's picture.

}  // namespace fragstep::native
