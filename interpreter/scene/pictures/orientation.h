#pragma once

#include <string_view>

#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

// What turns a stored picture upright. The mirrors apply first.
struct Reorientation {
  bool mirrorColumns = false;
  bool mirrorRows = false;
  bool transpose = false;
};

// For a value of TIFF's and EXIF's Orientation tag. A value outside 1 to 8 changes nothing.
Reorientation reorientationOfTag(int orientation);

// Comes before EXIF metadata in JPEG files, and in some WebP files.
inline constexpr std::string_view kExifSignature("Exif\0\0", 6);

// For EXIF metadata, with or without the signature. Damaged or empty metadata changes nothing.
Reorientation reorientationOfExif(std::string_view bytes);

Picture reoriented(Picture picture, Reorientation change);

}  // namespace fragstep
