#pragma once

#include <string>
#include <string_view>

#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

// The frame of a capture, as a scene whose notes name all that is not replayed. Throws InputError.
// `path` is empty if the bytes cannot be read again.
Scene readCapture(std::string_view file, const std::string& name, const std::string& path);

const RecordedDraw* recordedDrawOf(const Scene& scene, std::size_t pass);  // Null outside a capture.

}  // namespace fragstep
