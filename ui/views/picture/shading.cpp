#include "ui/views/picture/shading.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "interpreter/scene/display.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {
namespace {

constexpr std::size_t kNanSpots = 64;

std::span<const float> shownChannels(const Colour& colour, const Shading& shading, bool withAlpha) {
  if (shading.channel != Shading::kAllChannels) return {&colour[shading.channel], 1};
  return {colour.data(), withAlpha ? std::size_t{4} : std::size_t{3}};
}

// Half of each stripe is darker, so that a mark is not taken for the shader's own colour.
ImU32 striped(ImU32 mark, Pixel pixel) {
  return (pixel.x + pixel.y) % 8 < 5 ? mark : ((mark >> 1) & 0x7F7F7F) | IM_COL32_A_MASK;
}

ImU32 shadeColour(Colour colour, const Shading& shading, Pixel pixel) {
  const float gain = shading.white != shading.black ? 1 / (shading.white - shading.black) : 1;
  if (shading.channel != Shading::kAllChannels) {
    const std::uint8_t level = toByte((colour[shading.channel] - shading.black) * gain);
    return IM_COL32(level, level, level, 255);
  }
  float* channels = colour.data();
  for (int channel = 0; channel < 3; ++channel) channels[channel] = (channels[channel] - shading.black) * gain;
  if (shading.alpha != AlphaMode::Ignored && channels[3] != 1) {
    colour = shownColour(colour, shading.alpha);
    const float behind = ((pixel.x / 8 + pixel.y / 8) % 2 == 0 ? 0.3F : 0.42F) * (1 - channels[3]);
    for (int channel = 0; channel < 3; ++channel) channels[channel] = channels[channel] * channels[3] + behind;
  }
  return IM_COL32(toByte(channels[0]), toByte(channels[1]), toByte(channels[2]), 255);
}

}  // namespace

ShadedFrame shade(const Frame& frame, const Shading& shading) {
  ShadedFrame shaded{frame.size, std::vector<ImU32>(frame.size.pixels())};
  std::size_t index = 0;
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x, ++index) {
      const Colour& colour = frame.colours[index];
      ImU32 mark = 0;
      for (const float value : shownChannels(colour, shading, shading.alpha != AlphaMode::Ignored)) {
        if (!std::isfinite(value) && mark != kNanMark) mark = std::isnan(value) ? kNanMark : kInfiniteMark;
      }
      if (frame.discarded[index] != 0) {
        mark = kDiscardedMark;
        if (shaded.discarded++ == 0) shaded.firstDiscarded = {x, y};
      } else if (mark == kNanMark) {
        if (shaded.nan++ == 0) shaded.firstNan = {x, y};
        if (shaded.nanSpots.size() < kNanSpots) shaded.nanSpots.push_back({x, y});
      } else if (mark == kInfiniteMark && shaded.infinite++ == 0) {
        shaded.firstInfinite = {x, y};
      }
      shaded.pixels[index] = mark != 0 && shading.marks ? striped(mark, {x, y}) : shadeColour(colour, shading, {x, y});
    }
  }
  return shaded;
}

void fitRange(const Frame& frame, Shading& shading) {
  float least = std::numeric_limits<float>::infinity();
  float greatest = -least;
  for (std::size_t index = 0; index < frame.colours.size(); ++index) {
    if (frame.discarded[index] != 0) continue;
    for (const float value : shownChannels(frame.colours[index], shading, false)) {
      if (!std::isfinite(value)) continue;
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  if (least > greatest) return;
  shading.black = least;
  shading.white = greatest > least ? greatest : least + std::max(1.0F, std::abs(least));
}

}  // namespace fragstep
