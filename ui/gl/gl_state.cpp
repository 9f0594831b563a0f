#include "ui/gl/gl_state.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ui/gl/driver_interface.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/gl_texture.h"
#include "ui/toolkit/opengl/opengl.h"

namespace fragstep {
namespace {

GLenum glNameOf(StencilOp op) {
  constexpr std::array<GLenum, 8> kNames{GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                         GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
  return kNames[static_cast<std::size_t>(op)];
}

GLenum glNameOf(BlendEquation equation) {
  constexpr std::array<GLenum, 5> kNames{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
  return kNames[static_cast<std::size_t>(equation)];
}

GLenum glNameOf(BlendFactor factor) {
  // clang-format off
  constexpr std::array<GLenum, 19> kNames{
      GL_ZERO, GL_ONE,
      GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
      GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
      GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA,
      GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA,
      GL_SRC_ALPHA_SATURATE};
  // clang-format on
  return kNames[static_cast<std::size_t>(factor)];
}

void applyScissor(const std::optional<Rect>& scissor) {
  setCapability(GL_SCISSOR_TEST, scissor.has_value());
  if (scissor) glScissor(scissor->x, scissor->y, scissor->width, scissor->height);
}

void applyDepth(const DepthState& depth) {
  setCapability(GL_DEPTH_TEST, depth.test);
  glDepthFunc(glComparisonOf(depth.function));
  glDepthMask(depth.write);
  glDepthRange(depth.range[0], depth.range[1]);
  setCapability(GL_POLYGON_OFFSET_FILL, depth.offsetFactor != 0 || depth.offsetUnits != 0);
  glPolygonOffset(depth.offsetFactor, depth.offsetUnits);
}

void applyStencil(GLenum side, const StencilFace& face) {
  glStencilFuncSeparate(side, glComparisonOf(face.function), face.reference, face.readMask);
  glStencilOpSeparate(side, glNameOf(face.onStencilFail), glNameOf(face.onDepthFail), glNameOf(face.onPass));
  glStencilMaskSeparate(side, face.writeMask);
}

void applyBlending(const DrawState& state) {
  const BlendState* shared = nullptr;
  for (GLuint location = 0; location < kColourTargets; ++location) {
    const BlendState& blend = state.blendAt[location] ? *state.blendAt[location] : state.blend;
    glColorMaski(location, blend.mask[0], blend.mask[1], blend.mask[2], blend.mask[3]);
    (blend.enabled ? glEnablei : glDisablei)(GL_BLEND, location);
    if (!blend.enabled) continue;
    if (shared != nullptr && (shared->colour != blend.colour || shared->alpha != blend.alpha)) {
      throw GlUnavailable("the OpenGL runner cannot blend the targets of one draw in different ways");
    }
    shared = &blend;
  }
  if (shared == nullptr) return;
  glBlendEquationSeparate(glNameOf(shared->colour.equation), glNameOf(shared->alpha.equation));
  glBlendFuncSeparate(glNameOf(shared->colour.source), glNameOf(shared->colour.target), glNameOf(shared->alpha.source),
                      glNameOf(shared->alpha.target));
  glBlendColor(state.blendConstant[0], state.blendConstant[1], state.blendConstant[2], state.blendConstant[3]);
}

void applyRasteriser(const DrawState& state, const CompiledPass& pass) {
  const bool upsideDown = isDrawnUpsideDown(pass);
  setCapability(GL_CULL_FACE, state.cull != Cull::None);
  glCullFace(state.cull == Cull::Front ? GL_FRONT : state.cull == Cull::Both ? GL_FRONT_AND_BACK : GL_BACK);
  glFrontFace((state.frontFace == Winding::CounterClockwise) != upsideDown ? GL_CCW : GL_CW);
  glLineWidth(state.lineWidth);
  glPointSize(state.pointSize);
  glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, upsideDown ? GL_LOWER_LEFT : GL_UPPER_LEFT);

  const auto slotsOf = [&](ir::Output::Role role) -> std::uint32_t {
    if (!pass.vertex) return 0;
    const std::uint32_t output = bytecode::findOutput(*pass.vertex->program, role);
    return output == ir::kNone ? 0 : pass.vertex->program->outputs[output].type.slots();
  };
  setCapability(GL_PROGRAM_POINT_SIZE, slotsOf(ir::Output::Role::PointSize) > 0);
  const std::uint32_t written = slotsOf(ir::Output::Role::ClipDistances);
  for (GLenum plane = 0; plane < 8; ++plane) {
    setCapability(GL_CLIP_DISTANCE0 + plane, plane < written && ((state.clipDistances >> plane) & 1) != 0);
  }
}

void clearColour(GLint location, ColourFormat format, const Colour& colour) {
  if (!format.isInteger()) return glClearBufferfv(GL_COLOR, location, colour.data());
  std::array<GLuint, 4> words{};
  std::ranges::transform(storedAs(format, colour), words.begin(),
                         [](float value) { return static_cast<GLuint>(static_cast<std::int64_t>(value)); });
  if (isUnsigned(format)) return glClearBufferuiv(GL_COLOR, location, words.data());
  glClearBufferiv(GL_COLOR, location, reinterpret_cast<const GLint*>(words.data()));
}

}  // namespace

void applyDrawState(const DrawState& state, const CompiledPass& pass, Size size) {
  const Rect viewport = state.viewport.value_or(Rect{0, 0, size.width, size.height});
  glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
  applyScissor(state.scissor);
  applyRasteriser(state, pass);
  applyDepth(state.depth);
  setCapability(GL_STENCIL_TEST, state.stencil.test);
  applyStencil(GL_FRONT, state.stencil.front);
  applyStencil(GL_BACK, state.stencil.back);
  applyBlending(state);
}

void applyClear(const Clear& clear, const TargetLayout& layout) {
  applyScissor(clear.scissor);
  glColorMask(clear.colourMask[0], clear.colourMask[1], clear.colourMask[2], clear.colourMask[3]);
  for (GLint location = 0; clear.colour && location < std::ssize(layout.colours); ++location) {
    if (const auto& format = layout.colours[location]) clearColour(location, *format, *clear.colour);
  }
  if (clear.depth && layout.depth) {
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &*clear.depth);
  }
  if (clear.stencil && layout.stencil) {
    const GLint value = *clear.stencil;
    glStencilMask(clear.stencilMask);
    glClearBufferiv(GL_STENCIL, 0, &value);
  }
}

}  // namespace fragstep
