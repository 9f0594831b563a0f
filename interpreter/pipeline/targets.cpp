#include "interpreter/pipeline/targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/pipeline/stages/formats.h"
#include "interpreter/pipeline/stages/viewport.h"

namespace fragstep {
namespace {

Size checkedTargetSize(Size size) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limits::kPictureSide ||
      size.pixels() > limits::kPicturePixels) {
    throw InputError("", fmt::format("a target of {}x{} is empty, or over the limit of {} a side or {} pixels",
                                     size.width, size.height, limits::kPictureSide, limits::kPicturePixels));
  }
  return size;
}

// Calls `clearRow` with each row of `values` that the scissor leaves.
template <class Value, class ClearRow>
void forEachClearedRow(std::vector<Value>& values, Size size, const Clear& clear, ClearRow clearRow) {
  const raster::Box box = raster::Box::of(size).scissored(clear.scissor);
  if (box.empty()) return;
  for (std::span<Value> picture = values; !picture.empty(); picture = picture.subspan(size.pixels())) {
    for (int y = box.y0; y < box.y1; ++y)
      clearRow(picture.subspan(size.indexOf({box.x0, y}), static_cast<std::size_t>(box.x1 - box.x0)));
  }
}

template <class Channels>
void clearChannels(std::vector<Channels>& pixels, Size size, const Clear& clear, const Channels& cleared) {
  const raster::Four value = raster::loadFour(cleared.data());
  const raster::FourInts mask = raster::lanesOf(clear.colourMask);
  forEachClearedRow(pixels, size, clear, [value, mask](std::span<Channels> row) {
    if (raster::bitsOf(mask) == 0xf) {
      for (Channels& pixel : row) raster::storeFour(value, pixel.data());
    } else {
      for (Channels& pixel : row) raster::storeFour(mask ? value : raster::loadFour(pixel.data()), pixel.data());
    }
  });
}

// Copying a row is much quicker than the loop with which GCC fills a vector at -O2.
template <class Value>
std::vector<Value> repeated(const Value& value, Size size) {
  const std::vector<Value> row(static_cast<std::size_t>(size.width), value);
  std::vector<Value> values;
  values.reserve(size.pixels());
  for (int y = 0; y < size.height; ++y) values.insert(values.end(), row.begin(), row.end());
  return values;
}

IntegerColour integersOf(ColourFormat format, Colour colour) {
  return raster::ColourRounding(format).storedIntegers({colour[0], colour[1], colour[2], colour[3]});
}

void clearSplitPixels(ColourTarget& target, const Clear& clear, const Colour& cleared) {
  const raster::Box box = raster::Box::of(target.frame.size).scissored(clear.scissor);
  for (int y = box.y0; y < box.y1; ++y) {
    for (int x = box.x0; x < box.x1; ++x) {
      const std::size_t pixel = target.frame.indexOf({x, y});
      if (!target.split.has(pixel)) continue;
      for (Colour& sample : target.split.at(pixel)) {
        for (std::size_t channel = 0; channel < sample.size(); ++channel) {
          if (clear.colourMask[channel]) sample[channel] = cleared[channel];
        }
      }
    }
  }
}

Samples<Colour> samplesAt(const ColourTarget& target, std::size_t pixel) {
  const Colour& colour = target.frame.colours[pixel];
  return target.split.has(pixel) ? target.split.at(pixel) : Samples<Colour>{colour, colour, colour, colour};
}

void clearColours(ColourTarget& target, const Clear& clear) {
  const Colour& colour = *clear.colour;
  clearChannels(target.frame.colours, target.frame.size, clear, storedAs(target.format, colour));
  if (target.samples > 1) clearSplitPixels(target, clear, storedAs(target.format, colour));
  if (target.format.isInteger())
    clearChannels(target.integers, target.frame.size, clear, integersOf(target.format, colour));
}

std::shared_ptr<const Texture> textureWith(std::vector<Colour> colours, const ColourTarget& target, bool withMipmaps) {
  TextureLevel level{target.frame.size.width, target.frame.size.height, 1, std::move(colours)};
  std::ranges::transform(target.integers, level.texels.begin(),
                         [](const IntegerColour& words) { return std::bit_cast<Colour>(words); });
  return std::make_shared<const Texture>(ir::Dimension::Two, std::move(level), withMipmaps,
                                         target.format.isInteger() ? TexelKind::IntegerBits : TexelKind::Numbers);
}

template <class Target>
void unshare(std::shared_ptr<Target>& target) {
  if (target) target = std::make_shared<Target>(*target);
}

}  // namespace

ColourTarget::ColourTarget(Size size, ColourFormat colourFormat, Colour cleared, int samplesOfPixel)
    : format(colourFormat), samples(samplesOfPixel) {
  frame.size = checkedTargetSize(size);
  frame.colours = repeated(storedAs(format, cleared), size);
  frame.discarded.resize(size.pixels());
  if (format.isInteger()) integers = repeated(integersOf(format, cleared), size);
  if (samples > 1) split = SplitPixels(size);
}

DepthTarget::DepthTarget(Size targetSize, DepthFormat depthFormat, float cleared, int samplesOfPixel)
    : size(checkedTargetSize(targetSize)),
      format(depthFormat),
      samples(samplesOfPixel),
      depths(repeated(storedAs(format, cleared), {size.width, size.height * samples})) {}

StencilTarget::StencilTarget(Size targetSize, int samplesOfPixel)
    : size(checkedTargetSize(targetSize)),
      samples(samplesOfPixel),
      values(size.pixels() * static_cast<std::size_t>(samples)) {}

TargetLayout Targets::layout() const {
  if (colours.size() > kColourTargets) {
    throw InputError("", fmt::format("{} colour targets are over the limit of {}", colours.size(), kColourTargets));
  }
  TargetLayout layout{.stencil = stencil != nullptr};
  const auto add = [&](Size size, int samples) {
    if (layout.size != Size{} && layout.samples != samples)
      throw InputError("", "the targets of one draw must all be multisampled, or none");
    if (layout.size != Size{} && layout.size != size) {
      throw InputError("", fmt::format("the targets of one draw must have one size, but there are {}x{} and {}x{}",
                                       layout.size.width, layout.size.height, size.width, size.height));
    }
    layout.size = size;
    layout.samples = samples;
  };
  for (const std::shared_ptr<ColourTarget>& colour : colours) {
    layout.colours.push_back(colour ? std::optional(colour->format) : std::nullopt);
    if (colour) add(colour->frame.size, colour->samples);
  }
  if (depth) {
    add(depth->size, depth->samples);
    layout.depth = depth->format;
  }
  if (stencil) add(stencil->size, stencil->samples);
  return layout;
}

PixelState Targets::at(Pixel pixel) const {
  PixelState state;
  for (const std::shared_ptr<ColourTarget>& colour : colours) {
    state.colours.push_back(colour ? colour->frame.at(pixel) : Colour{});
    const bool isInteger = colour && colour->format.isInteger();
    state.integers.push_back(isInteger ? colour->integers[colour->frame.indexOf(pixel)] : IntegerColour{});
  }
  if (depth) state.depth = depth->depths[depth->size.indexOf(pixel)];
  if (stencil) state.stencil = stencil->values[stencil->size.indexOf(pixel)];
  const TargetLayout own = layout();
  if (own.samples == 1) return state;

  PixelSamples& samples = state.samples.emplace();
  const std::size_t index = own.size.indexOf(pixel);
  for (const std::shared_ptr<ColourTarget>& colour : colours)
    samples.colours.push_back(colour ? samplesAt(*colour, index) : Samples<Colour>{});
  for (std::size_t sample = 0; sample < kPixelSamples; ++sample) {
    if (depth) samples.depths[sample] = depth->depths[sample * own.size.pixels() + index];
    if (stencil) samples.stencils[sample] = stencil->values[sample * own.size.pixels() + index];
  }
  return state;
}

void putColour(const PixelState& state, std::size_t location, ColourTarget& onePixel) {
  if (location < state.colours.size()) onePixel.frame.colours.front() = state.colours[location];
  if (location < state.integers.size()) std::ranges::fill(onePixel.integers, state.integers[location]);
  if (!state.samples || onePixel.samples == 1 || onePixel.format.isInteger()) return;
  onePixel.split.split(0, {});
  onePixel.split.at(0) = state.samples->colours.at(location);
}

void putDepthAndStencil(const PixelState& state, const Targets& onePixel) {
  for (std::size_t sample = 0; std::cmp_less(sample, onePixel.layout().samples); ++sample) {
    if (onePixel.depth) onePixel.depth->depths[sample] = state.samples ? state.samples->depths[sample] : state.depth;
    if (onePixel.stencil)
      onePixel.stencil->values[sample] = state.samples ? state.samples->stencils[sample] : state.stencil;
  }
}

Targets makeTargets(const TargetLayout& layout) {
  Targets targets;
  for (const std::optional<ColourFormat>& format : layout.colours) {
    targets.colours.push_back(format ? std::make_shared<ColourTarget>(layout.size, *format, Colour{}, layout.samples)
                                     : nullptr);
  }
  if (layout.depth) targets.depth = std::make_shared<DepthTarget>(layout.size, *layout.depth, 1.0F, layout.samples);
  if (layout.stencil) targets.stencil = std::make_shared<StencilTarget>(layout.size, layout.samples);
  return targets;
}

Targets copyOf(const Targets& targets) {
  Targets copy = targets;
  for (std::shared_ptr<ColourTarget>& colour : copy.colours) unshare(colour);
  unshare(copy.depth);
  unshare(copy.stencil);
  return copy;
}

void clearTargets(const Targets& targets, const Clear& clear) {
  for (const std::shared_ptr<ColourTarget>& colour : targets.colours) {
    if (colour && clear.colour) clearColours(*colour, clear);
  }
  if (targets.depth && clear.depth) {
    const float depth = storedAs(targets.depth->format, *clear.depth);
    forEachClearedRow(targets.depth->depths, targets.depth->size, clear, [depth](std::span<float> row) {
      // GCC leaves a plain fill unvectorised at -O2.
      for (; row.size() >= 4; row = row.subspan(4)) raster::storeFour(raster::fourOf(depth), row.data());
      std::ranges::fill(row, depth);
    });
  }
  if (targets.stencil && clear.stencil) {
    forEachClearedRow(targets.stencil->values, targets.stencil->size, clear, [&](std::span<std::uint8_t> row) {
      for (std::uint8_t& value : row) {
        value = static_cast<std::uint8_t>((value & ~clear.stencilMask) | (*clear.stencil & clear.stencilMask));
      }
    });
  }
}

Colour storedAs(ColourFormat format, Colour colour) {
  return raster::colourOf(raster::ColourRounding(format).rounded(raster::loadFour(colour.data())));
}

float storedAs(DepthFormat format, float depth) {
  return raster::roundDepths(format, raster::saturate(raster::fourOf(depth)))[0];
}

std::shared_ptr<const Texture> textureOf(const ColourTarget& target, bool withMipmaps) {
  return textureWith(target.frame.colours, target, withMipmaps);
}

std::shared_ptr<const Texture> textureOf(ColourTarget&& target, bool withMipmaps) {
  return textureWith(std::move(target.frame.colours), target, withMipmaps);
}

std::shared_ptr<const Texture> textureOf(const DepthTarget& target) {
  TextureLevel level{target.size.width, target.size.height};
  level.texels.reserve(target.size.pixels());
  for (const float depth : target.resolved()) level.texels.push_back({depth, 0, 0, 1});
  const TexelKind kind = target.format == DepthFormat::Float32 ? TexelKind::Numbers : TexelKind::FixedDepths;
  return std::make_shared<const Texture>(ir::Dimension::Two, std::move(level), false, kind);
}

}  // namespace fragstep
