#include "ui/toolkit/widgets/viewport.h"

#include <algorithm>
#include <cmath>

namespace fragstep {
namespace {

constexpr float kLargestZoom = 256;

}  // namespace

float Viewport::fittingZoom() const {
  const ImVec2 ratio = ImMax(area_.GetSize(), ImVec2(1, 1)) / extent();
  return std::min(ratio.x, ratio.y);
}

void Viewport::place(ImRect area, Size size, ir::Origin origin) {
  size = {std::max(size.width, 1), std::max(size.height, 1)};
  fitted_ = fitted_ || size != size_;
  area_ = area;
  size_ = size;
  origin_ = origin;
  if (!fitted_) return;
  zoom_ = fittingZoom();
  centre_ = extent() * 0.5F;
}

ImRect Viewport::bounds() const {
  const ImVec2 exact = area_.GetCenter() - centre_ * zoom_;
  const ImVec2 corner(std::round(exact.x), std::round(exact.y));
  return {corner, corner + extent() * zoom_};
}

ImRect Viewport::rectOf(Pixel pixel) const {
  const int row = flipped() ? size_.height - 1 - pixel.y : pixel.y;
  const ImVec2 corner = bounds().Min + ImVec2(static_cast<float>(pixel.x), static_cast<float>(row)) * zoom_;
  return {corner, corner + ImVec2(zoom_, zoom_)};
}

ImVec2 Viewport::screenPoint(std::array<float, 2> place) const {
  return bounds().Min + ImVec2(place[0], flipped() ? extent().y - place[1] : place[1]) * zoom_;
}

Pixel Viewport::pixelNearest(ImVec2 point) const {
  // The display samples a texture at the middle of each of its own pixels.
  const ImVec2 place =
      ImClamp((point + ImVec2(0.5F, 0.5F) - bounds().Min) / zoom_, ImVec2(0, 0), extent() - ImVec2(1, 1));
  const int row = static_cast<int>(place.y);
  return {static_cast<int>(place.x), flipped() ? size_.height - 1 - row : row};
}

std::optional<Pixel> Viewport::pixelAt(ImVec2 point) const {
  if (!area_.Contains(point) || !bounds().Contains(point)) return std::nullopt;
  return pixelNearest(point);
}

void Viewport::zoomTo(float zoom, ImVec2 fixedPoint) {
  zoom = std::clamp(zoom, std::min(fittingZoom(), 1.0F), std::max(fittingZoom(), kLargestZoom));
  const ImVec2 offset = fixedPoint - area_.GetCenter();
  centre_ = ImClamp(centre_ + offset / zoom_ - offset / zoom, ImVec2(0, 0), extent());
  fitted_ = zoom == fittingZoom();
  zoom_ = zoom;
}

void Viewport::pan(ImVec2 distance) {
  centre_ = ImClamp(centre_ - distance / zoom_, ImVec2(0, 0), extent());
  fitted_ = false;
}

void Viewport::centreOn(Pixel pixel) { pan(area_.GetCenter() - rectOf(pixel).GetCenter()); }

void Viewport::reveal(Pixel pixel) {
  if (fitted_) return;
  const ImRect cell = rectOf(pixel);
  pan(ImMax(area_.Min - cell.Min, ImVec2(0, 0)) + ImMin(area_.Max - cell.Max, ImVec2(0, 0)));
}

}  // namespace fragstep
