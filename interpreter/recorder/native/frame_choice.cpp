#include "interpreter/recorder/native/frame_choice.h"

#include <fmt/format.h>

#include <utility>

#include "core/support/error.h"
#include "interpreter/recorder/native/gl_tracker.h"

namespace fragstep::native {

TracedFrame chooseFrame(TraceReader& reader, const FrameChoice& choice, const std::string& name) {
  GlTracker gl;
  std::optional<TracedFrame> last;
  int frames = 0;
  std::uint64_t lastCall = 0;
  while (const std::optional<TracedCall> call = reader.next()) {
    lastCall = call->number;
    std::optional<GlTracker::EndedFrame> ended = gl.follow(*call);
    if (!ended) continue;
    last = std::move(ended->frame);
    ++frames;
    const bool isWanted = choice.number
                              ? frames == *choice.number
                              : !choice.takesTheLast && ended->isSettled && !(choice.isTooEarly && choice.isTooEarly());
    if (isWanted) return std::move(*last);
  }
  // A program that never swaps has one frame.
  if (std::optional<GlTracker::EndedFrame> unended = gl.endFrame(lastCall); unended && frames == 0) {
    last = std::move(unended->frame);
    frames = 1;
  }
  if (!last) {
    throw InputError(
        name,
        fmt::format("no frame draws on the window with shaders, up to the trace's last call, number {}; either the "
                    "trace ends too soon, or the program uses fixed-function OpenGL, which cannot be captured",
                    lastCall));
  }
  if (choice.number > frames)
    throw InputError(name, fmt::format("there is no frame {}: only {} draw", *choice.number, frames));
  return std::move(*last);
}

}  // namespace fragstep::native
