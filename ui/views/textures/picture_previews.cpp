#include "ui/views/textures/picture_previews.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "interpreter/scene/pictures/picture_file.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/views/picture/thumbnails.h"

namespace fragstep {

PicturePreviews::Decoded PicturePreviews::decode(const std::string& path) {
  constexpr std::size_t kMostBytes = 128 * limits::kMebibyte;
  constexpr std::size_t kMostTexels = std::size_t{1} << 25;
  try {
    if (!isRegularFile(path) || !isPictureFile(path)) return {};
    const std::string bytes = readFile(path, kMostBytes, "a preview");
    const PictureShape shape = measurePictureFile(bytes, path);
    Decoded decoded{.description = fmt::format("{}x{}", shape.size.width, shape.size.height)};
    if (shape.dimension == ir::Dimension::Cube) decoded.description += ", cube";
    if (shape.dimension == ir::Dimension::Three) decoded.description += fmt::format("x{}", shape.depth);
    if (shape.arrayed) decoded.description += ", array";
    if (shape.levels > 1) decoded.description += fmt::format(", {} levels", shape.levels);
    if (shape.texels() > kMostTexels) return decoded;
    const PictureFile file = decodePictureFile(bytes, path);
    decoded.picture = Thumbnails::shrink(file.levels[0][0].size, file.levels[0][0].pixels);
    return decoded;
  } catch (const InputError& error) {
    return {.description = error.problem().message};
  }
}

std::string PicturePreviews::draw(const std::string& path, ImRect box) {
  if (!task_.started() && !previews_.contains(path)) {
    decoding_ = path;
    task_ = tasks_.start([path](const std::stop_token&) { return decode(path); });
  }
  if (const Decoded* decoded = task_.result()) {
    Preview& preview = previews_[decoding_];
    preview.description = decoded->description;
    if (!decoded->picture.pixels.empty()) preview.image.upload(decoded->picture);
    task_ = {};
    redrawWithin(0);
  }
  const auto found = previews_.find(path);
  if (found == previews_.end()) return {};
  found->second.image.drawInside(box, false);
  return found->second.description;
}

}  // namespace fragstep
