#include "ui/gl/gl_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "interpreter/engine/pixels/srgb.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/gl_state.h"
#include "ui/gl/gl_texture.h"

namespace fragstep {
namespace {

TargetLayout layoutAlone(const TargetInfo& info) {
  TargetLayout layout{.size = info.size, .depth = info.depth, .stencil = info.stencil};
  if (!info.depth) layout.colours.emplace_back(info.colour);
  return layout;
}

GLenum colourAttachment(std::size_t location) { return GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(location); }

template <class Scalar>
std::vector<Scalar> readPixels(Size size, std::size_t channels, GLenum format, GLenum type) {
  std::vector<Scalar> scalars(size.pixels() * channels);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.width, size.height, format, type, scalars.data());
  return scalars;
}

template <class Integer>
void readIntegers(Frame& frame, GLenum type) {
  const std::vector<Integer> scalars = readPixels<Integer>(frame.size, 4, GL_RGBA_INTEGER, type);
  for (std::size_t at = 0; at < scalars.size(); ++at) frame.colours[at / 4][at % 4] = static_cast<float>(scalars[at]);
}

}  // namespace

void detachTargets() {
  for (std::size_t location = 0; location < kColourTargets; ++location) {
    glFramebufferTexture(GL_FRAMEBUFFER, colourAttachment(location), 0, 0);
  }
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, 0, 0);
}

void chooseDrawBuffers(const TargetLayout& layout) {
  std::array<GLenum, kColourTargets> buffers{};
  for (std::size_t location = 0; location < layout.colours.size(); ++location) {
    if (layout.colours[location]) buffers[location] = colourAttachment(location);
  }
  // Dual-source blending is refused if more than one buffer is listed.
  glDrawBuffers(std::max(static_cast<GLsizei>(layout.colours.size()), 1), buffers.data());
  glReadBuffer(buffers[0]);
  if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw GlUnavailable(fmt::format("the OpenGL driver cannot draw {}x{} pixels in this scene's formats",
                                    layout.size.width, layout.size.height));
  }
}

GlTarget::GlTarget(TargetInfo info)
    : info_(std::move(info)),
      target_(info_.faces > 1 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D),
      latest_(makeBlankTexture()) {}

bool GlTarget::fits(const TargetInfo& info) const {
  return layoutAlone(info) == layoutAlone(info_) && info.faces == info_.faces;
}

GlTextureName GlTarget::makeBlankTexture() const {
  const TexelFormat format = info_.depth ? texelFormatOf(*info_.depth, info_.stencil) : texelFormatOf(info_.colour);
  GlTextureName texture = makeRenderTexture(target_, format, info_.size);
  blank(texture);
  return texture;
}

void GlTarget::blank(const GlTextureName& texture) const {
  for (int face = 0; face < info_.faces; ++face) {
    attachAlone(texture, face);
    applyClear({.colour = Colour{}, .depth = 1, .stencil = 0}, layoutAlone(info_));
  }
}

void GlTarget::blank() {
  blank(aside_ ? next_ : latest_);
  mipmapsAreFresh_ = mipmapsAreFresh_ && aside_;
}

void GlTarget::restart() {
  aside_ = false;
  blank();
}

void GlTarget::attachTexture(GLenum framebuffer, const GlTextureName& texture, std::size_t location, int face) const {
  const GLenum ofDepth = info_.stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
  glFramebufferTexture2D(framebuffer, info_.depth ? ofDepth : colourAttachment(location), glFaceTargetOf(target_, face),
                         texture.name(), 0);
}

void GlTarget::attachAlone(const GlTextureName& texture, int face) const {
  detachTargets();
  attachTexture(GL_FRAMEBUFFER, texture, 0, face);
  chooseDrawBuffers(layoutAlone(info_));
}

void GlTarget::setAside(bool withContents) {
  if (next_.name() == 0) next_ = makeBlankTexture();
  aside_ = true;
  if (!withContents) return;
  const auto source = GlFramebufferName::madeBy(glGenFramebuffers);
  GLint bound = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
  glDisable(GL_SCISSOR_TEST);
  for (int face = 0; face < info_.faces; ++face) {
    attachAlone(next_, face);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    attachTexture(GL_READ_FRAMEBUFFER, latest_, 0, face);
    glReadBuffer(info_.depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    const auto [width, height] = info_.size;
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(bound));
  }
}

void GlTarget::attach(std::size_t location, int face) const {
  attachTexture(GL_FRAMEBUFFER, aside_ ? next_ : latest_, location, face);
}

void GlTarget::attachDiscardMarks(int face) {
  if (kept_.name() == 0) kept_ = makeRenderTexture(target_, texelFormatOf({Encoding::Unorm8, 1}), info_.size);
  attachTexture(GL_FRAMEBUFFER, kept_, 1, face);
}

void GlTarget::endDraw() {
  if (std::exchange(aside_, false)) std::swap(latest_, next_);
  mipmapsAreFresh_ = false;
}

void GlTarget::bindForSampling(bool withMipmaps) {
  glBindTexture(target_, latest_.name());
  if (!withMipmaps || mipmapsAreFresh_) return;
  glGenerateMipmap(target_);
  mipmapsAreFresh_ = true;
}

void GlTarget::readColours(Frame& frame) const {
  if (isUnsigned(info_.colour)) return readIntegers<GLuint>(frame, GL_UNSIGNED_INT);
  if (info_.colour.isInteger()) return readIntegers<GLint>(frame, GL_INT);
  glReadPixels(0, 0, info_.size.width, info_.size.height, GL_RGBA, GL_FLOAT, frame.colours.data());
  if (info_.colour.encoding != Encoding::Srgb8) return;
  for (Colour& colour : frame.colours) std::transform(colour.begin(), colour.end() - 1, colour.begin(), linearOfSrgb);
}

Frame GlTarget::read(int face) const {
  Frame frame(info_.size);
  attachAlone(latest_, face);
  if (info_.depth) {
    std::ranges::transform(readPixels<float>(info_.size, 1, GL_DEPTH_COMPONENT, GL_FLOAT), frame.colours.begin(),
                           [](float depth) { return Colour{depth, depth, depth, 1}; });
    return frame;
  }
  readColours(frame);
  if (kept_.name() == 0) return frame;

  attachTexture(GL_FRAMEBUFFER, kept_, 0, face);
  std::ranges::transform(readPixels<std::uint8_t>(info_.size, 1, GL_RED, GL_UNSIGNED_BYTE), frame.discarded.begin(),
                         [](std::uint8_t kept) { return kept == 0; });
  return frame;
}

}  // namespace fragstep
