#pragma once

#include <cstdint>

#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

enum class ColourScale : std::uint8_t {
  Rising,  // Dark blue to yellow.
  Signed,  // Blue, through dark grey in the middle, to orange.
  Heat,    // Black, through red, to pale yellow.
};

// `share` is clamped to 0..1.
Colour colourOnScale(ColourScale scale, double share);

// Colours for special pixels, which no scale contains.
inline constexpr Colour kNanColour{1, 0, 1, 1};
inline constexpr Colour kInfinityColour{0, 1, 1, 1};
Colour hatchColour(Pixel pixel);

}  // namespace fragstep
