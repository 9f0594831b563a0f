// stb_image is not used for BMP: it refuses the run-length encoding that ImageMagick and GIMP write for palettes, and
// misreads the channel masks of Photoshop's 56-byte header.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "interpreter/scene/pictures/decoders/decoder.h"
#include "interpreter/scene/pictures/orientation.h"
#include "interpreter/scene/pictures/texels/pixel_format.h"

namespace fragstep {
namespace {

constexpr std::size_t kBmpFileHeaderBytes = 14;
constexpr std::uint32_t kBmpCoreHeaderBytes = 12;  // OS/2's, with 16-bit sides and 3-byte palette entries.

enum class BmpCompression : std::uint8_t { None = 0, Rle8 = 1, Rle4 = 2, Masks = 3, MasksWithAlpha = 6 };

struct BmpHeader {
  std::uint32_t length = 0;
  std::size_t pixelsAt = 0;
  Size size;
  bool topFirst = false;
  std::uint32_t bitsPerPixel = 0;
  BmpCompression compression = BmpCompression::None;

  std::size_t rowBytes() const { return (static_cast<std::size_t>(size.width) * bitsPerPixel + 31) / 32 * 4; }
};

bool startsLikeBmp(std::string_view start) {
  if (start.size() < 18 || !start.starts_with("BM") || start.substr(15, 3) != std::string_view("\0\0\0", 3)) {
    return false;
  }
  constexpr std::array<char, 7> kHeaderLengths{12, 40, 52, 56, 64, 108, 124};
  return std::ranges::count(kHeaderLengths, start[kBmpFileHeaderBytes]) > 0;
}

BmpHeader readBmpHeader(const EncodedPicture& file) {
  BmpHeader header{.length = file.littleEndian(kBmpFileHeaderBytes), .pixelsAt = file.littleEndian(10)};
  if (header.length == kBmpCoreHeaderBytes) {
    header.size = {saturatedCount(file.littleEndian(18, 2)), saturatedCount(file.littleEndian(20, 2))};
    header.bitsPerPixel = file.littleEndian(24, 2);
    return header;
  }
  const std::int64_t height = static_cast<std::int32_t>(file.littleEndian(22));
  header.size = {saturatedCount(file.littleEndian(18)), saturatedCount(static_cast<std::uint64_t>(std::abs(height)))};
  header.topFirst = height < 0;
  header.bitsPerPixel = file.littleEndian(28, 2);
  const std::uint32_t compression = file.littleEndian(30);
  if (compression > 3 && compression != 6) file.refuse(fmt::format("BMP compression {} is not supported", compression));
  header.compression = static_cast<BmpCompression>(compression);
  return header;
}

std::vector<Colour> readBmpPalette(const EncodedPicture& file, const BmpHeader& header) {
  const PixelFormat format = pixelFormatOf(header.length == kBmpCoreHeaderBytes ? "B8G8R8" : "B8G8R8X8");
  const std::size_t start = kBmpFileHeaderBytes + header.length;
  if (header.pixelsAt < start + format.bytes) file.damaged("there is no palette");
  const std::size_t count = std::min<std::size_t>((header.pixelsAt - start) / format.bytes, 256);
  std::vector<Colour> palette =
      decodeSurface(format, file.slice(start, count * format.bytes), {static_cast<int>(count), 1}).pixels;
  palette.resize(256, {0, 0, 0, 1});
  return palette;
}

// The index of the pixel `column`, among pixels that are packed from the high bits of the byte at `start`.
std::uint32_t bmpIndexAt(const EncodedPicture& file, std::size_t start, std::size_t column, std::uint32_t bits) {
  const std::size_t bit = column * bits;
  return file.littleEndian(start + bit / 8, 1) >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

std::vector<std::uint8_t> expandBmpRuns(const EncodedPicture& file, const BmpHeader& header) {
  constexpr std::uint32_t kEndOfRow = 0;
  constexpr std::uint32_t kEndOfPicture = 1;
  constexpr std::uint32_t kSkip = 2;
  const std::uint32_t bits = header.bitsPerPixel;
  std::vector<std::uint8_t> indices(header.size.pixels());
  Pixel next;
  const auto put = [&](std::uint32_t index) {
    if (!next.within(header.size)) return;  // Writers pad rows past the width.
    indices[header.size.indexOf(next)] = static_cast<std::uint8_t>(index);
    ++next.x;
  };
  for (std::size_t at = header.pixelsAt; next.y < header.size.height; at += 2) {
    const std::uint32_t repeats = file.littleEndian(at, 1);
    const std::uint32_t code = file.littleEndian(at + 1, 1);
    if (repeats > 0) {
      for (std::uint32_t done = 0; done < repeats && next.x < header.size.width; ++done) {
        put(bmpIndexAt(file, at + 1, done % (8 / bits), bits));
      }
    } else if (code == kEndOfRow) {
      next = {0, next.y + 1};
    } else if (code == kEndOfPicture) {
      break;
    } else if (code == kSkip) {
      at += 2;
      next.x = std::min(next.x + saturatedCount(file.littleEndian(at, 1)), header.size.width);
      next.y += saturatedCount(file.littleEndian(at + 1, 1));
    } else {
      for (std::uint32_t done = 0; done < code; ++done) put(bmpIndexAt(file, at + 2, done, bits));
      at += (code * bits + 15) / 16 * 2;
    }
  }
  return indices;
}

Picture decodeIndexedBmp(const EncodedPicture& file, const BmpHeader& header) {
  const std::vector<Colour> palette = readBmpPalette(file, header);
  Picture picture{.size = header.size};
  picture.pixels.reserve(header.size.pixels());
  if (header.compression != BmpCompression::None) {
    for (const std::uint8_t index : expandBmpRuns(file, header)) picture.pixels.push_back(palette[index]);
    return picture;
  }
  for (int row = 0; row < header.size.height; ++row) {
    const std::size_t start = header.pixelsAt + row * header.rowBytes();
    for (int column = 0; column < header.size.width; ++column) {
      picture.pixels.push_back(palette[bmpIndexAt(file, start, column, header.bitsPerPixel)]);
    }
  }
  return picture;
}

Picture decodeTrueColourBmp(const EncodedPicture& file, const BmpHeader& header) {
  const std::uint32_t bits = header.bitsPerPixel;
  std::optional<PixelFormat> format = pixelFormatOf(bits == 16 ? "B5G5R5X1" : bits == 24 ? "B8G8R8" : "B8G8R8A8");
  if (header.compression != BmpCompression::None) {
    const bool alpha = header.length >= 56 || header.compression == BmpCompression::MasksWithAlpha;
    format = pixelFormatOfMasks(
        bits, {file.littleEndian(54), file.littleEndian(58), file.littleEndian(62), alpha ? file.littleEndian(66) : 0});
    if (!format) file.damaged("bad channel masks");
  }
  Picture picture =
      decodeSurface(*format, file.slice(header.pixelsAt, surfaceBytes(*format, header.size, 4)), header.size, 4);
  // Without masks the fourth byte is either alpha or padding, and padding is zero.
  if (header.compression == BmpCompression::None &&
      std::ranges::all_of(picture.pixels, [](const Colour& pixel) { return pixel[3] == 0; })) {
    for (Colour& pixel : picture.pixels) pixel[3] = 1;
  }
  return picture;
}

PictureShape measureBmp(const EncodedPicture& file) { return {readBmpHeader(file).size}; }

PictureFile decodeBmp(const EncodedPicture& file, const PictureShape& /*shape*/) {
  const BmpHeader header = readBmpHeader(file);
  const std::uint32_t bits = header.bitsPerPixel;
  const bool indexed = bits == 1 || bits == 2 || bits == 4 || bits == 8;
  bool valid = bits == 16 || bits == 24 || bits == 32;
  if (header.compression == BmpCompression::None) valid = valid || indexed;
  if (header.compression == BmpCompression::Rle8) valid = bits == 8;
  if (header.compression == BmpCompression::Rle4) valid = bits == 4;
  if (!valid) file.refuse(fmt::format("this kind of BMP, with {} bits a pixel, is not supported", bits));
  Picture picture = indexed ? decodeIndexedBmp(file, header) : decodeTrueColourBmp(file, header);
  return fileOfOnePicture(reoriented(std::move(picture), {.mirrorRows = !header.topFirst}));
}

}  // namespace

const PictureDecoder kBmpDecoder{"BMP", startsLikeBmp, measureBmp, decodeBmp};

}  // namespace fragstep
