#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace fragstep {

struct Size {
  int width = 0;
  int height = 0;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

// As the shader sees it: (3, 4) has the coordinate (3.5, 4.5).
struct Pixel {
  int x = 0;
  int y = 0;

  bool within(Size size) const { return x >= 0 && y >= 0 && x < size.width && y < size.height; }
  bool operator==(const Pixel&) const = default;
};

using Colour = std::array<float, 4>;

// A shader's untouched output. Row 0 is y = 0, whether that is the picture's bottom or its top.
struct Frame {
  Size size;
  std::vector<Colour> colours;           // Zeros where discarded.
  std::vector<unsigned char> discarded;  // 1 or 0.

  Frame() = default;
  explicit Frame(Size frameSize) : size(frameSize), colours(frameSize.pixels()), discarded(frameSize.pixels()) {}

  std::size_t indexOf(Pixel pixel) const {
    return static_cast<std::size_t>(pixel.y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(pixel.x);
  }
  const Colour& at(Pixel pixel) const { return colours[indexOf(pixel)]; }
};

}  // namespace fragstep
