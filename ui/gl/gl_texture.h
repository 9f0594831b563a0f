#pragma once

#include "interpreter/engine/texture/texture.h"
#include "interpreter/pipeline/draw_state.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

struct TexelFormat {
  GLint stored;
  GLenum channels;
  GLenum type;
};

TexelFormat texelFormatOf(ColourFormat format);
TexelFormat texelFormatOf(DepthFormat format, bool withStencil);
inline bool isUnsigned(ColourFormat format) { return format.encoding >= Encoding::Uint8; }

GLenum glTargetOf(const ir::Opaque& sampler);
inline GLenum glComparisonOf(Comparison function) { return GL_NEVER + static_cast<GLenum>(function); }

// Uploads the texture in the format that `sampler` needs, with any mipmaps, and leaves it bound.
GlTextureName uploadTexture(const Texture& texture, const ir::Opaque& sampler);

// A 2D or cube render target with undefined contents, which is left bound.
GlTextureName makeRenderTexture(GLenum target, TexelFormat format, Size size);

// For a 2D texture, the texture's own target.
GLenum glFaceTargetOf(GLenum target, int face);

void configureSampler(const GlSamplerName& name, const ir::Opaque& sampler, const TextureBinding& binding);

}  // namespace fragstep
