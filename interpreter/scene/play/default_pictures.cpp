#include "interpreter/scene/play/default_pictures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace fragstep {
namespace {

// A place in a picture, in picture heights from the middle of its top edge.
struct PlaceInPicture {
  float x = 0;
  float y = 0;

  float distanceTo(float otherX, float otherY) const {
    return std::sqrt((x - otherX) * (x - otherX) + (y - otherY) * (y - otherY));
  }
};

Colour between(const Colour& from, const Colour& to, float share) {
  Colour mixed{};
  for (std::size_t channel = 0; channel < mixed.size(); ++channel)
    mixed[channel] = from[channel] + (to[channel] - from[channel]) * share;
  return mixed;
}

// A zigzag between 0 and 1. A sine would differ in its last bits from one C library to another.
float zigzag(float at) { return std::abs(at - std::floor(at) - 0.5F) * 2; }

// Hills under the sun, above a strip of pure colours and greys.
Colour daytimeColour(PlaceInPicture place, float across) {
  constexpr std::array<Colour, 6> kStrip{
      {{1, 0, 0, 1}, {1, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}}};
  if (place.y > 0.94F) return {across, across, across, 1};
  if (place.y > 0.88F) return kStrip[std::min(static_cast<std::size_t>(across * 6), kStrip.size() - 1)];
  if (place.y > 0.64F + 0.1F * zigzag(place.x * 0.9F + 0.2F)) {
    const bool furrow = zigzag(place.x / (place.y - 0.3F) * 4) > 0.5F;
    return furrow ? Colour{0.2F, 0.5F, 0.2F, 1} : Colour{0.35F, 0.65F, 0.25F, 1};
  }
  if (place.y > 0.34F + 0.22F * zigzag(place.x * 1.3F) + 0.05F * zigzag(place.x * 5.1F))
    return place.y < 0.44F ? Colour{0.95F, 0.95F, 1, 1} : Colour{0.35F, 0.35F, 0.5F, 1};
  if (place.distanceTo(-0.3F, 0.2F) < 0.1F) return {1, 0.9F, 0.35F, 1};
  return between({0.2F, 0.45F, 0.9F, 1}, {0.95F, 0.9F, 0.8F, 1}, place.y);
}

std::uint32_t scrambled(int first, int second) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(first) * 0x9E3779B1U + static_cast<std::uint32_t>(second + 1) * 40503U;
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
  return bits >> 8;
}

// Houses with lit windows under the moon.
Colour nightColour(PlaceInPicture place) {
  const int column = static_cast<int>(std::floor(place.x * 60)) + 6000;
  const int row = static_cast<int>(place.y * 60);
  if (row > 26 + static_cast<int>(scrambled(column / 9, 0) % 22)) {
    const bool lit = column % 9 % 2 == 1 && row % 3 == 0 && scrambled(column, row) % 3 != 0;
    return lit ? Colour{1, 0.8F, 0.3F, 1} : Colour{0.08F, 0.06F, 0.16F, 1};
  }
  if (place.distanceTo(0.3F, 0.2F) < 0.1F && place.distanceTo(0.25F, 0.17F) > 0.09F) return {0.95F, 0.95F, 0.85F, 1};
  return between({0.1F, 0.05F, 0.3F, 1}, {0.95F, 0.35F, 0.3F, 1}, place.y);
}

// Lines of made-up letters in cells counted from the top left.
Colour terminalColour(int x, int y) {
  constexpr Colour kBackground{0.11F, 0.12F, 0.15F, 1};
  constexpr std::array<Colour, 4> kInks{
      {{0.85F, 0.86F, 0.88F, 1}, {0.5F, 0.8F, 0.45F, 1}, {0.45F, 0.65F, 0.95F, 1}, {0.95F, 0.75F, 0.4F, 1}}};
  const int column = x / kTerminalCell.width - 1;
  const int line = y / kTerminalCell.height;
  const int across = x % kTerminalCell.width - 1;
  const int down = y % kTerminalCell.height - 5;
  const bool inText = column >= 0 && column < 8 + static_cast<int>(scrambled(-1, line) % 56) && line % 7 != 6;
  if (!inText || across < 0 || across > 5 || down < 0 || down > 9 || scrambled(column, line) % 6 == 0)
    return kBackground;
  // Each letter is some of the seven strokes of a digital display.
  const std::uint32_t strokes = scrambled(line, column) | (1U << (column % 4));
  const auto has = [&](int stroke) { return ((strokes >> stroke) & 1U) != 0; };
  const bool upright = (across == 0 && has(down / 5)) || (across == 5 && has(2 + down / 5));
  const bool level = (down == 0 && has(4)) || (down == 4 && has(5)) || (down == 9 && has(6));
  return upright || level ? kInks[column < 6 ? scrambled(-2, line) % kInks.size() : 0] : kBackground;
}

// A wave lies around 0.5, and a spectrum falls away from its low notes.
Colour soundColour(DefaultPicture picture, float across) {
  const float level = picture == DefaultPicture::Waveform
                          ? 0.15F + 0.5F * zigzag(across * 3) + 0.2F * zigzag(across * 17)
                          : (0.4F + 0.5F * zigzag(across * 12)) / (1 + 6 * across);
  return {level, level, level, 1};
}

// A face on a transparent ground.
Colour spriteColour(PlaceInPicture place) {
  const float away = place.distanceTo(0, 0.5F);
  if (away > 0.35F) return {0, 0, 0, 0};
  const PlaceInPicture mirrored{std::abs(place.x), place.y};
  const float fromEye = mirrored.distanceTo(0.13F, 0.42F);
  if (fromEye < 0.035F || (away > 0.18F && away < 0.21F && place.y > 0.6F)) return {0.15F, 0.1F, 0.2F, 1};
  if (fromEye < 0.075F) return {1, 1, 1, 1};
  return between({1, 0.85F, 0.3F, 1}, {0.9F, 0.35F, 0.2F, 1}, place.y);
}

}  // namespace

std::string_view describe(DefaultPicture picture) {
  switch (picture) {
    case DefaultPicture::White: return "white";
    case DefaultPicture::Black: return "black";
    case DefaultPicture::Transparent: return "transparent";
    case DefaultPicture::FlatNormal: return "flat normals";
    case DefaultPicture::First: return "hills by day";
    case DefaultPicture::Second: return "a town by night";
    case DefaultPicture::Terminal: return "a terminal";
    case DefaultPicture::Waveform: return "a sound wave";
    case DefaultPicture::Spectrum: return "a spectrum";
    case DefaultPicture::Sprite: return "a sprite";
    case DefaultPicture::None: break;
  }
  return {};
}

bool isStandIn(DefaultPicture picture) { return picture >= DefaultPicture::First; }

Colour plainColourOf(DefaultPicture picture) {
  if (picture == DefaultPicture::White) return {1, 1, 1, 1};
  if (picture == DefaultPicture::FlatNormal) return {0.5F, 0.5F, 1, 1};
  return {0, 0, 0, picture == DefaultPicture::Transparent ? 0.0F : 1.0F};
}

Size sizeOfStandIn(DefaultPicture picture, Size sceneSize, const ShaderParameter* hints) {
  constexpr int kLongestSide = 4096;
  if (picture < DefaultPicture::Waveform)
    return {std::min(sceneSize.width, kLongestSide), std::min(sceneSize.height, kLongestSide)};
  const double samples = hints != nullptr && !hints->greatest.empty() ? hints->greatest.front() : 512;
  return {static_cast<int>(std::clamp<double>(samples, 1, kLongestSide)), 2};
}

TextureLevel drawStandIn(DefaultPicture picture, Size size, bool vflip) {
  TextureLevel level{size.width, size.height, 1, {}};
  level.texels.reserve(size.pixels());
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  for (int row = 0; row < size.height; ++row) {
    const int y = vflip ? size.height - 1 - row : row;
    for (int x = 0; x < size.width; ++x) {
      const float centre = static_cast<float>(x) + 0.5F;
      const PlaceInPicture place{(centre - width / 2) / height, (static_cast<float>(y) + 0.5F) / height};
      if (picture == DefaultPicture::Terminal) {
        level.texels.push_back(terminalColour(x, y));
      } else if (picture >= DefaultPicture::Waveform) {
        level.texels.push_back(soundColour(picture, centre / width));
      } else if (picture == DefaultPicture::Sprite) {
        level.texels.push_back(spriteColour(place));
      } else {
        level.texels.push_back(picture == DefaultPicture::First ? daytimeColour(place, centre / width)
                                                                : nightColour(place));
      }
    }
  }
  return level;
}

}  // namespace fragstep
