#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace fragstep {

struct Pixel;

struct Size {
  int width = 0;
  int height = 0;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  std::size_t indexOf(Pixel pixel) const;  // By rows.
  Pixel pixelAt(std::size_t index) const;
  bool operator==(const Size&) const = default;
};

// As the shader sees it: (3, 4) has the coordinate (3.5, 4.5).
struct Pixel {
  int x = 0;
  int y = 0;

  bool within(Size size) const { return x >= 0 && y >= 0 && x < size.width && y < size.height; }
  bool operator==(const Pixel&) const = default;
};

inline std::size_t Size::indexOf(Pixel pixel) const {
  return static_cast<std::size_t>(pixel.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(pixel.x);
}

inline Pixel Size::pixelAt(std::size_t index) const {
  const auto across = static_cast<std::size_t>(width);
  return {static_cast<int>(index % across), static_cast<int>(index / across)};
}

// The lane that a pixel has in its quad.
inline int laneOf(Pixel pixel) { return (pixel.x & 1) + 2 * (pixel.y & 1); }

using Colour = std::array<float, 4>;

// A shader's untouched output. Row 0 is y = 0, whether that is the picture's bottom or its top.
struct Frame {
  Size size;
  std::vector<Colour> colours;           // Zeros where discarded.
  std::vector<unsigned char> discarded;  // 1 or 0.

  Frame() = default;
  explicit Frame(Size frameSize) : size(frameSize), colours(frameSize.pixels()), discarded(frameSize.pixels()) {}

  std::size_t indexOf(Pixel pixel) const { return size.indexOf(pixel); }
  const Colour& at(Pixel pixel) const { return colours[indexOf(pixel)]; }
};

}  // namespace fragstep
