#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "interpreter/scene/pictures/picture.h"

// Pixels as a GPU stores them: packed channels, or compressed blocks of 4x4.
namespace fragstep {

// What a channel's bits stand for.
enum class Numeric : std::uint8_t {
  Unorm,
  Srgb,  // Read as Unorm. The texture decodes sRGB later.
  Snorm,
  Uint,
  Sint,
  Float,
  UnsignedFloat,   // Of 10 or 11 bits, or BC6H's unsigned variant.
  SharedExponent,  // Three mantissas of 9 bits, and their exponent in the place of alpha.
};

enum class BlockCompression : std::uint8_t { None, Bc1Opaque, Bc1, Bc2, Bc3, Bc4, Bc5, Bc6h, Bc7 };

struct PixelFormat {
  struct Channel {
    int shift = 0;
    int bits = 0;  // A channel that is absent reads 0, or 1 for alpha.
  };

  Numeric numeric = Numeric::Unorm;
  BlockCompression compression = BlockCompression::None;
  std::size_t bytes = 0;  // Of a pixel, or of a block.
  std::array<Channel, 4> channels{};
};

// `layout` lists channels and their bits from the lowest bit of a little-endian pixel, as in "B5G6R5". L is grey and X
// is padding. `layout` may also be "BC1" to "BC7", "BC6H" or "BC1 opaque".
PixelFormat pixelFormatOf(std::string_view layout, Numeric numeric = Numeric::Unorm);

// From the masks of red, green, blue and alpha. Nothing if a mask has a gap, or lies outside the pixel.
std::optional<PixelFormat> pixelFormatOfMasks(std::uint32_t bitsPerPixel, const std::array<std::uint32_t, 4>& masks);

// Each row of pixels or blocks is padded to a multiple of `rowAlignment` bytes.
std::size_t surfaceBytes(const PixelFormat& format, Size size, std::size_t rowAlignment = 1);
// `bytes` must have the length that surfaceBytes gives.
Picture decodeSurface(const PixelFormat& format, std::string_view bytes, Size size, std::size_t rowAlignment = 1);

// The value of a channel of `bits` bits, at most 32.
float channelValue(std::uint32_t stored, int bits, Numeric numeric);

// `count` bits, at most 32, from bit `first` of little-endian bytes.
inline std::uint32_t bitsAt(const unsigned char* bytes, int first, int count) {
  std::uint64_t window = 0;
  for (int byte = (first + count + 7) / 8; byte-- > first / 8;) window = window << 8 | bytes[byte];
  return static_cast<std::uint32_t>(window >> first % 8 & ((std::uint64_t{1} << count) - 1));
}

inline std::int32_t signExtended(std::uint32_t stored, int bits) {
  return static_cast<std::int32_t>(stored << (32 - bits)) >> (32 - bits);
}

}  // namespace fragstep
