#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "interpreter/pipeline/draw_state.h"
#include "interpreter/pipeline/stages/four.h"

namespace fragstep::raster {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;
inline constexpr float kLeastW = 0x1p-100F;  // Nearer to the eye than this, 1 / w could overflow in later sums.

using ClipPosition = std::array<float, 4>;

// Pixels [x0, x1) by [y0, y1).
struct Box {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  static Box of(Size size) { return {0, 0, size.width, size.height}; }
  static Box of(Pixel pixel) { return {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}; }
  static Box of(Rect rect);

  bool empty() const { return x0 >= x1 || y0 >= y1; }
  bool contains(Pixel pixel) const { return pixel.x >= x0 && pixel.x < x1 && pixel.y >= y0 && pixel.y < y1; }
  Box operator&(Box other) const {
    return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1), std::min(y1, other.y1)};
  }
  Box scissored(const std::optional<Rect>& scissor) const { return scissor ? *this & of(*scissor) : *this; }
};

// Without initialisers, so that an array for a whole mesh costs nothing until it is filled.
struct ScreenVertex {
  std::int32_t x;  // In subpixels.
  std::int32_t y;
  float depth;
  float inverseW;
};

// Maps clip space to a target's pixels and depths.
class Viewport {
 public:
  Viewport(const DrawState& state, Size size, bool rowsRunDown);

  Box box() const { return box_; }
  bool rowsRunDown() const { return rowsRunDown_; }

  // Meaningful for a position inside the view volume.
  ScreenVertex project(const ClipPosition& position) const {
    const Four normalised = loadFour(position.data()) / position[3];
    const Four window = clampFour(normalised, fourOf(-1), fourOf(1)) * scale_ + centre_;
    // The corner is added after rounding, so that moving the viewport moves the picture exactly.
    const FourInts snapped = __builtin_convertvector(roundPositive(window * float{kSubpixels}), FourInts);
    return {snapped[0] + box_.x0 * kSubpixels, snapped[1] + box_.y0 * kSubpixels, window[2], 1 / position[3]};
  }

  // Not snapped, and for any position whose w is not 0.
  std::array<float, 3> windowOf(const ClipPosition& position) const;
  // The x and y in clip space, with a w of 1, of the pixel's centre.
  std::array<double, 2> unproject(Pixel pixel) const;

 private:
  Box box_;
  bool rowsRunDown_;
  Four scale_;
  Four centre_;
};

}  // namespace fragstep::raster
