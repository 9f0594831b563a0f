#pragma once

#include <memory>
#include <stop_token>

#include "interpreter/engine/texture/texture.h"
#include "interpreter/trace/replay/named_value.h"
#include "ui/views/picture/shading.h"

namespace fragstep {

// One picture of a texture: a slice, layer or face of a mip level.
struct TextureSlice {
  std::shared_ptr<const Texture> texture;
  int level = 0;
  int slice = 0;
  ir::Scalar scalar = ir::Scalar::Float;  // The sampler's, which says how to read integer bits.

  Size size() const;
  Colour numbersAt(Pixel texel) const;
  NamedValue valueAt(Pixel texel) const;  // Exact, even for integers that are not floats.
  // Every `stride`th texel from `corner` on, `count` of them each way or as many as there are.
  Frame region(Pixel corner, Size count, int stride) const;
  // `shading` with black and white at the least and greatest finite values of its channels. Throws Cancelled.
  Shading withFittedRange(Shading shading, const std::stop_token& stop) const;

  bool operator==(const TextureSlice&) const = default;
};

}  // namespace fragstep
