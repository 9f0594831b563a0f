#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "interpreter/engine/texture/texture.h"
#include "interpreter/pipeline/draw_state.h"
#include "interpreter/pipeline/samples.h"

// What draws render into. A target holds each value as a shader would read it back from the target's format: rounded,
// and linear where the format is sRGB. It has one sample a pixel, or kPixelSamples.
namespace fragstep {

using IntegerColour = std::array<ir::Word, 4>;

struct ColourTarget {
  // Throws InputError past the limits of a picture.
  ColourTarget(Size size, ColourFormat colourFormat, Colour cleared = {}, int samplesOfPixel = 1);

  ColourFormat format;
  int samples;
  Frame frame;  // A draw resets `frame.discarded` where it writes, and nothing else here touches those marks.
  std::vector<IntegerColour> integers;  // Only for an integer format: the exact values, which floats may not hold.
  // Only if multisampled. `frame` has the mean of each pixel's samples, or of integers the first sample.
  SplitPixels split;
};

struct DepthTarget {
  DepthTarget(Size targetSize, DepthFormat depthFormat, float cleared = 1, int samplesOfPixel = 1);

  Size size;
  DepthFormat format;
  int samples;
  std::vector<float> depths;  // A whole picture for each sample.

  std::span<const float> resolved() const { return std::span(depths).first(size.pixels()); }  // The first sample's.
};

struct StencilTarget {
  explicit StencilTarget(Size targetSize, int samplesOfPixel = 1);  // Holds zeros.

  Size size;
  int samples;
  std::vector<std::uint8_t> values;  // Laid out like depths.
};

struct TargetLayout {
  Size size;
  std::vector<std::optional<ColourFormat>> colours;  // By location.
  std::optional<DepthFormat> depth;
  bool stencil = false;
  int samples = 1;

  bool operator==(const TargetLayout&) const = default;
};

struct PixelSamples {
  std::vector<Samples<Colour>> colours;  // By location.
  Samples<float> depths{};
  Samples<std::uint8_t> stencils{};

  bool operator==(const PixelSamples&) const = default;
};

// One pixel of all targets. A value that has no target is zero.
struct PixelState {
  std::vector<Colour> colours;          // By location.
  std::vector<IntegerColour> integers;  // By location.
  float depth = 0;
  std::uint8_t stencil = 0;
  std::optional<PixelSamples> samples;  // Only if multisampled. The others then hold the resolved values.

  bool operator==(const PixelState&) const = default;
};

// A framebuffer: targets of one size, which other framebuffers may share. Any of them may be null.
struct Targets {
  std::vector<std::shared_ptr<ColourTarget>> colours;  // By location.
  std::shared_ptr<DepthTarget> depth;
  std::shared_ptr<StencilTarget> stencil;

  TargetLayout layout() const;  // Throws InputError if the sizes or samples differ, or past kColourTargets.
  PixelState at(Pixel pixel) const;
};

Targets makeTargets(const TargetLayout& layout);
Targets copyOf(const Targets& targets);  // Shares nothing.
// These two fill targets of one pixel.
void putColour(const PixelState& state, std::size_t location, ColourTarget& onePixel);
void putDepthAndStencil(const PixelState& state, const Targets& onePixel);
void clearTargets(const Targets& targets, const Clear& clear);

// The value that a target holds once the given one has been stored in it.
Colour storedAs(ColourFormat format, Colour colour);
float storedAs(DepthFormat format, float depth);

// The targets as they are now. A depth reads as (depth, 0, 0, 1), and serves shadow samplers too.
std::shared_ptr<const Texture> textureOf(const ColourTarget& target, bool withMipmaps);
std::shared_ptr<const Texture> textureOf(ColourTarget&& target, bool withMipmaps);
std::shared_ptr<const Texture> textureOf(const DepthTarget& target);

}  // namespace fragstep
