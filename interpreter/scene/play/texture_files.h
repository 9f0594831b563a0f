#pragma once

#include <cstddef>

#include "core/types/type.h"
#include "interpreter/engine/texture/texture.h"
#include "interpreter/scene/texture_input.h"

// From the files that a sampler is bound to, to a texture. Both functions throw InputError.
namespace fragstep {

// The texels of the texture's largest mip level, from the files' headers.
std::size_t measureTexture(const TextureInput& input, ir::Opaque sampler);

// `input` must have passed measureTexture, and have `vflip` set.
// Without `srgb`, each file's pixel format decides.
// `premultiplied` says that the shader expects colours that are multiplied by alpha.
Texture readTexture(const TextureInput& input, ir::Opaque sampler, bool premultiplied);

}  // namespace fragstep
