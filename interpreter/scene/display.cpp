#include "interpreter/scene/display.h"

#include <algorithm>

namespace fragstep {
namespace {

float clampToUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

}  // namespace

Colour shownColour(Colour output, AlphaMode alpha) {
  for (float& channel : output) channel = clampToUnit(channel);
  if (alpha == AlphaMode::Ignored) output[3] = 1;
  if (alpha == AlphaMode::Premultiplied) {
    for (int channel = 0; channel < 3; ++channel) {
      output[channel] = output[3] > 0 ? clampToUnit(output[channel] / output[3]) : 0;
    }
  }
  return output;
}

Picture shownPicture(const Frame& frame, const CompiledPass& pass) {
  Picture picture = pictureOf(frame, pass.module->origin);
  picture.linear = false;
  for (Colour& pixel : picture.pixels) pixel = shownColour(pixel, pass.alpha);
  return picture;
}

void writeFrame(const std::string& path, const Frame& frame, const CompiledPass& pass) {
  const bool shown = pictureFormatOf(path) == PictureFormat::Png;
  writePicture(path, shown ? shownPicture(frame, pass) : pictureOf(frame, pass.module->origin));
}

}  // namespace fragstep
