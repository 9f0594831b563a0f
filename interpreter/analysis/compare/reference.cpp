#include "interpreter/analysis/compare/reference.h"

#include <utility>

#include "interpreter/scene/display.h"

namespace fragstep {
namespace {

// pictureOf only turns the rows over, so it is its own inverse.
Frame frameOfPicture(const Picture& picture, ir::Origin origin) {
  Frame frame(picture.size);
  frame.colours = picture.pixels;
  frame.colours = std::move(pictureOf(frame, origin).pixels);
  return frame;
}

}  // namespace

FrameComparison compareWithReference(const Frame& frame, const CompiledPass& pass, const Picture& reference,
                                     float tolerance) {
  const ir::Origin origin = pass.module->origin;
  if (reference.linear) return compareFrames(frame, frameOfPicture(reference, origin), pass, {}, {true, tolerance});
  Picture shown = shownPicture(frame, pass);
  for (Colour& pixel : shown.pixels) {
    for (float& channel : pixel) channel = static_cast<float>(toByte(channel)) / 255;
  }
  // The difference of two levels, each rounded to a float, may be a little more than a whole number of levels.
  constexpr float kRounding = 1e-6F;
  return compareFrames(frameOfPicture(shown, origin), frameOfPicture(reference, origin), pass, {},
                       {true, tolerance + kRounding});
}

}  // namespace fragstep
