#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "interpreter/engine/texture/texture.h"
#include "interpreter/pipeline/draw_state.h"

// What draws render into. A target holds each value as a shader would read it back from the target's format: rounded,
// and linear where the format is sRGB.
namespace fragstep {

using IntegerColour = std::array<ir::Word, 4>;

struct ColourTarget {
  // Holds zeros. Throws InputError past the limits of a picture.
  ColourTarget(Size size, ColourFormat colourFormat);

  ColourFormat format;
  Frame frame;  // A draw resets `frame.discarded` where it writes, and nothing else here touches those marks.
  std::vector<IntegerColour> integers;  // Only for an integer format: the exact values, which floats may not hold.
};

struct DepthTarget {
  DepthTarget(Size targetSize, DepthFormat depthFormat);  // Holds ones.

  Size size;
  DepthFormat format;
  std::vector<float> depths;
};

struct StencilTarget {
  explicit StencilTarget(Size targetSize);  // Holds zeros.

  Size size;
  std::vector<std::uint8_t> values;
};

struct TargetLayout {
  Size size;
  std::vector<std::optional<ColourFormat>> colours;  // By location.
  std::optional<DepthFormat> depth;
  bool stencil = false;

  bool operator==(const TargetLayout&) const = default;
};

// One pixel of all targets. A value that has no target is zero.
struct PixelState {
  std::vector<Colour> colours;          // By location.
  std::vector<IntegerColour> integers;  // By location.
  float depth = 0;
  std::uint8_t stencil = 0;

  bool operator==(const PixelState&) const = default;
};

// A framebuffer: targets of one size, which other framebuffers may share. Any of them may be null.
struct Targets {
  std::vector<std::shared_ptr<ColourTarget>> colours;  // By location.
  std::shared_ptr<DepthTarget> depth;
  std::shared_ptr<StencilTarget> stencil;

  TargetLayout layout() const;  // Throws InputError if the sizes differ, or past kColourTargets.
  PixelState at(Pixel pixel) const;
};

Targets makeTargets(const TargetLayout& layout);
Targets copyOf(const Targets& targets);  // Shares nothing.
void clearTargets(const Targets& targets, const Clear& clear);

// The value that a target holds once the given one has been stored in it.
Colour storedAs(ColourFormat format, Colour colour);
float storedAs(DepthFormat format, float depth);

// Copies of the targets as they are now. A depth reads as (depth, 0, 0, 1), and serves shadow samplers too.
std::shared_ptr<const Texture> textureOf(const ColourTarget& target, bool withMipmaps);
std::shared_ptr<const Texture> textureOf(const DepthTarget& target);

}  // namespace fragstep
