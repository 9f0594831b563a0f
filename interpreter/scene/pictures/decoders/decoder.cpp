#include "interpreter/scene/pictures/decoders/decoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/support/error.h"

namespace fragstep {

std::string_view EncodedPicture::slice(std::size_t offset, std::size_t length) const {
  if (offset > bytes.size() || length > bytes.size() - offset) damaged("the file ends too soon");
  return bytes.substr(offset, length);
}

std::uint32_t EncodedPicture::littleEndian(std::size_t offset, std::size_t length) const {
  const std::string_view digits = slice(offset, length);
  std::uint32_t value = 0;
  for (std::size_t index = length; index-- > 0;) value = value << 8 | static_cast<unsigned char>(digits[index]);
  return value;
}

std::uint32_t EncodedPicture::bigEndian(std::size_t offset, std::size_t length) const {
  std::uint32_t value = 0;
  for (const char byte : slice(offset, length)) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

void EncodedPicture::refuse(const std::string& message) const { throw InputError(name, message); }

void EncodedPicture::damaged(std::string_view detail) const {
  // A library's message may quote bytes of the file.
  std::string printable(detail.substr(0, std::min<std::size_t>(detail.find_last_not_of(" .\n") + 1, 200)));
  std::ranges::replace_if(printable, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  refuse(fmt::format("cannot decode the picture: it is damaged or cut short ({})",
                     printable.empty() ? "bad data" : printable));
}

int saturatedCount(std::uint64_t count) {
  return static_cast<int>(std::min<std::uint64_t>(count, std::numeric_limits<int>::max()));
}

PictureFile fileOfOnePicture(Picture picture) {
  PictureFile file;
  file.levels.emplace_back().push_back(std::move(picture));
  return file;
}

void unpremultiplyPicture(Picture& picture) {
  for (Colour& pixel : picture.pixels) {
    if (pixel[3] <= 0) continue;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      pixel[channel] = picture.linear ? pixel[channel] / pixel[3] : std::min(pixel[channel] / pixel[3], 1.0F);
    }
  }
}

}  // namespace fragstep
