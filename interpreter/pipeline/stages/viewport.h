#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "interpreter/pipeline/draw_state.h"
#include "interpreter/pipeline/samples.h"
#include "interpreter/pipeline/stages/four.h"

namespace fragstep::raster {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;
inline constexpr float kLeastW = 0x1p-100F;  // Nearer to the eye than this, 1 / w could overflow in later sums.

struct SubpixelOffset {
  int x = 0;
  int y = 0;
};

// From a pixel's centre: the standard pattern of Vulkan and Direct3D.
inline constexpr Samples<SubpixelOffset> kSampleOffsets{{{-32, -96}, {96, -32}, {-96, 32}, {32, 96}}};
inline constexpr int kFarthestSample = 96;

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

// What a fragment's depth is clamped to.
struct DepthBounds {
  float least = 0;
  float most = 1;

  Four clamped(Four depths) const { return clampFour(depths, fourOf(least), fourOf(most)); }
};

// Maps clip space to a target's pixels and depths.
class Viewport {
 public:
  Viewport(const DrawState& state, Size size, bool rowsRunDown);

  Box box() const { return box_; }
  bool rowsRunDown() const { return rowsRunDown_; }  // As the fragment shader counts them.
  bool turnsOver() const { return turnsOver_; }      // A greater y in clip space gives a lower row.
  // The view volume's sides, where w is 1. Those in z are infinite if depths are clamped.
  Four lowSides() const { return lowSides_; }
  Four highSides() const { return highSides_; }
  DepthBounds depthBounds() const { return depthBounds_; }

  // Meaningful for a position inside the view volume.
  ScreenVertex project(const ClipPosition& position) const {
    const Four normalised = loadFour(position.data()) / position[3];
    const Four window = clampFour(normalised, lowSides_, highSides_) * scale_ + centre_;
    // The corner is added after rounding, so that moving the viewport moves the picture exactly.
    const Four place = Four{window[0], window[1], 0, 0} * float{kSubpixels};
    const FourInts snapped = __builtin_convertvector(roundPositive(place), FourInts);
    return {snapped[0] + box_.x0 * kSubpixels, snapped[1] + box_.y0 * kSubpixels, window[2], 1 / position[3]};
  }

  // Not snapped, and for any position whose w is not 0.
  std::array<float, 3> windowOf(const ClipPosition& position) const;
  // The x and y in clip space, with a w of 1, of the pixel's centre.
  std::array<double, 2> unproject(Pixel pixel) const;

 private:
  Box box_;
  bool rowsRunDown_;
  bool turnsOver_;
  DepthBounds depthBounds_;
  Four lowSides_;
  Four highSides_;
  Four scale_;
  Four centre_;
};

}  // namespace fragstep::raster
