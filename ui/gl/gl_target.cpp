#include "ui/gl/gl_target.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "interpreter/engine/texture/cube.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/gl_texture.h"

namespace fragstep {

GlTarget::GlTarget(Size size, bool cube, bool recordsDiscards)
    : size_(size),
      target_(cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D),
      latest_(makeRenderTexture(target_, GL_RGBA32F, size)),
      next_(makeRenderTexture(target_, GL_RGBA32F, size)) {
  if (recordsDiscards) kept_ = makeRenderTexture(target_, GL_R8, size);
  attach(next_, 0);
  if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw GlUnavailable(fmt::format("the OpenGL driver cannot draw {}x{} pixels of floats", size.width, size.height));
  }
  // Memory that is first touched by a draw would count as the shader's time.
  glClear(GL_COLOR_BUFFER_BIT);
  clear();
}

int GlTarget::faces() const { return target_ == GL_TEXTURE_CUBE_MAP ? kCubeFaces : 1; }

void GlTarget::attach(const GlTextureName& colours, int face) const {
  constexpr std::array<GLenum, 2> kAttachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glFramebufferTexture2D(GL_FRAMEBUFFER, kAttachments[0], glFaceTargetOf(target_, face), colours.name(), 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, kAttachments[1], glFaceTargetOf(target_, face), kept_.name(), 0);
  glDrawBuffers(kept_.name() == 0 ? 1 : 2, kAttachments.data());
}

void GlTarget::clear() {
  for (int face = 0; face < faces(); ++face) {
    attach(latest_, face);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  mipmapsAreFresh_ = false;
}

void GlTarget::beginDrawing(int face) {
  attach(next_, face);
  if (kept_.name() != 0) glClear(GL_COLOR_BUFFER_BIT);
}

void GlTarget::finishDrawing() {
  std::swap(latest_, next_);
  mipmapsAreFresh_ = false;
}

void GlTarget::bindForSampling(bool withMipmaps) {
  glBindTexture(target_, latest_.name());
  if (!withMipmaps || mipmapsAreFresh_) return;
  glGenerateMipmap(target_);
  mipmapsAreFresh_ = true;
}

Frame GlTarget::read(int face) const {
  Frame frame(size_);
  attach(latest_, face);
  glReadBuffer(GL_COLOR_ATTACHMENT0);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_FLOAT, frame.colours.data());
  if (kept_.name() == 0) return frame;

  glReadBuffer(GL_COLOR_ATTACHMENT1);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RED, GL_UNSIGNED_BYTE, frame.discarded.data());
  glReadBuffer(GL_COLOR_ATTACHMENT0);
  for (unsigned char& flag : frame.discarded) flag = flag == 0 ? 1 : 0;
  return frame;
}

}  // namespace fragstep
