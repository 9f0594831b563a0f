#include "interpreter/scene/play/texture_files.h"
#include "interpreter/engine/pixels/srgb.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/scene/pictures/picture_file.h"
#include "interpreter/scene/play/texture_layout.h"

namespace fragstep {
namespace {

void convertTexels(std::vector<Colour>& texels, bool srgb, bool premultiply, bool wholeNumbers) {
  if (!srgb && !premultiply && !wholeNumbers) return;
  for (Colour& texel : texels) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      if (srgb && channel < 3) texel[channel] = linearOfSrgb(texel[channel]);
      if (premultiply && channel < 3) texel[channel] *= texel[3];
      if (wholeNumbers) texel[channel] = std::round(texel[channel] * 255);
    }
  }
}

bool isShadertoyVolume(std::string_view bytes, ir::Opaque sampler) {
  return sampler.dimension == ir::Dimension::Three && startsLikeVolume(bytes);
}

void checkShapeSuitsSampler(const PictureShape& shape, ir::Opaque sampler, const std::string& path) {
  if (shape.depth == 1 || isLayered(sampler)) return;
  std::string held = fmt::format("an array of {} layers", shape.depth);
  if (shape.dimension == ir::Dimension::Cube) held = "a cube";
  if (shape.dimension == ir::Dimension::Three) held = fmt::format("a volume of {} slices", shape.depth);
  throw InputError(path, fmt::format("the file holds {}, but the sampler takes one picture", held));
}

// How many of the files' mip levels have the shapes that the sampler's mip levels must have.
int usableLevels(const std::vector<PictureFile>& files, const TextureLayout& layout) {
  const PictureShape& first = files.front().shape;
  const ir::Dimension dimension = layout.sampler.dimension;
  const bool alone = files.size() == 1;
  const bool cutUp = alone && first.depth == 1 && (dimension == ir::Dimension::Cube || layout.layers > 1);
  if (cutUp || (dimension == ir::Dimension::One && first.size.height > 1)) return 1;
  int levels = first.levels;
  for (const PictureFile& file : files) {
    // Only a volume loses slices from one level to the next.
    const bool volume = file.shape.dimension == ir::Dimension::Three;
    if (volume != (dimension == ir::Dimension::Three) || (volume && !alone)) return 1;
    levels = std::min(levels, file.shape.levels);
  }
  return levels;
}

}  // namespace

std::size_t measureTexture(const TextureInput& input, ir::Opaque sampler) {
  std::size_t texels = 0;
  for (const std::string& path : input.paths) {
    const std::string bytes = readFile(path, limits::kPictureFileBytes, "a picture");
    if (isShadertoyVolume(bytes, sampler)) return measureVolume(bytes, path).texels();
    const PictureShape shape = measurePictureFile(bytes, path);
    checkShapeSuitsSampler(shape, sampler, path);
    texels += shape.texels();
    if (texels > limits::kPicturePixels) {
      throw InputError(path, fmt::format("the texture is past the limit of {} texels", limits::kPicturePixels));
    }
    const bool loneSquare = input.paths.size() == 1 && shape.depth == 1 && shape.size.width == shape.size.height;
    if (loneSquare && sampler.dimension == ir::Dimension::Cube) return texels * kCubeFaces;  // Each face is a copy.
  }
  return texels;
}

Texture readTexture(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  const bool mipmaps = usesMipmaps(input.sampler.filter.value_or(Filter::Linear));
  std::vector<PictureFile> files;
  for (const std::string& path : input.paths) {
    const std::string bytes = readFile(path, limits::kPictureFileBytes, "a picture");
    if (isShadertoyVolume(bytes, sampler)) return {sampler.dimension, decodeVolume(bytes, path), mipmaps};
    files.push_back(decodePictureFile(bytes, path));
  }

  TextureLayout layout{sampler, *input.sampler.vflip, input.layers};
  // A file that declares its layers or mip levels is not a strip of square layers.
  const PictureShape& first = files.front().shape;
  if (first.depth > 1 || (layout.layers == 0 && (first.arrayed || first.levels > 1))) layout.layers = 1;
  const bool wholeNumbers = sampler.result != ir::Scalar::Float;
  std::vector<TextureLevel> levels(usableLevels(files, layout));
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::vector<Picture> pictures;
    for (PictureFile& file : files) {
      const bool srgb = input.sampler.srgb.value_or(file.srgb && !wholeNumbers);
      for (Picture& picture : file.levels[level]) {
        convertTexels(picture.pixels, srgb && !picture.linear, premultiplied && !file.premultiplied,
                      wholeNumbers && !picture.linear);
        pictures.push_back(std::move(picture));
      }
    }
    levels[level] = layOutTexture(pictures, layout, input.paths.front());
  }
  if (levels.size() > 1) return {sampler.dimension, std::move(levels)};
  return {sampler.dimension, std::move(levels.front()), mipmaps};
}

}  // namespace fragstep
