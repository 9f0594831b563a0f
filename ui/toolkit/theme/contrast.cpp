#include "ui/toolkit/theme/contrast.h"

#include <algorithm>
#include <cmath>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

double luminanceOf(ImU32 colour) {
  const auto linear = [&](int shift) {
    const double level = ((colour >> shift) & 255) / 255.0;
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(IM_COL32_R_SHIFT) + 0.7152 * linear(IM_COL32_G_SHIFT) + 0.0722 * linear(IM_COL32_B_SHIFT);
}

}  // namespace

ImU32 paintedOver(ImU32 top, ImU32 opaqueBottom) { return ImAlphaBlendColors(opaqueBottom, top); }

double contrastOf(ImU32 ink, ImU32 opaqueSurface) {
  const double first = luminanceOf(paintedOver(ink, opaqueSurface)) + 0.05;
  const double second = luminanceOf(opaqueSurface) + 0.05;
  return std::max(first / second, second / first);
}

ImU32 readableOn(ImU32 ink, ImU32 opaqueSurface) {
  ink = paintedOver(ink, opaqueSurface);
  if (contrastOf(ink, opaqueSurface) >= kLeastTextContrast) return ink;
  // One of white and black has enough contrast on any surface.
  const ImU32 extreme =
      contrastOf(IM_COL32_WHITE, opaqueSurface) >= kLeastTextContrast ? IM_COL32_WHITE : IM_COL32_BLACK;
  constexpr int kSteps = 16;
  for (int step = 1; step < kSteps; ++step) {
    const ImU32 mixed = paintedOver(faded(extreme, static_cast<float>(step) / kSteps), ink);
    if (contrastOf(mixed, opaqueSurface) >= kLeastTextContrast) return mixed;
  }
  return extreme;
}

}  // namespace fragstep
