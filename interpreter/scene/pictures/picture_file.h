#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/type.h"
#include "interpreter/scene/pictures/picture.h"

// Reading picture files. A file's content decides its format, and its name plays no part.
namespace fragstep {

// What a file's header declares. Only DDS and KTX files hold more than a single picture.
struct PictureShape {
  Size size;      // Of the largest mip level as it is stored, before any EXIF rotation.
  int depth = 1;  // Slices of a volume, or else array layers times cube faces.
  int levels = 1;
  ir::Dimension dimension = ir::Dimension::Two;  // Two, Three or Cube.
  bool arrayed = false;

  std::size_t texels() const { return size.pixels() * static_cast<std::size_t>(depth); }  // Of the largest level.
  Size sizeAt(int level) const;
  int depthAt(int level) const;
};

struct PictureFile {
  PictureShape shape;
  std::vector<std::vector<Picture>> levels;  // For each mip level, largest first: the slices, layers or faces.
  bool srgb = false;                         // The pixel format is one that a GPU decodes from sRGB when sampling.
  bool premultiplied = false;                // The colours are already multiplied by alpha.
};

// Reads the header alone. Throws InputError at `name` for a damaged header, or a shape past the limits.
PictureShape measurePictureFile(std::string_view bytes, const std::string& name);

Size uprightSizeOf(std::string_view bytes, const std::string& name);  // Likewise, after any EXIF rotation.

// Turns each picture upright. Normalised integers become 0..1. Throws InputError at `name`.
PictureFile decodePictureFile(std::string_view bytes, const std::string& name);

// Cube or Three for a DDS or KTX file that holds a cube or a volume. Nothing for any other file, even a missing one.
std::optional<ir::Dimension> declaredDimensionOf(const std::string& path);

// The formats that this build reads, as in "PNG, JPEG or HDR".
std::string readablePictureFormats();

}  // namespace fragstep
