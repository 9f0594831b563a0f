#include "interpreter/engine/texture/texture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

// The sampler counts a level's floats in 32 bits.
constexpr std::size_t kMostTexels = std::size_t{1} << 28;

std::size_t texelCount(const TextureLevel& level) {
  return Size{level.width, level.height}.pixels() * static_cast<std::size_t>(level.depth);
}

void checkShape(ir::Dimension dimension, const TextureLevel& level) {
  const auto refuse = [&](const std::string& reason) {
    throw InputError("",
                     fmt::format("a texture of {}x{}x{} texels {}", level.width, level.height, level.depth, reason));
  };
  const auto [shortest, longest] = std::minmax({level.width, level.height, level.depth});
  if (shortest < 1) refuse("is empty");
  if (longest > limits::kPictureSide) refuse(fmt::format("is over the limit of {} a side", limits::kPictureSide));
  if (texelCount(level) > kMostTexels) refuse(fmt::format("is over the limit of {} texels", kMostTexels));
  if (texelCount(level) != level.texels.size()) refuse(fmt::format("was given {}", level.texels.size()));
  if (dimension == ir::Dimension::Cube && (level.width != level.height || level.depth % 6 != 0)) {
    refuse("cannot be a cube, which needs six square faces");
  }
}

// Halves the axis whose neighbours lie `stride` apart. Each new texel is a linear sample at its centre, as in
// Mesa's glGenerateMipmap: the mean of two texels where the length is even.
void halveAxis(const std::vector<Colour>& source, std::size_t stride, int& length, std::vector<Colour>& result) {
  const auto from = static_cast<std::size_t>(length);
  const std::size_t to = from / 2;
  std::vector<Colour> halved;
  halved.reserve(source.size() / from * to);
  for (std::size_t run = 0; run < source.size(); run += from * stride) {
    for (std::size_t i = 0; i < to; ++i) {
      const double centre = (static_cast<double>(i) + 0.5) * static_cast<double>(from) / static_cast<double>(to) - 0.5;
      const auto first = static_cast<std::size_t>(centre);
      const auto weight = static_cast<float>(centre - static_cast<double>(first));
      const Colour* texels = &source[run + first * stride];
      for (std::size_t across = 0; across < stride; ++across) {
        Colour mixed = texels[across];
        for (std::size_t c = 0; c < mixed.size(); ++c) mixed[c] += weight * (texels[across + stride][c] - mixed[c]);
        halved.push_back(mixed);
      }
    }
  }
  result = std::move(halved);
  length = static_cast<int>(to);
}

TextureLevel nextLevel(const TextureLevel& level, bool halveDepth) {
  TextureLevel next{.width = level.width, .height = level.height, .depth = level.depth};
  const auto halve = [&](std::size_t stride, int& length) {
    if (length > 1) halveAxis(next.texels.empty() ? level.texels : next.texels, stride, length, next.texels);
  };
  if (halveDepth) halve(Size{next.width, next.height}.pixels(), next.depth);
  halve(static_cast<std::size_t>(next.width), next.height);
  halve(1, next.width);
  return next;
}

}  // namespace

Texture::Texture(ir::Dimension dimension, TextureLevel base, bool withMipmaps, TexelKind kind)
    : dimension_(dimension), kind_(kind) {
  checkShape(dimension, base);
  const bool volume = dimension == ir::Dimension::Three;
  const int longest = std::max({base.width, base.height, volume ? base.depth : 1});
  levels_.push_back(std::move(base));
  if (!withMipmaps || kind == TexelKind::IntegerBits) return;
  for (int side = longest; side > 1; side /= 2) levels_.push_back(nextLevel(levels_.back(), volume));
}

Texture::Texture(ir::Dimension dimension, std::vector<TextureLevel> levels, TexelKind kind)
    : dimension_(dimension), levels_(std::move(levels)), kind_(kind), givenMipmaps_(levels_.size() > 1) {
  checkShape(dimension, levels_.at(0));
  // The sampler works out each level's size from the base level's.
  const auto halved = [](int length) { return std::max(1, length / 2); };
  for (std::size_t index = 1; index < levels_.size(); ++index) {
    const TextureLevel& larger = levels_[index - 1];
    const TextureLevel& level = levels_[index];
    checkShape(dimension, level);
    if (level.width != halved(larger.width) || level.height != halved(larger.height) ||
        level.depth != (dimension == ir::Dimension::Three ? halved(larger.depth) : larger.depth)) {
      throw InputError("", fmt::format("mip level {} is not half the size of the level before", index));
    }
  }
}

}  // namespace fragstep
