#include "interpreter/scene/capture/recorded_textures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "interpreter/engine/pixels/srgb.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {
namespace {

TexelKind kindOfTexels(const TexelFormat& format) {
  if (format.depth) return format.depth == DepthFormat::Float32 ? TexelKind::Numbers : TexelKind::FixedDepths;
  return format.colour.isInteger() ? TexelKind::IntegerBits : TexelKind::Numbers;
}

// What the channels that a format lacks read as.
Colour missingChannels(const TexelFormat& format) {
  return {0, 0, 0, format.colour.isInteger() ? std::bit_cast<float>(ir::Word{1}) : 1};
}

// Floats cannot hold every integer, so these texels keep their bits.
std::vector<Colour> decodeIntegers(const RecordedImage& image, Size size) {
  std::vector<Colour> texels(size.pixels());
  const auto* bytes = reinterpret_cast<const unsigned char*>(image.bytes.data());
  for (Colour& texel : texels) {
    for (std::size_t index = 0; index < texel.size(); ++index) {
      const auto [shift, bits] = image.layout.channels[index];
      ir::Word word = bits > 0 ? bitsAt(bytes, shift, bits) : index / 3;
      if (bits > 0 && image.layout.numeric == Numeric::Sint) word = static_cast<ir::Word>(signExtended(word, bits));
      texel[index] = std::bit_cast<float>(word);
    }
    bytes += image.layout.bytes;
  }
  return texels;
}

void decodeSrgb(std::vector<Colour>& texels) {
  static const std::array<float, 256> kLinearOfByte = [] {
    std::array<float, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = linearOfSrgb(static_cast<float>(byte) / 255);
    return table;
  }();
  for (Colour& texel : texels) {
    for (float& channel : std::span(texel).first(3)) channel = kLinearOfByte[toByte(channel)];
  }
}

std::vector<Colour> decodeUpload(const RecordedImage& image, const TexelFormat& format, Size size) {
  const bool holdsIntegers = format.colour.isInteger() && image.layout.compression == BlockCompression::None;
  std::vector<Colour> texels =
      holdsIntegers ? decodeIntegers(image, size) : decodeSurface(image.layout, image.bytes, size).pixels;
  if (format.colour.encoding == Encoding::Srgb8) decodeSrgb(texels);
  const Colour missing = missingChannels(format);
  const int channels = format.depth ? 1 : format.colour.channels;
  if (channels == 4) return texels;
  for (Colour& texel : texels) std::copy(missing.begin() + channels, missing.end(), texel.begin() + channels);
  return texels;
}

Colour blankTexel(const TexelFormat& format) {
  if (format.depth) return {1, 0, 0, 1};
  return format.colour.channels == 4 ? Colour{} : missingChannels(format);
}

void swizzleLevels(std::vector<TextureLevel>& levels, const std::array<int, 4>& swizzle, float one) {
  for (TextureLevel& level : levels) {
    for (Colour& texel : level.texels) {
      const std::array<float, 6> sources{texel[0], texel[1], texel[2], texel[3], 0, one};
      std::ranges::transform(swizzle, texel.begin(),
                             [&](int source) { return sources[static_cast<std::size_t>(source)]; });
    }
  }
}

class TextureAssembler {
 public:
  explicit TextureAssembler(const DrawnImages& drawn) : drawn_(drawn) {}

  Texture assemble(const RecordedTexture& texture) {
    std::vector<TextureLevel> levels;
    for (const std::vector<SharedImage>& layers : texture.levels) {
      const auto halvings = static_cast<int>(levels.size());
      const Size size{std::max(texture.size.width >> halvings, 1), std::max(texture.size.height >> halvings, 1)};
      TextureLevel& level = levels.emplace_back(TextureLevel{size.width, size.height, static_cast<int>(layers.size())});
      for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        std::vector<Colour> texels = texelsOf(layers[layer].get(), texture, size, halvings, layer);
        if (layer == 0) {
          level.texels = std::move(texels);
        } else {
          level.texels.insert(level.texels.end(), texels.begin(), texels.end());
        }
      }
    }
    if (texture.swizzle) swizzleLevels(levels, *texture.swizzle, missingChannels(texture.format)[3]);
    const TexelKind kind = kindOfTexels(texture.format);
    if (texture.makesMipmaps) return {texture.dimension, std::move(levels.front()), true, kind};
    return {texture.dimension, std::move(levels), kind};
  }

 private:
  std::vector<Colour> texelsOf(const RecordedImage* image, const RecordedTexture& texture, Size size, int level,
                               std::size_t layer) {
    if (image == nullptr) return std::vector<Colour>(size.pixels(), blankTexel(texture.format));
    if (image->origin == RecordedImage::Origin::Upload) return decodeUpload(*image, texture.format, size);
    if (image->origin == RecordedImage::Origin::Draw) return drawn_(*image)->levels().front().texels;
    auto chain = chains_.find(image->chain.get());
    if (chain == chains_.end()) chain = chains_.emplace(image->chain.get(), assemble(*image->chain)).first;
    // No mipmaps are made of integers.
    const auto index = static_cast<std::size_t>(texture.firstLevel) + static_cast<std::size_t>(level);
    if (index >= chain->second.levels().size()) return texelsOf(nullptr, texture, size, level, layer);
    const std::size_t first = (static_cast<std::size_t>(texture.firstLayer) + layer) * size.pixels();
    const std::span<const Colour> texels =
        std::span(chain->second.levels()[index].texels).subspan(first, size.pixels());
    return {texels.begin(), texels.end()};
  }

  const DrawnImages& drawn_;
  std::map<const RecordedTexture*, Texture> chains_;
};

}  // namespace

void RecordedTexture::forEachDrawnImage(const std::function<void(const RecordedImage&)>& visit) const {
  const RecordedTexture* lastChain = nullptr;
  for (const std::vector<SharedImage>& layers : levels) {
    for (const SharedImage& image : layers) {
      if (image && image->origin == RecordedImage::Origin::Draw) visit(*image);
      if (image && image->chain && std::exchange(lastChain, image->chain.get()) != image->chain.get())
        image->chain->forEachDrawnImage(visit);
    }
  }
}

std::size_t texelsOf(const RecordedTexture& texture) {
  std::size_t texels = texture.size.pixels() * texture.levels.front().size();
  for (const std::vector<SharedImage>& layers : texture.levels) {
    for (const SharedImage& image : layers) {
      if (image && image->chain) texels = std::max(texels, texelsOf(*image->chain));
    }
  }
  return texels;
}

Texture assembleTexture(const RecordedTexture& texture, const DrawnImages& drawn) {
  return TextureAssembler(drawn).assemble(texture);
}

void fillTarget(const RecordedTexture& start, const TargetContents& target) {
  // A scene may have changed the target since.
  const bool fits = target.depth
                        ? start.format.depth && target.depth->size == start.size
                        : target.colour->format == start.format.colour && target.colour->frame.size == start.size;
  if (!fits) return;
  std::vector<Colour> texels = decodeUpload(*start.levels[0][0], start.format, start.size);
  if (target.depth) {
    for (auto next = target.depth->depths.begin(); next != target.depth->depths.end();) {
      next = std::ranges::transform(texels, next, [&](const Colour& texel) {
               return storedAs(target.depth->format, texel[0]);
             }).out;
    }
    return;
  }
  ColourTarget& colour = *target.colour;
  if (!colour.format.isInteger()) {
    colour.frame.colours = std::move(texels);
    return;
  }
  const bool isSigned = colour.format.encoding < Encoding::Uint8;
  for (std::size_t at = 0; at < texels.size(); ++at) {
    colour.integers[at] = std::bit_cast<IntegerColour>(texels[at]);
    std::ranges::transform(colour.integers[at], colour.frame.colours[at].begin(), [&](ir::Word word) {
      return isSigned ? static_cast<float>(static_cast<std::int32_t>(word)) : static_cast<float>(word);
    });
  }
}

}  // namespace fragstep
