#pragma once

#include <string>
#include <string_view>

#include "interpreter/recorder/capture_request.h"

namespace fragstep {

// What is said wherever a capture is saved.
inline constexpr std::string_view kWhatACaptureHolds =
    "it holds the program's shaders, textures and meshes, so share it only where you would share those";

// The bytes of a capture file. Throws InputError or Cancelled. Whatever was started has ended by then.
std::string recordFrame(const CaptureRequest& request);

// A path in fragstep's own folder that no file has yet, for a capture that the user gave no name.
std::string pathForNewCapture(const CaptureRequest& request);

std::string_view recorderScript();  // For a script tag.

}  // namespace fragstep
