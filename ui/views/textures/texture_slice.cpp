#include "ui/views/textures/texture_slice.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {
namespace {

const Colour& storedTexel(const TextureSlice& slice, Pixel texel) {
  const Size size = slice.size();
  return slice.texture->levels()[slice.level].texels[size.pixels() * slice.slice + size.indexOf(texel)];
}

}  // namespace

Size TextureSlice::size() const { return {texture->levels()[level].width, texture->levels()[level].height}; }

Colour TextureSlice::numbersAt(Pixel texel) const {
  Colour numbers = storedTexel(*this, texel);
  if (texture->kind() != TexelKind::IntegerBits) return numbers;
  for (float& number : numbers) number = static_cast<float>(numberOf(scalar, std::bit_cast<ir::Word>(number)));
  return numbers;
}

NamedValue TextureSlice::valueAt(Pixel texel) const {
  NamedValue value{.type = ir::Type::vector(texture->kind() == TexelKind::IntegerBits ? scalar : ir::Scalar::Float, 4)};
  for (const float channel : storedTexel(*this, texel)) value.words.push_back(std::bit_cast<ir::Word>(channel));
  return value;
}

Frame TextureSlice::region(Pixel corner, Size count, int stride) const {
  const auto along = [&](int wanted, int left) { return std::min(wanted, (left + stride - 1) / stride); };
  Frame frame({along(count.width, size().width - corner.x), along(count.height, size().height - corner.y)});
  auto colour = frame.colours.begin();
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x) *colour++ = numbersAt({corner.x + x * stride, corner.y + y * stride});
  }
  return frame;
}

Shading TextureSlice::withFittedRange(Shading shading, const std::stop_token& stop) const {
  // Each channel's extremes stand for the whole slice.
  Frame extremes({2, 1});
  extremes.colours[0].fill(std::numeric_limits<float>::infinity());
  extremes.colours[1].fill(-std::numeric_limits<float>::infinity());
  for (int y = 0; y < size().height; ++y) {
    throwIfCancelled(stop);
    for (const Colour& colour : region({0, y}, {size().width, 1}, 1).colours) {
      for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        if (!std::isfinite(colour[channel])) continue;
        extremes.colours[0][channel] = std::min(extremes.colours[0][channel], colour[channel]);
        extremes.colours[1][channel] = std::max(extremes.colours[1][channel], colour[channel]);
      }
    }
  }
  fitRange(extremes, shading);
  return shading;
}

}  // namespace fragstep
