#pragma once

#include <memory>

#include "interpreter/scene/systems/mpv/blocks.h"
#include "interpreter/scene/texture_input.h"

// A //!TEXTURE block, whose texels stand in the text as hexadecimal bytes. All three throw InputError.
namespace fragstep::mpv {

ir::Dimension dimensionOf(const Block& texture, const Blocks& blocks);
SamplerOptions samplerOptionsOf(const Block& texture, const Blocks& blocks);
std::shared_ptr<const Texture> decodeTexture(const Block& texture, const Blocks& blocks);

}  // namespace fragstep::mpv
