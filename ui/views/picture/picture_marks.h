#pragma once

#include "ui/toolkit/widgets/viewport.h"
#include "ui/views/picture/shading.h"

// What is drawn over the picture, into the current window.
namespace fragstep {

void drawPixelGrid(const Viewport& viewport);                        // Only when zoomed in far enough.
void drawPixelValues(const Viewport& viewport, const Frame& frame);  // Only when the numbers fit in a pixel.
void drawPixelMarker(const Viewport& viewport, Pixel pixel, ImU32 colour);
void drawQuadOutline(const Viewport& viewport, Pixel pixel);
void drawNanSpots(const Viewport& viewport, const ShadedFrame& frame);

inline constexpr ImU32 kPlateInk = IM_COL32(215, 220, 232, 255);
inline constexpr ImU32 kPlateWarning = IM_COL32(255, 205, 100, 255);

// Text on a dark plate, with the point `pivot` of the plate (0 to 1 each way) at `anchor`.
ImRect drawPlate(ImVec2 anchor, ImVec2 pivot, std::string_view text, ImU32 colour);

}  // namespace fragstep
