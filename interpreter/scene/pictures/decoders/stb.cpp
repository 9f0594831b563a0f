// PNG, JPEG, HDR, GIF and TGA, through stb_image. stb reads zeros past the end of its input and reports success, so
// the formats with no end marker that stb checks are first walked to their end.
#include <stb_image.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "interpreter/scene/pictures/decoders/decoder.h"
#include "interpreter/scene/pictures/orientation.h"

namespace fragstep {
namespace {

PictureShape measureWithStb(const EncodedPicture& file) {
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(file.data(), static_cast<int>(file.bytes.size()), &size.width, &size.height, &channels) ==
      0) {
    file.damaged("bad header");
  }
  return {size};
}

template <class Channel>
Picture loadWithStb(const EncodedPicture& file, Channel* (*load)(const stbi_uc*, int, int*, int*, int*, int),
                    float white) {
  Picture picture;
  int channels = 0;
  Channel* values =
      load(file.data(), static_cast<int>(file.bytes.size()), &picture.size.width, &picture.size.height, &channels, 4);
  if (values == nullptr) file.damaged(stbi_failure_reason() == nullptr ? "" : stbi_failure_reason());
  const std::unique_ptr<Channel, void (*)(void*)> release(values, stbi_image_free);
  picture.pixels.resize(picture.size.pixels());
  for (Colour& pixel : picture.pixels) {
    for (float& channel : pixel) channel = static_cast<float>(*values++) / white;
  }
  return picture;
}

Picture loadBytesWithStb(const EncodedPicture& file) { return loadWithStb(file, stbi_load_from_memory, 255); }

bool startsLikePng(std::string_view start) { return start.starts_with("\x89PNG\r\n\x1a\n"); }

// stb calls a PNG that is too large for stb damaged, so the size comes straight from the header.
PictureShape measurePng(const EncodedPicture& file) {
  if (file.slice(12, 4) != "IHDR") return measureWithStb(file);
  return {{saturatedCount(file.bigEndian(16)), saturatedCount(file.bigEndian(20))}};
}

std::string_view exifChunkOfPng(const EncodedPicture& file) {
  constexpr std::size_t kFraming = 12;  // A chunk's length, type and checksum.
  for (std::size_t at = 8; at + kFraming <= file.bytes.size();) {
    const std::size_t length = file.bigEndian(at);
    if (length > file.bytes.size() - at - kFraming) break;
    if (file.slice(at + 4, 4) == "eXIf") return file.slice(at + 8, length);
    at += kFraming + length;
  }
  return {};
}

PictureFile decodePng(const EncodedPicture& file, const PictureShape& /*shape*/) {
  const bool deep = stbi_is_16_bit_from_memory(file.data(), static_cast<int>(file.bytes.size())) != 0;
  Picture picture = deep ? loadWithStb(file, stbi_load_16_from_memory, 65535) : loadBytesWithStb(file);
  return fileOfOnePicture(reoriented(std::move(picture), reorientationOfExif(exifChunkOfPng(file))));
}

bool startsLikeJpeg(std::string_view start) { return start.starts_with("\xff\xd8\xff"); }

// libexif can search a JPEG file itself, but gives up at a comment that comes before the metadata.
std::string_view exifSegmentOfJpeg(const EncodedPicture& file) {
  constexpr std::uint32_t kStartOfScan = 0xFFDA;
  for (std::size_t at = 2; at + 4 <= file.bytes.size(); at += 2 + file.bigEndian(at + 2, 2)) {
    const std::uint32_t marker = file.bigEndian(at, 2);
    if (marker < 0xFF00 || marker == kStartOfScan) break;
    const std::string_view segment = file.bytes.substr(at + 2, file.bigEndian(at + 2, 2));
    if (segment.size() > 2 && segment.substr(2).starts_with(kExifSignature)) return segment.substr(2);
  }
  return {};
}

PictureFile decodeJpeg(const EncodedPicture& file, const PictureShape& /*shape*/) {
  return fileOfOnePicture(reoriented(loadBytesWithStb(file), reorientationOfExif(exifSegmentOfJpeg(file))));
}

bool startsLikeHdr(std::string_view start) { return start.starts_with("#?RADIANCE") || start.starts_with("#?RGBE"); }

// Also refuses a run of length zero, on which stb would never finish the row.
bool hdrIsWhole(std::string_view bytes, Size size) {
  const std::size_t blank = bytes.find("\n\n");
  const std::size_t sizeEnd = blank == std::string_view::npos ? blank : bytes.find('\n', blank + 2);
  if (sizeEnd == std::string_view::npos) return false;
  std::size_t at = sizeEnd + 1;
  const auto byteAt = [&](std::size_t offset) { return offset < bytes.size() ? bytes[offset] & 0xFF : 0; };
  const auto packedRow = [&] { return byteAt(at) == 2 && byteAt(at + 1) == 2 && byteAt(at + 2) < 128; };
  if (size.width < 8 || !packedRow()) return bytes.size() - at >= size.pixels() * 4;
  for (int row = 0; row < size.height; ++row) {
    if (!packedRow()) return false;
    at += 4;
    for (int left = size.width * 4; left > 0;) {
      const int count = byteAt(at);
      if (count == 0) return false;
      left -= count > 128 ? count - 128 : count;
      at += count > 128 ? 2 : 1 + count;
    }
  }
  return at <= bytes.size();
}

PictureFile decodeHdr(const EncodedPicture& file, const PictureShape& shape) {
  if (!hdrIsWhole(file.bytes, shape.size)) file.damaged("a row is incomplete");
  Picture picture = loadWithStb(file, stbi_loadf_from_memory, 1);
  picture.linear = true;
  return fileOfOnePicture(std::move(picture));
}

bool startsLikeGif(std::string_view start) { return start.starts_with("GIF87a") || start.starts_with("GIF89a"); }

// The offset just past the first frame.
std::size_t endOfFirstGifFrame(const EncodedPicture& file) {
  const auto paletteBytes = [&](std::size_t flagsAt) {
    const std::uint32_t flags = file.littleEndian(flagsAt, 1);
    return (flags & 0x80) == 0 ? 0 : std::size_t{6} << (flags & 7);
  };
  std::size_t at = 13 + paletteBytes(10);
  for (bool frame = false; !frame; ++at) {
    frame = file.slice(at, 1) == ",";
    if (!frame && file.slice(at, 1) != "!") file.damaged("there is no frame");
    at += frame ? 11 + paletteBytes(at + 9) : 2;
    while (const std::size_t length = file.littleEndian(at, 1)) at += 1 + length;
  }
  return at;
}

PictureFile decodeGif(const EncodedPicture& file, const PictureShape& /*shape*/) {
  // With background index 0, stb leaves the canvas around the frame transparent, as browsers do.
  std::string firstFrame(file.slice(0, endOfFirstGifFrame(file)));
  firstFrame[11] = 0;
  return fileOfOnePicture(loadBytesWithStb({firstFrame, file.name}));
}

constexpr std::size_t kTgaHeaderBytes = 18;

// TGA has no signature, so this asks whether the header's fields agree. No text passes, not even UTF-16.
bool startsLikeTga(std::string_view start) {
  if (start.size() < kTgaHeaderBytes) return false;
  const auto isColourDepth = [](char bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
  const int type = start[2] & ~8;  // The bit of value 8 marks run-length encoding.
  const char depth = start[16];
  if (start[1] == 1) return type == 1 && isColourDepth(start[7]) && (depth == 8 || depth == 16);
  const bool noPalette = start[1] == 0 && start[5] == 0 && start[6] == 0;
  return noPalette && (type == 2 || type == 3) && (depth == 8 || isColourDepth(depth));
}

void checkTgaIsWhole(const EncodedPicture& file, Size size) {
  const auto bytesOfDepthAt = [&](std::size_t at) { return (std::size_t{file.littleEndian(at, 1)} + 7) / 8; };
  const std::size_t pixelBytes = bytesOfDepthAt(16);
  std::size_t at = kTgaHeaderBytes + file.littleEndian(0, 1) + file.littleEndian(5, 2) * bytesOfDepthAt(7);
  const bool runs = (file.littleEndian(2, 1) & 8) != 0;
  for (std::size_t done = 0; runs && done < size.pixels();) {
    const std::uint32_t packet = file.littleEndian(at, 1);
    done += packet % 128 + 1;
    at += 1 + pixelBytes * (packet < 128 ? packet + 1 : 1);
  }
  file.slice(at, runs ? 0 : size.pixels() * pixelBytes);
}

// The "attributes type" of TGA 2.0's extension area, which says what the alpha channel means.
std::optional<std::uint32_t> tgaAlphaType(const EncodedPicture& file) {
  constexpr std::string_view kSignature("TRUEVISION-XFILE.\0", 18);
  constexpr std::size_t kFooterBytes = 26;
  constexpr std::size_t kTypeOffset = 494;
  if (file.bytes.size() <= kTypeOffset || !file.bytes.ends_with(kSignature)) return std::nullopt;
  const std::size_t extension = file.littleEndian(file.bytes.size() - kFooterBytes);
  if (extension == 0 || extension >= file.bytes.size() - kTypeOffset) return std::nullopt;
  return file.littleEndian(extension + kTypeOffset, 1);
}

PictureFile decodeTga(const EncodedPicture& file, const PictureShape& shape) {
  constexpr std::uint32_t kRightToLeft = 0x10;
  constexpr std::uint32_t kNoAlpha = 0;
  constexpr std::uint32_t kPremultipliedAlpha = 4;
  if (file.littleEndian(1, 1) == 1 && file.littleEndian(3, 2) != 0) {
    file.refuse("a TGA palette that does not start at index 0 is not supported");
  }
  checkTgaIsWhole(file, shape.size);
  Picture picture = loadBytesWithStb(file);
  const std::optional<std::uint32_t> alphaType = tgaAlphaType(file);
  if (alphaType == kPremultipliedAlpha) unpremultiplyPicture(picture);
  if (alphaType == kNoAlpha) {
    for (Colour& pixel : picture.pixels) pixel[3] = 1;
  }
  // stb follows the vertical origin only.
  const bool mirrored = (file.littleEndian(17, 1) & kRightToLeft) != 0;
  return fileOfOnePicture(reoriented(std::move(picture), {.mirrorColumns = mirrored}));
}

}  // namespace

const PictureDecoder kPngDecoder{"PNG", startsLikePng, measurePng, decodePng};
const PictureDecoder kJpegDecoder{"JPEG", startsLikeJpeg, measureWithStb, decodeJpeg};
const PictureDecoder kHdrDecoder{"HDR", startsLikeHdr, measureWithStb, decodeHdr};
const PictureDecoder kGifDecoder{"GIF", startsLikeGif, measureWithStb, decodeGif};
const PictureDecoder kTgaDecoder{"TGA", startsLikeTga, measureWithStb, decodeTga};

}  // namespace fragstep
