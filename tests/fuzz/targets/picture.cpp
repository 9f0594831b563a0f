#include <cstddef>
#include <stdexcept>

#include "core/support/error.h"
#include "interpreter/scene/pictures/picture_file.h"
#include "tests/fuzz/targets/targets.h"

namespace fragstep::fuzz {

Reach picture(std::string_view bytes) {
  constexpr std::size_t kMostTexels = 65'536;  // Larger pictures take the same paths, only slower.
  PictureFile file;
  try {
    if (measurePictureFile(bytes, "fuzzed").texels() > kMostTexels) return Reach::Read;
    file = decodePictureFile(bytes, "fuzzed");
  } catch (const InputError&) {
    return Reach::Refused;
  }
  // The limits are checked against the header, so a decoder must give exactly what the header declares.
  for (int level = 0; level < file.shape.levels; ++level) {
    std::size_t texels = 0;
    for (const Picture& decoded : file.levels.at(level)) texels += decoded.pixels.size();
    if (texels != file.shape.sizeAt(level).pixels() * file.shape.depthAt(level)) {
      throw std::logic_error("a picture's pixels disagree with its header");
    }
  }
  return Reach::Ran;
}

}  // namespace fragstep::fuzz
