#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/compiled_scene.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// How a frame's floats become colours on the screen.
struct Shading {
  static constexpr int kAllChannels = -1;

  int channel = kAllChannels;
  float black = 0;  // The values shown as black and as white.
  float white = 1;
  bool marks = true;  // Stripes on NaN, infinite and discarded pixels.
  AlphaMode alpha = AlphaMode::Ignored;

  bool operator==(const Shading&) const = default;
};

inline constexpr ImU32 kNanMark = IM_COL32(255, 0, 220, 255);
inline constexpr ImU32 kInfiniteMark = IM_COL32(0, 230, 255, 255);
inline constexpr ImU32 kDiscardedMark = IM_COL32(120, 126, 140, 255);

// A frame as opaque colours, in its own row order; transparent pixels lie on a chequerboard.
struct ShadedFrame {
  Size size;
  std::vector<ImU32> pixels;
  std::vector<Pixel> nanSpots;  // The first few NaN pixels, to be ringed so that they can be found.
  std::size_t nan = 0;
  std::size_t infinite = 0;
  std::size_t discarded = 0;
  Pixel firstNan, firstInfinite, firstDiscarded;
};

ShadedFrame shade(const Frame& frame, const Shading& shading);

// Sets black and white to the least and greatest finite values of the channels shown.
void fitRange(const Frame& frame, Shading& shading);

}  // namespace fragstep
