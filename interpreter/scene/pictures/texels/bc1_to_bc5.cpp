// The specification interpolates these formats in real numbers. GPUs round in ways of their own, and so may differ by
// a few 255ths.
#include <array>
#include <cstddef>

#include "interpreter/scene/pictures/texels/blocks.h"

namespace fragstep {
namespace {

float mixEndpoints(float first, float second, int step, int steps) {
  return static_cast<float>((double{first} * (steps - step) + double{second} * step) / steps);
}

// Eight bytes: two colours of 16 bits, and an index of 2 bits for each texel.
TexelBlock decodeColourBlock(const unsigned char* bytes, BlockCompression compression) {
  const auto colourAt = [&](int bit) {
    const auto channel = [&](int shift, int bits) {
      return channelValue(bitsAt(bytes, bit + shift, bits), bits, Numeric::Unorm);
    };
    return Colour{channel(11, 5), channel(5, 6), channel(0, 5), 1};
  };
  const bool bc1 = compression == BlockCompression::Bc1 || compression == BlockCompression::Bc1Opaque;
  const int steps = bc1 && bitsAt(bytes, 0, 16) <= bitsAt(bytes, 16, 16) ? 2 : 3;
  // With two steps, the fourth colour stays black.
  std::array<Colour, 4> palette{
      colourAt(0), colourAt(16), {}, {0, 0, 0, compression == BlockCompression::Bc1 ? 0.0F : 1}};
  for (int step = 1; step < steps; ++step) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      palette[step + 1][channel] = mixEndpoints(palette[0][channel], palette[1][channel], step, steps);
    }
  }
  TexelBlock block;
  for (int texel = 0; texel < kBlockTexels; ++texel) block[texel] = palette[bitsAt(bytes, 32 + 2 * texel, 2)];
  return block;
}

// Eight bytes: two values of 8 bits, and an index of 3 bits for each texel.
void decodeChannelBlock(const unsigned char* bytes, bool isSigned, std::size_t channel, TexelBlock& block) {
  const Numeric numeric = isSigned ? Numeric::Snorm : Numeric::Unorm;
  const bool descending = isSigned ? signExtended(bytes[0], 8) > signExtended(bytes[1], 8) : bytes[0] > bytes[1];
  const int steps = descending ? 7 : 5;
  // With five steps, the last two values stay the ends of the range.
  std::array<float, 8> palette{channelValue(bytes[0], 8, numeric), channelValue(bytes[1], 8, numeric)};
  palette[6] = isSigned ? -1 : 0;
  palette[7] = 1;
  for (int step = 1; step < steps; ++step) palette[step + 1] = mixEndpoints(palette[0], palette[1], step, steps);
  for (int texel = 0; texel < kBlockTexels; ++texel) block[texel][channel] = palette[bitsAt(bytes, 16 + 3 * texel, 3)];
}

}  // namespace

TexelBlock decodeBc1ToBc5Block(const unsigned char* bytes, BlockCompression compression, bool isSigned) {
  TexelBlock block;
  if (compression == BlockCompression::Bc4 || compression == BlockCompression::Bc5) {
    block.fill({0, 0, 0, 1});
    decodeChannelBlock(bytes, isSigned, 0, block);
    if (compression == BlockCompression::Bc5) decodeChannelBlock(bytes + 8, isSigned, 1, block);
  } else if (compression == BlockCompression::Bc2) {
    block = decodeColourBlock(bytes + 8, compression);
    for (int texel = 0; texel < kBlockTexels; ++texel) {
      block[texel][3] = channelValue(bitsAt(bytes, 4 * texel, 4), 4, Numeric::Unorm);
    }
  } else if (compression == BlockCompression::Bc3) {
    block = decodeColourBlock(bytes + 8, compression);
    decodeChannelBlock(bytes, false, 3, block);
  } else {
    block = decodeColourBlock(bytes, compression);
  }
  return block;
}

}  // namespace fragstep
