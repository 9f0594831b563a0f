#pragma once

#include <array>

#include "interpreter/scene/pictures/texels/pixel_format.h"

// The block-compressed formats, as the Khronos Data Format Specification defines them in its chapters on S3TC (BC1 to
// BC3), RGTC (BC4 and BC5) and BPTC (BC6H and BC7).
namespace fragstep {

inline constexpr int kBlockTexels = 16;
using TexelBlock = std::array<Colour, kBlockTexels>;  // Four rows of four.

TexelBlock decodeBc1ToBc5Block(const unsigned char* bytes, BlockCompression compression, bool isSigned);
TexelBlock decodeBc6hBlock(const unsigned char* bytes, bool isSigned);
TexelBlock decodeBc7Block(const unsigned char* bytes);

}  // namespace fragstep
