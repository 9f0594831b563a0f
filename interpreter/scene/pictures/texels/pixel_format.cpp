#include "interpreter/scene/pictures/texels/pixel_format.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <vector>

#include "interpreter/scene/pictures/texels/blocks.h"

namespace fragstep {
namespace {

struct NamedCompression {
  std::string_view name;
  BlockCompression compression;
  std::size_t bytes;
};

constexpr auto kBlockCompressions = std::to_array<NamedCompression>({
    {"BC1 opaque", BlockCompression::Bc1Opaque, 8},
    {"BC1", BlockCompression::Bc1, 8},
    {"BC2", BlockCompression::Bc2, 16},
    {"BC3", BlockCompression::Bc3, 16},
    {"BC4", BlockCompression::Bc4, 8},
    {"BC5", BlockCompression::Bc5, 16},
    {"BC6H", BlockCompression::Bc6h, 16},
    {"BC7", BlockCompression::Bc7, 16},
});

// Floats of 10, 11 and 16 bits all have an exponent of 5 bits with the bias 15.
float unsignedSmallFloat(std::uint32_t stored, int mantissaBits) {
  const std::uint32_t mantissa = stored & ((1U << mantissaBits) - 1);
  const std::uint32_t exponent = stored >> mantissaBits & 31;
  if (exponent == 0) return std::ldexp(static_cast<float>(mantissa), -14 - mantissaBits);
  return std::bit_cast<float>((exponent == 31 ? 255 : exponent + 127 - 15) << 23 | mantissa << (23 - mantissaBits));
}

Colour decodePackedPixel(const PixelFormat& format, const unsigned char* bytes) {
  Colour pixel{0, 0, 0, 1};
  for (std::size_t index = 0; index < 4; ++index) {
    const auto [shift, bits] = format.channels[index];
    if (bits > 0) pixel[index] = channelValue(bitsAt(bytes, shift, bits), bits, format.numeric);
  }
  if (format.numeric != Numeric::SharedExponent) return pixel;
  const float scale = std::ldexp(1.0F, static_cast<int>(pixel[3]) - 15 - 9);
  return {pixel[0] * scale, pixel[1] * scale, pixel[2] * scale, 1};
}

TexelBlock decodeBlock(const PixelFormat& format, const unsigned char* bytes) {
  if (format.compression == BlockCompression::Bc7) return decodeBc7Block(bytes);
  if (format.compression == BlockCompression::Bc6h) return decodeBc6hBlock(bytes, format.numeric == Numeric::Float);
  return decodeBc1ToBc5Block(bytes, format.compression, format.numeric == Numeric::Snorm);
}

// In pixels, or in blocks for a compressed format.
Size storedSize(const PixelFormat& format, Size size) {
  return format.compression == BlockCompression::None ? size : Size{(size.width + 3) / 4, (size.height + 3) / 4};
}

}  // namespace

PixelFormat pixelFormatOf(std::string_view layout, Numeric numeric) {
  const auto block = std::ranges::find(kBlockCompressions, layout, &NamedCompression::name);
  if (block != kBlockCompressions.end()) return {numeric, block->compression, block->bytes};
  PixelFormat format{numeric};
  int shift = 0;
  for (const char* next = layout.data(); next != layout.data() + layout.size();) {
    const char letter = *next;
    int bits = 0;
    next = std::from_chars(next + 1, layout.data() + layout.size(), bits).ptr;
    for (std::size_t index = 0; index < 4; ++index) {
      if (letter == "RGBA"[index] || (letter == 'L' && index < 3)) format.channels[index] = {shift, bits};
    }
    shift += bits;
  }
  format.bytes = static_cast<std::size_t>(shift / 8);
  return format;
}

std::optional<PixelFormat> pixelFormatOfMasks(std::uint32_t bitsPerPixel, const std::array<std::uint32_t, 4>& masks) {
  if (bitsPerPixel % 8 != 0 || bitsPerPixel > 32 || masks == std::array<std::uint32_t, 4>{}) return std::nullopt;
  PixelFormat format{.bytes = bitsPerPixel / 8};
  for (std::size_t index = 0; index < 4; ++index) {
    if (masks[index] == 0) continue;
    const int shift = std::countr_zero(masks[index]);
    const int bits = std::countr_one(masks[index] >> shift);
    if (bits != std::popcount(masks[index]) || shift + bits > static_cast<int>(bitsPerPixel)) return std::nullopt;
    format.channels[index] = {shift, bits};
  }
  return format;
}

float channelValue(std::uint32_t stored, int bits, Numeric numeric) {
  const auto largest = [](int width) { return static_cast<float>((std::uint64_t{1} << width) - 1); };
  switch (numeric) {
    case Numeric::Unorm:
    case Numeric::Srgb: return static_cast<float>(stored) / largest(bits);
    case Numeric::Snorm:
      return std::max(static_cast<float>(signExtended(stored, bits)) / largest(std::max(bits - 1, 1)), -1.0F);
    case Numeric::Uint:
    case Numeric::SharedExponent: return static_cast<float>(stored);
    case Numeric::Sint: return static_cast<float>(signExtended(stored, bits));
    case Numeric::UnsignedFloat: return unsignedSmallFloat(stored, bits - 5);
    case Numeric::Float: break;
  }
  if (bits == 32) return std::bit_cast<float>(stored);
  return std::copysign(unsignedSmallFloat(stored, 10), (stored & 0x8000) == 0 ? 1.0F : -1.0F);
}

std::size_t surfaceBytes(const PixelFormat& format, Size size, std::size_t rowAlignment) {
  const Size stored = storedSize(format, size);
  return (stored.width * format.bytes + rowAlignment - 1) / rowAlignment * rowAlignment * stored.height;
}

Picture decodeSurface(const PixelFormat& format, std::string_view bytes, Size size, std::size_t rowAlignment) {
  Picture picture{size, std::vector<Colour>(size.pixels()),
                  format.numeric != Numeric::Unorm && format.numeric != Numeric::Srgb};
  const Size stored = storedSize(format, size);
  const std::size_t rowBytes = surfaceBytes(format, {size.width, 1}, rowAlignment);
  for (int row = 0; row < stored.height; ++row) {
    const auto* next = reinterpret_cast<const unsigned char*>(bytes.data()) + row * rowBytes;
    for (int column = 0; column < stored.width; ++column, next += format.bytes) {
      if (format.compression == BlockCompression::None) {
        picture.pixels[size.indexOf({column, row})] = decodePackedPixel(format, next);
        continue;
      }
      const TexelBlock block = decodeBlock(format, next);
      for (int texel = 0; texel < kBlockTexels; ++texel) {
        const Pixel pixel{4 * column + texel % 4, 4 * row + texel / 4};
        if (pixel.within(size)) picture.pixels[size.indexOf(pixel)] = block[texel];
      }
    }
  }
  return picture;
}

}  // namespace fragstep
