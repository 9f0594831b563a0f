#include "interpreter/scene/play/texture_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/scene/pictures/decoders/decoder.h"

namespace fragstep {
namespace {

// Appends the cell at (column, row) of a grid of cells as large as the level.
void appendCell(TextureLevel& level, const Picture& picture, Pixel cell, bool vflip) {
  for (int y = 0; y < level.height; ++y) {
    const int row = cell.y * level.height + (vflip ? level.height - 1 - y : y);
    const auto start = picture.pixels.begin() + std::ptrdiff_t{row} * picture.size.width + cell.x * level.width;
    level.texels.insert(level.texels.end(), start, start + level.width);
  }
}

Colour samplePanorama(const Picture& picture, std::array<double, 3> direction) {
  const auto [x, y, z] = direction;
  const double column = (0.5 + std::atan2(x, -z) / (2 * std::numbers::pi)) * picture.size.width - 0.5;
  const double row = std::atan2(std::hypot(x, z), y) / std::numbers::pi * picture.size.height - 0.5;
  Colour sum{};
  for (int corner = 0; corner < 4; ++corner) {
    const double cornerX = std::floor(column) + (corner & 1);
    const double cornerY = std::floor(row) + (corner >> 1);
    const auto weight = static_cast<float>((1 - std::abs(column - cornerX)) * (1 - std::abs(row - cornerY)));
    const int wrappedX = (static_cast<int>(cornerX) + picture.size.width) % picture.size.width;
    const int clampedY = std::clamp(static_cast<int>(cornerY), 0, picture.size.height - 1);
    const Colour& texel = picture.pixels[static_cast<std::size_t>(clampedY) * picture.size.width + wrappedX];
    for (std::size_t channel = 0; channel < 4; ++channel) sum[channel] += weight * texel[channel];
  }
  return sum;
}

TextureLevel cubeOfPanorama(const Picture& picture) {
  const int side = std::max(1, picture.size.width / 4);
  TextureLevel level{side, side, kCubeFaces, {}};
  for (std::size_t face = 0; face < kCubeFaces; ++face) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        level.texels.push_back(
            samplePanorama(picture, cubeDirection(face, (2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1)));
      }
    }
  }
  return level;
}

TextureLevel cubeOfPicture(const Picture& picture, const std::string& name) {
  const auto [width, height] = picture.size;
  if (width == 2 * height) return cubeOfPanorama(picture);
  constexpr std::array<Pixel, kCubeFaces> kCross{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
  const bool cross = width * 3 == height * 4;
  const bool strip = width == height * kCubeFaces || height % (width * kCubeFaces) == 0;
  if (!cross && !strip && width != height) {
    throw InputError(name, fmt::format("a cube needs six pictures, or one that is square, a 6:1 or 1:6 strip, a 4:3 "
                                       "cross or a 2:1 panorama, but this is {}x{}",
                                       width, height));
  }
  const int side = cross ? width / 4 : std::min(width, height);
  TextureLevel level{side, side, std::max(kCubeFaces, height / side), {}};
  for (int face = 0; face < level.depth; ++face) {
    Pixel cell;
    if (strip) cell = width > height ? Pixel{face, 0} : Pixel{0, face};
    if (cross) cell = kCross[face];
    appendCell(level, picture, cell, false);
  }
  return level;
}

// Mirrors a cube in y, as Shadertoy's vflip does: each face is flipped, and the faces +Y and -Y change places.
TextureLevel upsideDown(TextureLevel cube) {
  const std::ptrdiff_t width = cube.width;
  const auto row = [&](std::ptrdiff_t face, int y) { return cube.texels.begin() + (face * cube.height + y) * width; };
  for (int face = 0; face < cube.depth; ++face) {
    for (int y = 0; y < cube.height / 2; ++y)
      std::swap_ranges(row(face, y), row(face, y + 1), row(face, cube.height - 1 - y));
    if (face % kCubeFaces == 3) std::swap_ranges(row(face - 1, 0), row(face, 0), row(face, 0));
  }
  return cube;
}

TextureLevel stackOfPicture(const Picture& picture, const TextureLayout& layout, const std::string& name) {
  const auto [width, height] = picture.size;
  const bool across = width > height && width % (layout.layers > 0 ? layout.layers : height) == 0;
  const int along = across ? width : height;
  const int other = across ? height : width;
  const int layers = layout.layers > 0 ? layout.layers : (along % other == 0 ? along / other : 1);
  if (along % layers != 0) {
    throw InputError(name, fmt::format("a picture of {}x{} cannot be cut into {} layers", width, height, layers));
  }
  TextureLevel level{across ? width / layers : width, across ? height : height / layers, layers, {}};
  for (int layer = 0; layer < layers; ++layer) {
    appendCell(level, picture, across ? Pixel{layer, 0} : Pixel{0, layer}, layout.vflip);
  }
  return level;
}

constexpr std::size_t kVolumeHeaderBytes = 20;

}  // namespace

std::array<double, 3> cubeDirection(std::size_t face, double s, double t) {
  const std::array<std::array<double, 3>, kCubeFaces> directions{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return directions.at(face);
}

bool isLayered(ir::Opaque sampler) {
  return sampler.dimension == ir::Dimension::Cube || sampler.dimension == ir::Dimension::Three || sampler.arrayed;
}

TextureLevel layOutTexture(std::span<const Picture> pictures, const TextureLayout& layout, const std::string& name) {
  const ir::Dimension dimension = layout.sampler.dimension;
  const bool cube = dimension == ir::Dimension::Cube;
  const bool layered = isLayered(layout.sampler);
  const Picture& first = pictures.front();
  if (pictures.size() == 1 && cube)
    return layout.vflip ? upsideDown(cubeOfPicture(first, name)) : cubeOfPicture(first, name);
  if (pictures.size() == 1 && layered && dimension != ir::Dimension::One) return stackOfPicture(first, layout, name);
  if (pictures.size() > 1 && !layered) {
    throw InputError(name, fmt::format("the sampler takes one picture, but was given {}", pictures.size()));
  }
  if (cube && (pictures.size() % kCubeFaces != 0 || first.size.width != first.size.height)) {
    throw InputError(name, "a cube needs six square pictures, in the order +X, -X, +Y, -Y, +Z, -Z");
  }
  TextureLevel level{first.size.width, first.size.height, static_cast<int>(pictures.size()), {}};
  for (const Picture& picture : pictures) {
    if (picture.size != first.size) throw InputError(name, "the pictures of one texture must all have the same size");
    appendCell(level, picture, {}, layout.vflip && !cube);
  }
  if (dimension == ir::Dimension::One) {
    level.depth = layout.sampler.arrayed ? level.depth * level.height : 1;
    level.height = 1;
    level.texels.resize(static_cast<std::size_t>(level.width) * static_cast<std::size_t>(level.depth));
  }
  if (cube && layout.vflip) return upsideDown(std::move(level));
  return level;
}

bool startsLikeVolume(std::string_view bytes) { return bytes.size() >= kVolumeHeaderBytes && bytes.starts_with("BIN"); }

PictureShape measureVolume(std::string_view bytes, const std::string& name) {
  const EncodedPicture file{bytes, name};
  const auto side = [&](std::size_t at) {
    return static_cast<int>(std::min<std::uint32_t>(file.littleEndian(at), limits::kPictureSide + 1));
  };
  const PictureShape shape{.size = {side(4), side(8)}, .depth = side(12), .dimension = ir::Dimension::Three};
  checkPictureSize(shape.size, name);
  if (shape.texels() > limits::kPicturePixels) {
    throw InputError(name, fmt::format("the volume is past the limit of {} texels", limits::kPicturePixels));
  }
  return shape;
}

TextureLevel decodeVolume(std::string_view bytes, const std::string& name) {
  constexpr std::uint32_t kFloatFormat = 10;
  const EncodedPicture file{bytes, name};
  const PictureShape shape = measureVolume(bytes, name);
  TextureLevel level{shape.size.width, shape.size.height, shape.depth, {}};
  const std::size_t count = shape.texels();
  const std::size_t channels = file.littleEndian(16, 1);
  const std::size_t width = file.littleEndian(18, 2) == kFloatFormat ? 4 : 1;
  if (count == 0 || channels < 1 || channels > 4 || bytes.size() < kVolumeHeaderBytes + count * channels * width) {
    throw InputError(name, "cannot decode the volume: it is damaged or cut short");
  }
  level.texels.assign(count, {0, 0, 0, 1});
  for (std::size_t index = 0; index < count * channels; ++index) {
    const std::uint32_t bits = file.littleEndian(kVolumeHeaderBytes + index * width, width);
    level.texels[index / channels][index % channels] =
        width == 4 ? std::bit_cast<float>(bits) : static_cast<float>(bits) / 255;
  }
  return level;
}

}  // namespace fragstep
