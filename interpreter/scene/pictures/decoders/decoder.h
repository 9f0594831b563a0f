#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "interpreter/scene/pictures/picture_file.h"

namespace fragstep {

// A picture file's bytes, with reads that throw InputError in place of passing the end.
struct EncodedPicture {
  std::string_view bytes;
  const std::string& name;

  const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes.data()); }
  std::string_view slice(std::size_t offset, std::size_t length) const;
  // Unsigned integers of 1 to 4 bytes.
  std::uint32_t littleEndian(std::size_t offset, std::size_t length = 4) const;
  std::uint32_t bigEndian(std::size_t offset, std::size_t length = 4) const;

  [[noreturn]] void refuse(const std::string& message) const;
  [[noreturn]] void damaged(std::string_view detail) const;
};

// A row of the table of formats. To add a format, define its row in a file of its own and list the row in
// picture_file.cpp.
struct PictureDecoder {
  std::string_view format;
  bool (*recognises)(std::string_view start) = nullptr;
  PictureShape (*measure)(const EncodedPicture& file) = nullptr;
  // `shape` came from `measure`, and is within the limits.
  PictureFile (*decode)(const EncodedPicture& file, const PictureShape& shape) = nullptr;
  std::string_view missingLibrary;  // Set, in place of `measure` and `decode`, in a build without that library.
};

extern const PictureDecoder kBmpDecoder, kDdsDecoder, kExrDecoder, kGifDecoder, kHdrDecoder, kJpegDecoder, kKtxDecoder,
    kPngDecoder, kTgaDecoder, kTiffDecoder, kWebpDecoder;

// A header's size or count as an int. Saturates, so that the limits refuse a huge value.
int saturatedCount(std::uint64_t count);

PictureFile fileOfOnePicture(Picture picture);

// Divides the colours by alpha, so that the picture reads as a PNG of the same image would.
void unpremultiplyPicture(Picture& picture);

}  // namespace fragstep
