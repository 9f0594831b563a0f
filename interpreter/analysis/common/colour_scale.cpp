#include "interpreter/analysis/common/colour_scale.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fragstep {
namespace {

using ScaleStops = std::array<std::array<float, 3>, 5>;

// Lightness changes steadily along each scale, so that the scales also read in grey and with red-green blindness.
constexpr std::array<ScaleStops, 3> kScaleStops{{
    {{{0.09f, 0.05f, 0.27f},
      {0.16f, 0.33f, 0.60f},
      {0.13f, 0.59f, 0.56f},
      {0.48f, 0.80f, 0.33f},
      {1.0f, 0.93f, 0.25f}}},
    {{{0.55f, 0.80f, 1.0f}, {0.15f, 0.42f, 0.80f}, {0.10f, 0.10f, 0.11f}, {0.78f, 0.33f, 0.10f}, {1.0f, 0.80f, 0.45f}}},
    {{{0.0f, 0.0f, 0.0f}, {0.38f, 0.06f, 0.22f}, {0.80f, 0.20f, 0.14f}, {0.98f, 0.60f, 0.10f}, {1.0f, 0.98f, 0.75f}}},
}};

}  // namespace

Colour colourOnScale(ColourScale scale, double share) {
  const ScaleStops& stops = kScaleStops[static_cast<std::size_t>(scale)];
  const double along = (share > 0 ? std::min(share, 1.0) : 0.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const auto blend = static_cast<float>(along - static_cast<double>(below));
  Colour colour{0, 0, 0, 1};
  for (std::size_t i = 0; i < 3; ++i) colour[i] = std::lerp(stops[below][i], stops[below + 1][i], blend);
  return colour;
}

Colour hatchColour(Pixel pixel) {
  const float grey = (pixel.x + pixel.y) % 8 < 2 ? 0.45f : 0.25f;
  return {grey, grey, grey, 1};
}

}  // namespace fragstep
