#pragma once

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

inline constexpr double kLeastTextContrast = 4.5;

ImU32 paintedOver(ImU32 top, ImU32 opaqueBottom);

// WCAG 2's contrast ratio, from 1 to 21.
double contrastOf(ImU32 ink, ImU32 opaqueSurface);

// `ink`, made just light or dark enough to be read on a surface whose tint is not known beforehand.
ImU32 readableOn(ImU32 ink, ImU32 opaqueSurface);

}  // namespace fragstep
