#pragma once

#include "interpreter/engine/texture/texture.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

GLenum glTargetOf(const ir::Opaque& sampler);

// In the format that `sampler` needs, with mipmaps if the texture has them. Leaves it bound.
GlTextureName uploadTexture(const Texture& texture, const ir::Opaque& sampler);

// Something to draw into, 2D or a cube, with undefined contents. Leaves it bound.
GlTextureName makeRenderTexture(GLenum target, GLint format, Size size);

// For a 2D texture, the texture's own target.
GLenum glFaceTargetOf(GLenum target, int face);

void configureSampler(const GlSamplerName& name, const ir::Opaque& sampler, Filter filter, Wrap wrap);

}  // namespace fragstep
