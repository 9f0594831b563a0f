#include "interpreter/scene/play/texture_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/read_file.h"
#include "interpreter/scene/play/texture_layout.h"

namespace fragstep {
namespace {

float linearOfSrgb(float value) {
  return value <= 0.04045F ? value / 12.92F : static_cast<float>(std::pow((value + 0.055) / 1.055, 2.4));
}

std::string stampOf(const std::string& path) {
  const FileStamp stamp = fileStampOf(path);
  return fmt::format("{} {} {}\n", path, stamp.size, stamp.modified);
}

void convertTexels(std::vector<Colour>& texels, bool srgb, bool premultiplied, bool wholeNumbers) {
  if (!srgb && !premultiplied && !wholeNumbers) return;
  for (Colour& texel : texels) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      if (srgb && channel < 3) texel[channel] = linearOfSrgb(texel[channel]);
      if (premultiplied && channel < 3) texel[channel] *= texel[3];
      if (wholeNumbers) texel[channel] = std::round(texel[channel] * 255);
    }
  }
}

TextureLevel readLevel(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  const bool wholeNumbers = sampler.result != ir::Scalar::Float;
  std::vector<Picture> pictures;
  std::size_t pixels = 0;
  for (const std::string& path : input.paths) {
    const std::string bytes = readFile(path, limits::kPictureFileBytes, "a picture");
    if (sampler.dimension == ir::Dimension::Three && startsLikeVolume(bytes)) return decodeVolume(bytes, path);
    Picture& picture = pictures.emplace_back(decodePicture(bytes, path));
    convertTexels(picture.pixels, *input.sampler.srgb && !picture.linear, premultiplied,
                  wholeNumbers && !picture.linear);
    pixels += picture.size.pixels();
    if (pixels > limits::kPicturePixels) {
      throw InputError(path, fmt::format("the texture is past the limit of {} texels", limits::kPicturePixels));
    }
  }
  return layOutTexture(pictures, {sampler, *input.sampler.vflip, input.layers}, input.paths.front());
}

TextureLevel standInLevel(ir::Dimension dimension) {
  TextureLevel level{256, 256, 1, {}};
  if (dimension == ir::Dimension::One) level.height = 1;
  if (dimension == ir::Dimension::Three) level = {32, 32, 32, {}};
  if (dimension == ir::Dimension::Cube) level = {64, 64, 6, {}};
  const int square = level.width / 8;
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the picture must be the same every time.
  for (int index = 0; index < level.width * level.height * level.depth; ++index) {
    const int x = index % level.width;
    const int y = index / level.width % level.height;
    const bool lit = (x / square + y / square) % 2 == 0;
    Colour texel = lit ? Colour{0.5F, 0.125F, 0.5F, 0.5F} : Colour{0, 0.25F, 0, 0.5F};
    for (float& channel : texel) channel += static_cast<float>(random() / 256 % 128) / 255;
    level.texels.push_back(texel);
  }
  return level;
}

}  // namespace

template <class Make>
std::shared_ptr<const Texture> TextureStore::remember(const std::string& key, Make make) {
  if (const auto known = textures_.find(key); known != textures_.end()) return known->second;
  const bool lent = previous_ != nullptr && previous_->textures_.contains(key);
  const std::shared_ptr<const Texture> texture =
      lent ? previous_->textures_.at(key) : std::make_shared<const Texture>(make());
  texels_ += texture->levels().front().texels.size();
  return textures_[key] = texture;
}

std::shared_ptr<const Texture> TextureStore::load(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  const bool mipmaps = input.sampler.filter == Filter::Mipmap;
  std::string key = fmt::format("file {} {} {} {} {} {} {} {}\n", static_cast<int>(sampler.dimension),
                                static_cast<int>(sampler.result), sampler.arrayed, premultiplied, mipmaps,
                                *input.sampler.srgb, *input.sampler.vflip, input.layers);
  for (const std::string& path : input.paths) key += stampOf(path);
  return remember(key, [&] {
    if (texels_ > limits::kSceneTexels) {
      throw InputError(input.paths.front(), fmt::format("the scene's textures are past the limit of {} texels in all",
                                                        limits::kSceneTexels));
    }
    return Texture(sampler.dimension, readLevel(input, sampler, premultiplied), mipmaps);
  });
}

std::shared_ptr<const Texture> TextureStore::standIn(ir::Dimension dimension) {
  return remember(fmt::format("stand-in {}", static_cast<int>(dimension)),
                  [&] { return Texture(dimension, standInLevel(dimension), true); });
}

std::shared_ptr<const Texture> TextureStore::keyboard(const std::set<int>& keys, bool justPressed) {
  return remember(fmt::format("keyboard {} {}", fmt::join(keys, ","), justPressed && !keys.empty()), [&] {
    constexpr int kKeys = 256;
    TextureLevel level{kKeys, 3, 1, std::vector<Colour>(std::size_t{kKeys} * 3, {0, 0, 0, 1})};
    for (const int key : keys) {
      if (key < 0 || key >= kKeys) continue;
      for (int row = 0; row < 3; ++row) level.texels[row * kKeys + key][0] = row != 1 || justPressed ? 1 : 0;
    }
    return Texture(ir::Dimension::Two, std::move(level), true);
  });
}

std::shared_ptr<const Texture> TextureStore::zeros(ir::Dimension dimension, Size size) {
  const int depth = dimension == ir::Dimension::Cube ? 6 : 1;
  return remember(fmt::format("zeros {} {} {}", size.width, size.height, depth), [&] {
    return Texture(dimension, {size.width, size.height, depth, std::vector<Colour>(size.pixels() * depth)}, true);
  });
}

}  // namespace fragstep
