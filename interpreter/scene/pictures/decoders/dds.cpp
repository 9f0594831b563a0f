// DirectDraw Surface files, with the Direct3D 9 header or its Direct3D 10 extension.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "interpreter/scene/pictures/decoders/decoder.h"
#include "interpreter/scene/pictures/texels/gpu_formats.h"

namespace fragstep {
namespace {

// Offsets from the start of the file, and the flags that are kept there.
namespace dds {
constexpr std::size_t kHeight = 12, kWidth = 16, kDepth = 24, kLevels = 28, kFormatFlags = 80, kFourCc = 84,
                      kBitsPerPixel = 88, kMasks = 92, kCaps2 = 112, kHeaderEnd = 128;
constexpr std::uint32_t kHasAlpha = 0x1, kAlphaOnly = 0x2, kHasFourCc = 0x4, kPalette = 0x20, kRgb = 0x40,
                        kLuminance = 0x20000, kSigned = 0x80000;
constexpr std::uint32_t kCube = 0x200, kAllFaces = 0xFC00, kVolume = 0x200000;

// The same for the extension.
constexpr std::size_t kDxgiFormat = 128, kResourceDimension = 132, kMiscFlags = 136, kArraySize = 140, kAlphaMode = 144,
                      kExtensionEnd = 148;
constexpr std::uint32_t kTexture3d = 4, kTextureCube = 0x4, kPremultiplied = 2;
}  // namespace dds

bool startsLikeDds(std::string_view start) { return start.starts_with(std::string_view("DDS |\0\0\0", 8)); }

std::string_view fourCcOfDds(const EncodedPicture& file) {
  return (file.littleEndian(dds::kFormatFlags) & dds::kHasFourCc) == 0 ? "" : file.slice(dds::kFourCc, 4);
}

PictureShape measureDds(const EncodedPicture& file) {
  const auto countAt = [&](std::size_t offset) { return std::max(1, saturatedCount(file.littleEndian(offset))); };
  PictureShape shape{
      .size = {saturatedCount(file.littleEndian(dds::kWidth)), saturatedCount(file.littleEndian(dds::kHeight))},
      .levels = countAt(dds::kLevels)};
  const bool extended = fourCcOfDds(file) == "DX10";
  const std::uint32_t caps = file.littleEndian(dds::kCaps2);
  if (extended ? file.littleEndian(dds::kResourceDimension) == dds::kTexture3d : (caps & dds::kVolume) != 0) {
    shape.dimension = ir::Dimension::Three;
    shape.depth = countAt(dds::kDepth);
    return shape;
  }
  shape.depth = extended ? countAt(dds::kArraySize) : 1;
  shape.arrayed = shape.depth > 1;
  if (extended ? (file.littleEndian(dds::kMiscFlags) & dds::kTextureCube) != 0 : (caps & dds::kCube) != 0) {
    if (!extended && (caps & dds::kAllFaces) != dds::kAllFaces) file.refuse("the cube lacks some of its six faces");
    shape.dimension = ir::Dimension::Cube;
    shape.depth = saturatedCount(std::uint64_t{6} * shape.depth);
  }
  return shape;
}

PixelFormat maskedDdsFormat(const EncodedPicture& file) {
  const std::uint32_t flags = file.littleEndian(dds::kFormatFlags);
  const std::uint32_t bits = file.littleEndian(dds::kBitsPerPixel);
  if ((flags & (dds::kRgb | dds::kLuminance | dds::kAlphaOnly | dds::kHasAlpha | dds::kSigned)) == 0) {
    file.refuse(fmt::format("the DDS pixel format with flags {:#x} is not supported", flags));
  }
  std::array<std::uint32_t, 4> masks{};
  for (std::size_t channel = 0; channel < 4; ++channel) masks[channel] = file.littleEndian(dds::kMasks + 4 * channel);
  if ((flags & (dds::kHasAlpha | dds::kAlphaOnly | dds::kSigned)) == 0) masks[3] = 0;
  const bool grey = (flags & dds::kLuminance) != 0;
  if (grey) masks[1] = masks[2] = masks[0];
  std::optional<PixelFormat> format = pixelFormatOfMasks(bits, masks);
  // Pillow gives its grey files masks that lie outside the pixel.
  if (!format && grey && (bits == 8 || bits == 16)) return pixelFormatOf(bits == 8 ? "L8" : "L8A8");
  if (!format) file.damaged("bad channel masks");
  if ((flags & dds::kSigned) != 0) format->numeric = Numeric::Snorm;
  return *format;
}

PixelFormat formatOfDds(const EncodedPicture& file) {
  const std::string_view fourCc = fourCcOfDds(file);
  if (fourCc.empty()) return maskedDdsFormat(file);
  if (fourCc == "DX10") {
    const std::uint32_t code = file.littleEndian(dds::kDxgiFormat);
    if (const std::optional<PixelFormat> format = pixelFormatOfDxgi(code)) return *format;
    file.refuse(fmt::format("the DDS pixel format DXGI_FORMAT {} is not supported", code));
  }
  if (const std::optional<PixelFormat> format = pixelFormatOfFourCc(fourCc)) return *format;
  const bool letters = std::ranges::all_of(fourCc, [](unsigned char byte) { return std::isalnum(byte) != 0; });
  file.refuse(letters
                  ? fmt::format("the DDS pixel format {} is not supported", fourCc)
                  : fmt::format("the DDS pixel format D3DFORMAT {} is not supported", file.littleEndian(dds::kFourCc)));
}

PictureFile decodeDds(const EncodedPicture& file, const PictureShape& shape) {
  const std::string_view fourCc = fourCcOfDds(file);
  const bool indexed = fourCc.empty() && (file.littleEndian(dds::kFormatFlags) & dds::kPalette) != 0;
  const PixelFormat format = indexed ? pixelFormatOf("R8", Numeric::Uint) : formatOfDds(file);
  const std::uint32_t alphaMode = fourCc == "DX10" ? file.littleEndian(dds::kAlphaMode) & 7 : 0;
  std::size_t at = fourCc == "DX10" ? dds::kExtensionEnd : dds::kHeaderEnd;
  const auto takeSurface = [&](const PixelFormat& stored, Size size) {
    const std::string_view bytes = file.slice(at, surfaceBytes(stored, size));
    at += bytes.size();
    return decodeSurface(stored, bytes, size);
  };
  const Picture palette = indexed ? takeSurface(pixelFormatOf("R8G8B8A8"), {256, 1}) : Picture{};

  PictureFile decoded{.levels = std::vector<std::vector<Picture>>(shape.levels),
                      .srgb = format.numeric == Numeric::Srgb,
                      .premultiplied = fourCc == "DXT2" || fourCc == "DXT4" || alphaMode == dds::kPremultiplied};
  // Each layer or face has all of its mip levels together, but a volume has all the slices of a level together.
  const bool volume = shape.dimension == ir::Dimension::Three;
  for (int layer = 0; layer < (volume ? 1 : shape.depth); ++layer) {
    for (int level = 0; level < shape.levels; ++level) {
      for (int slice = 0; slice < (volume ? shape.depthAt(level) : 1); ++slice) {
        Picture& picture = decoded.levels[level].emplace_back(takeSurface(format, shape.sizeAt(level)));
        if (!indexed) continue;
        for (Colour& pixel : picture.pixels) pixel = palette.pixels[static_cast<std::size_t>(pixel[0])];
        picture.linear = false;
      }
    }
  }
  return decoded;
}

}  // namespace

const PictureDecoder kDdsDecoder{"DDS", startsLikeDds, measureDds, decodeDds};

}  // namespace fragstep
