#pragma once

#include "ui/toolkit/widgets/viewport.h"
#include "ui/views/picture/shading.h"

namespace fragstep {

// A shaded frame as a texture of the window's OpenGL context.
class GpuImage {
 public:
  GpuImage() = default;
  ~GpuImage();
  GpuImage(const GpuImage&) = delete;
  GpuImage& operator=(const GpuImage&) = delete;

  void upload(const ShadedFrame& frame);
  bool empty() const { return name_ == 0; }
  ImTextureID id() const { return textureId(name_); }
  Size size() const { return size_; }

  // Draws into the current window. `flipped` puts row 0 at the bottom.
  void draw(ImRect rect, bool flipped) const;
  void drawInside(ImRect box, bool flipped) const;  // As large as fits, in its own shape.
  void draw(const Viewport& viewport) const { draw(viewport.bounds(), viewport.flipped()); }

 private:
  unsigned name_ = 0;
  Size size_;
};

}  // namespace fragstep
