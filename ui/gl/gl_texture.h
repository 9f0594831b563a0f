#pragma once

#include "interpreter/engine/texture/texture.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

GLenum glTargetOf(const ir::Opaque& sampler);

// Uploads the texture in the format that `sampler` needs, with any mipmaps, and leaves it bound.
GlTextureName uploadTexture(const Texture& texture, const ir::Opaque& sampler);

// A 2D or cube render target with undefined contents, which is left bound.
GlTextureName makeRenderTexture(GLenum target, GLint format, Size size);

// For a 2D texture, the texture's own target.
GLenum glFaceTargetOf(GLenum target, int face);

void configureSampler(const GlSamplerName& name, const ir::Opaque& sampler, Filter filter, Wrap wrap);

}  // namespace fragstep
