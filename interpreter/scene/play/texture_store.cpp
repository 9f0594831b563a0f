#include "interpreter/scene/play/texture_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "interpreter/engine/pixels/srgb.h"
#include "interpreter/pipeline/targets.h"
#include "interpreter/scene/capture/recorded_textures.h"
#include "interpreter/scene/play/default_pictures.h"
#include "interpreter/scene/play/texture_files.h"

namespace fragstep {
namespace {

// Equal keys mean equal textures.
std::string keyOfFiles(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  const SamplerOptions& options = input.sampler;
  std::string key = fmt::format("file {} {} {} {} {} {} {} {} {}\n", static_cast<int>(sampler.dimension),
                                static_cast<int>(sampler.result), sampler.arrayed, premultiplied,
                                usesMipmaps(options.filter.value_or(Filter::Linear)), options.srgb.has_value(),
                                options.srgb == true, *options.vflip, input.layers);
  for (const std::string& path : input.paths) {
    const FileStamp stamp = fileStampOf(path);
    key += fmt::format("{} {} {}\n", path, stamp.size, stamp.modified);
  }
  return key;
}

// The previous store's scene keeps its textures alive, so no other can have their addresses.
std::string keyOfRecorded(const RecordedTexture& texture) { return fmt::format("recorded {}", fmt::ptr(&texture)); }

TextureLevel chequeredLevel(ir::Dimension dimension, const std::array<Colour, 2>& colours) {
  TextureLevel level{256, 256, 1, {}};
  if (dimension == ir::Dimension::One) level.height = 1;
  if (dimension == ir::Dimension::Three) level = {32, 32, 32, {}};
  if (dimension == ir::Dimension::Cube) level = {64, 64, 6, {}};
  const int square = level.width / 8;
  for (int index = 0; index < level.width * level.height * level.depth; ++index) {
    const int x = index % level.width;
    const int y = index / level.width % level.height;
    level.texels.push_back(colours[(x / square + y / square) % 2]);
  }
  return level;
}

TextureLevel standInLevel(ir::Dimension dimension) {
  TextureLevel level = chequeredLevel(dimension, {{{0.5F, 0.125F, 0.5F, 0.5F}, {0, 0.25F, 0, 0.5F}}});
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the picture must be the same every time.
  for (Colour& texel : level.texels) {
    for (float& channel : texel) channel += static_cast<float>(random() / 256 % 128) / 255;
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
  return textures_[key] = texture;
}

void TextureStore::reserve(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  reserveUnder(keyOfFiles(input, sampler, premultiplied), input, sampler);
}

void TextureStore::reserveUnder(const std::string& key, const TextureInput& input, ir::Opaque sampler) {
  if (reservations_.contains(key)) return;
  Reservation& reservation = reservations_[key];
  try {
    const bool lent = previous_ != nullptr && previous_->textures_.contains(key);
    reservation.texels =
        lent ? previous_->textures_.at(key)->levels().front().texels.size() : measureTexture(input, sampler);
    reservedTexels_ += reservation.texels;
  } catch (const InputError& error) {
    reservation.failure = error.problem();
  }
}

std::shared_ptr<const Texture> TextureStore::load(const TextureInput& input, ir::Opaque sampler, bool premultiplied) {
  const std::string key = keyOfFiles(input, sampler, premultiplied);
  reserveUnder(key, input, sampler);
  const Reservation& reservation = reservations_.at(key);
  if (reservation.failure) throw InputError(*reservation.failure);
  if (reservedTexels_ > limits::kSceneTexels) {
    throw InputError(input.paths.front(),
                     fmt::format("the scene's textures have {} texels, which is past the limit of {} in all; this "
                                 "texture has {}",
                                 reservedTexels_, limits::kSceneTexels, reservation.texels));
  }
  return remember(key, [&] { return readTexture(input, sampler, premultiplied); });
}

void TextureStore::reserveRecorded(const std::shared_ptr<const RecordedTexture>& texture) {
  if (reservations_.try_emplace(keyOfRecorded(*texture)).second) reservedTexels_ += texelsOf(*texture);
  if (reservedTexels_ <= limits::kSceneTexels) return;
  throw InputError("",
                   fmt::format("the frame's textures are past the limit of {} texels in all", limits::kSceneTexels));
}

std::shared_ptr<const Texture> TextureStore::recorded(const std::shared_ptr<const RecordedTexture>& texture) {
  reserveRecorded(texture);
  return remember(keyOfRecorded(*texture), [&] { return assembleTexture(*texture); });
}

std::shared_ptr<const Texture> TextureStore::standIn(ir::Dimension dimension) {
  return remember(fmt::format("stand-in {}", static_cast<int>(dimension)),
                  [&] { return Texture(dimension, standInLevel(dimension), true); });
}

std::shared_ptr<const Texture> TextureStore::chequers(ir::Dimension dimension, const std::array<Colour, 2>& colours) {
  return remember(fmt::format("chequers {} {}", static_cast<int>(dimension), colours),
                  [&] { return Texture(dimension, chequeredLevel(dimension, colours), true); });
}

std::shared_ptr<const Texture> TextureStore::defaultPicture(DefaultPicture picture, Size size,
                                                            const TextureInput& options) {
  const ir::Dimension dimension = *options.dimension;
  if (!isStandIn(picture)) {
    return remember(fmt::format("plain {} {}", describe(picture), static_cast<int>(dimension)), [&] {
      const int depth = dimension == ir::Dimension::Cube ? 6 : 1;
      return Texture(dimension, {1, 1, depth, std::vector<Colour>(depth, plainColourOf(picture))}, true);
    });
  }
  if (dimension != ir::Dimension::Two) return standIn(dimension);
  const bool vflip = *options.sampler.vflip;
  const bool mipmaps = usesMipmaps(options.sampler.filter.value_or(Filter::Linear));
  const bool srgb = options.sampler.srgb.value_or(false);
  const std::string key =
      fmt::format("drawn {} {} {} {} {} {}", describe(picture), size.width, size.height, vflip, mipmaps, srgb);
  return remember(key, [&] {
    TextureLevel level = drawStandIn(picture, size, vflip);
    for (Colour& texel : level.texels) {
      if (srgb) texel = {linearOfSrgb(texel[0]), linearOfSrgb(texel[1]), linearOfSrgb(texel[2]), texel[3]};
    }
    return Texture(dimension, std::move(level), mipmaps);
  });
}

std::shared_ptr<const Texture> TextureStore::farDepths(Size size) {
  return remember(fmt::format("far {} {}", size.width, size.height),
                  [&] { return *textureOf(DepthTarget(size, DepthFormat::Unorm24)); });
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
