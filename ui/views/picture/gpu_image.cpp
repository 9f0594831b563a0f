#include "ui/views/picture/gpu_image.h"

#include <algorithm>

#include "ui/toolkit/opengl/opengl.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {

GpuImage::~GpuImage() {
  if (name_ != 0) glDeleteTextures(1, &name_);
}

void GpuImage::upload(const ShadedFrame& frame) {
  if (name_ == 0) glGenTextures(1, &name_);
  size_ = frame.size;
  glBindTexture(GL_TEXTURE_2D, name_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               frame.pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  frameInput().repaint = true;
}

void GpuImage::drawInside(ImRect box, bool flipped) const {
  if (empty()) return;
  const ImVec2 extent(static_cast<float>(size_.width), static_cast<float>(size_.height));
  const ImVec2 half = ImMax(extent * std::min(box.GetWidth() / extent.x, box.GetHeight() / extent.y), ImVec2(2, 2)) / 2;
  draw({box.GetCenter() - half, box.GetCenter() + half}, flipped);
}

void GpuImage::draw(ImRect rect, bool flipped) const {
  if (empty()) return;
  const ImVec2 uvLow(0, flipped ? 1 : 0);
  const ImVec2 uvHigh(1, flipped ? 0 : 1);
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (rect.GetWidth() >= static_cast<float>(size_.width)) {
    drawSharpImage(list, name_, rect.Min, rect.Max, uvLow, uvHigh);
  } else {
    list->AddImage(textureId(name_), rect.Min, rect.Max, uvLow, uvHigh);
  }
}

}  // namespace fragstep
