#include "ui/views/picture/picture_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

constexpr float kGridZoom = 10;
constexpr ImU32 kShadow = IM_COL32(0, 0, 0, 200);

ImVec2 snapped(ImVec2 point) { return {std::round(point.x), std::round(point.y)}; }

// The lowest and the highest pixel in sight.
std::array<Pixel, 2> visiblePixels(const Viewport& viewport) {
  const Pixel first = viewport.pixelNearest(viewport.area().Min);
  const Pixel last = viewport.pixelNearest(viewport.area().Max);
  return {Pixel{first.x, std::min(first.y, last.y)}, Pixel{last.x, std::max(first.y, last.y)}};
}

void drawOutline(ImRect rect, ImU32 colour) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRect(snapped(rect.Min), snapped(rect.Max), colour);
}

}  // namespace

void drawPixelGrid(const Viewport& viewport) {
  if (viewport.zoom() < kGridZoom) return;
  ImRect shown = viewport.bounds();
  shown.ClipWith(viewport.area());
  const auto [low, high] = visiblePixels(viewport);
  constexpr ImU32 kLine = IM_COL32(128, 128, 128, 120);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int x = low.x; x <= high.x; ++x) {
    const float left = std::round(viewport.rectOf({x, 0}).Min.x);
    list->AddRectFilled({left, shown.Min.y}, {left + 1, shown.Max.y}, kLine);
  }
  for (int y = low.y; y <= high.y; ++y) {
    const float top = std::round(viewport.rectOf({0, y}).Min.y);
    list->AddRectFilled({shown.Min.x, top}, {shown.Max.x, top + 1}, kLine);
  }
}

void drawPixelValues(const Viewport& viewport, const Frame& frame) {
  const UseFace code(Face::Code);
  const float lineHeight = ImGui::GetTextLineHeight();
  if (viewport.zoom() < 5.2F * lineHeight || frame.size != viewport.size()) return;
  constexpr std::array kInks{IM_COL32(255, 150, 150, 255), IM_COL32(150, 240, 160, 255), IM_COL32(150, 195, 255, 255),
                             IM_COL32(225, 225, 225, 255)};
  const auto [low, high] = visiblePixels(viewport);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 half(textSize("-0.000000").x / 2, 2 * lineHeight);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (frame.discarded[frame.indexOf({x, y})] != 0) continue;
      const ImVec2 corner = snapped(viewport.rectOf({x, y}).GetCenter() - half);
      list->AddRectFilled(corner - ImVec2(3, 2), corner + half * 2 + ImVec2(3, 2), IM_COL32(0, 0, 0, 150), scaled(4));
      for (int channel = 0; channel < 4; ++channel) {
        drawText(list, corner + ImVec2(0, lineHeight * static_cast<float>(channel)), kInks[channel],
                 fmt::format("{: .4g}", frame.at({x, y})[channel]));
      }
    }
  }
}

void drawPixelMarker(const Viewport& viewport, Pixel pixel, ImU32 colour) {
  ImRect cell = viewport.rectOf(pixel);
  cell.Expand(std::max(0.0F, (scaled(7) - cell.GetWidth()) / 2));
  for (const ImU32 ink : {colour, colour, kShadow}) {
    drawOutline(cell, ink);
    cell.Expand(1);
  }
  if (viewport.zoom() >= kGridZoom) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 centre = snapped(cell.GetCenter());
  for (const ImVec2 way : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
    const ImVec2 from = centre + way * (std::round(cell.GetWidth() / 2) + 2);
    const ImVec2 to = from + way * scaled(6);
    list->AddRectFilled(ImMin(from, to) - ImVec2(2, 2), ImMax(from, to) + ImVec2(2, 2), faded(kShadow, 0.6F));
    list->AddRectFilled(ImMin(from, to) - ImVec2(1, 1), ImMax(from, to) + ImVec2(1, 1), colour);
  }
}

void drawQuadOutline(const Viewport& viewport, Pixel pixel) {
  if (viewport.zoom() < kGridZoom) return;
  ImRect quad = viewport.rectOf({pixel.x & ~1, pixel.y & ~1});
  quad.Add(viewport.rectOf({pixel.x | 1, pixel.y | 1}));
  drawOutline(quad, IM_COL32(255, 255, 255, 190));
}

void drawNanSpots(const Viewport& viewport, const ShadedFrame& frame) {
  // Many NaNs show up by themselves; a few need rings.
  if (frame.nan > frame.nanSpots.size() || viewport.zoom() >= kGridZoom) return;
  for (const Pixel pixel : frame.nanSpots) {
    ImGui::GetWindowDrawList()->AddCircle(viewport.rectOf(pixel).GetCenter(), scaled(7), kNanMark, 16, scaled(1.5F));
  }
}

ImRect drawPlate(ImVec2 anchor, ImVec2 pivot, std::string_view text, ImU32 colour) {
  const ImVec2 padding(scaled(6), scaled(1));
  const ImVec2 size = textSize(text) + padding * 2;
  const ImVec2 corner = snapped(anchor - size * pivot);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, IM_COL32(12, 14, 20, 232), scaled(4));
  drawText(ImGui::GetWindowDrawList(), corner + padding, colour, text);
  return {corner, corner + size};
}

}  // namespace fragstep
