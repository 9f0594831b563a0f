#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "interpreter/scene/pictures/exr.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {
namespace {

constexpr std::string_view kPngMagic = "\x89PNG\r\n\x1a\n";
constexpr std::string_view kJpegMagic = "\xff\xd8\xff";
constexpr std::string_view kExrMagic = "v/1\x01";

bool startsLikeHdr(std::string_view bytes) { return bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE"); }

[[noreturn]] void failToDecode(const std::string& name, const char* reason) {
  throw InputError(name, fmt::format("cannot decode the picture: it is damaged or cut short ({})",
                                     reason == nullptr || *reason == 0 ? "bad data" : reason));
}

// stb calls a PNG that is too large for stb damaged, so the size comes straight from the header.
Size pngSize(std::string_view bytes) {
  const auto number = [&](std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<unsigned char>(byte);
    return static_cast<int>(std::min<std::uint32_t>(value, std::numeric_limits<int>::max()));
  };
  return {number(16), number(20)};
}

// stb reads zeros past the end of its input, and on a run of length zero it never finishes an HDR scan line.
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

template <class Channel>
std::vector<Colour> takePixels(Channel* values, Size size, float white, const std::string& name) {
  if (values == nullptr) failToDecode(name, stbi_failure_reason());
  const std::unique_ptr<Channel, void (*)(void*)> release(values, stbi_image_free);
  std::vector<Colour> pixels(size.pixels());
  for (Colour& pixel : pixels) {
    for (float& channel : pixel) channel = static_cast<float>(*values++) / white;
  }
  return pixels;
}

}  // namespace

void checkPictureSize(Size size, const std::string& place) {
  if (size.width < 1 || size.height < 1) {
    throw InputError(place, fmt::format("a picture of {}x{} has no pixels", size.width, size.height));
  }
  if (size.width > limits::kPictureSide || size.height > limits::kPictureSide ||
      size.pixels() > limits::kPicturePixels) {
    throw InputError(place, fmt::format("{}x{} is past the picture size limit of {} a side and {} pixels in all",
                                        size.width, size.height, limits::kPictureSide, limits::kPicturePixels));
  }
}

bool startsLikePicture(std::string_view bytes) {
  return bytes.starts_with(kPngMagic) || bytes.starts_with(kJpegMagic) || bytes.starts_with(kExrMagic) ||
         startsLikeHdr(bytes);
}

bool isPictureFile(const std::string& path) { return startsLikePicture(readFileStart(path, 16)); }

Picture decodePicture(std::string_view bytes, const std::string& name) {
  checkFileSize(name, bytes.size(), limits::kPictureFileBytes, "a picture");
  if (!startsLikePicture(bytes)) throw InputError(name, "this is not a PNG, JPEG, HDR or EXR picture");
  if (bytes.starts_with(kExrMagic)) return decodeExr(bytes, name);
  if (bytes.starts_with(kPngMagic) && bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
    checkPictureSize(pngSize(bytes), name);
  }

  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Picture picture{.linear = startsLikeHdr(bytes)};
  Size& size = picture.size;
  int channels = 0;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) == 0) failToDecode(name, "bad header");
  checkPictureSize(size, name);

  if (picture.linear) {
    if (!hdrIsWhole(bytes, size)) failToDecode(name, "a row is incomplete");
    float* values = stbi_loadf_from_memory(data, length, &size.width, &size.height, &channels, 4);
    picture.pixels = takePixels(values, size, 1, name);
  } else if (stbi_is_16_bit_from_memory(data, length) != 0) {
    stbi_us* values = stbi_load_16_from_memory(data, length, &size.width, &size.height, &channels, 4);
    picture.pixels = takePixels(values, size, 65535, name);
  } else {
    stbi_uc* values = stbi_load_from_memory(data, length, &size.width, &size.height, &channels, 4);
    picture.pixels = takePixels(values, size, 255, name);
  }
  return picture;
}

Picture readPicture(const std::string& path) {
  return decodePicture(readFile(path, limits::kPictureFileBytes, "a picture"), path);
}

}  // namespace fragstep
