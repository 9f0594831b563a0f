#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

// Pixels in the order of picture files: the top row first.
struct Picture {
  Size size;
  std::vector<Colour> pixels;
  bool linear = false;  // The values are floats or plain integers, and so never sRGB-encoded or scaled to 0..1.
};

// Throws InputError, at `place`, for a size that is empty or past the limits.
void checkPictureSize(Size size, const std::string& place);

// The first picture of a file, in any format that picture_file.h reads. Throws InputError.
Picture readPicture(const std::string& path);
Picture decodePicture(std::string_view bytes, const std::string& name);

// Whether the file starts like a picture, even one in a format that this build cannot decode.
bool isPictureFile(const std::string& path);
bool startsLikePicture(std::string_view bytes);

Picture pictureOf(const Frame& frame, ir::Origin origin);

enum class PictureFormat : std::uint8_t { Png, Exr, Npy };

// Chosen by the extension; standard output and devices get PNG. Throws InputError for any other name.
PictureFormat pictureFormatOf(const std::string& path);

// Clamps to 0..1 as an 8-bit target does; NaN becomes 0.
inline std::uint8_t toByte(float value) {
  if (!(value > 0)) return 0;
  return value >= 1 ? 255 : static_cast<std::uint8_t>((static_cast<int>(value * 510) + 1) / 2);
}

// PNG has 8 bits a channel; EXR and .npy keep every float unchanged. Atomic; throws InputError.
void writePicture(const std::string& path, const Picture& picture);

}  // namespace fragstep
