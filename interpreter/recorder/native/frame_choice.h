#pragma once

#include <functional>
#include <optional>
#include <string>

#include "interpreter/recorder/native/step_log.h"
#include "interpreter/recorder/native/trace_reader.h"

namespace fragstep::native {

struct FrameChoice {
  std::optional<int> number;           // Among the frames that draw, from 1.
  bool takesTheLast = false;           // Else the first settled one, or the last if none settles.
  std::function<bool()> isTooEarly{};  // Asked as each frame ends.
};

// Reads no further than it must. Throws InputError, at `name`, if the trace has no such frame.
TracedFrame chooseFrame(TraceReader& reader, const FrameChoice& choice, const std::string& name);

}  // namespace fragstep::native
