#pragma once

#include <array>
#include <optional>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/frame.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Maps a picture's pixels to the screen. The picture fits its area until the user zooms or pans.
class Viewport {
 public:
  void place(ImRect area, Size size, ir::Origin origin);

  ImRect area() const { return area_; }
  Size size() const { return size_; }
  bool flipped() const { return origin_ == ir::Origin::BottomLeft; }  // Row 0 is at the bottom.
  bool fitted() const { return fitted_; }
  float zoom() const { return zoom_; }  // Screen pixels per picture pixel.

  ImRect bounds() const;
  ImRect rectOf(Pixel pixel) const;
  ImVec2 screenPoint(std::array<float, 2> place) const;  // From the coordinates of gl_FragCoord.
  Pixel pixelNearest(ImVec2 point) const;
  std::optional<Pixel> pixelAt(ImVec2 point) const;

  void fit() { fitted_ = true; }
  void zoomTo(float zoom, ImVec2 fixedPoint);
  void pan(ImVec2 distance);
  void centreOn(Pixel pixel);
  void reveal(Pixel pixel);  // Pans only if the pixel is out of sight.

 private:
  ImVec2 extent() const { return {static_cast<float>(size_.width), static_cast<float>(size_.height)}; }
  float fittingZoom() const;

  ImRect area_;
  Size size_;
  ir::Origin origin_ = ir::Origin::BottomLeft;
  bool fitted_ = true;
  float zoom_ = 1;
  ImVec2 centre_;  // The point shown in the middle of the area, in pixels from the picture's top left.
};

}  // namespace fragstep
