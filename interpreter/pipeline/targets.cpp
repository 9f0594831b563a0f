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
  for (int y = box.y0; y < box.y1; ++y) {
    clearRow(std::span(values).subspan(size.indexOf({box.x0, y}), static_cast<std::size_t>(box.x1 - box.x0)));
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

void clearColours(ColourTarget& target, const Clear& clear) {
  const Colour& colour = *clear.colour;
  clearChannels(target.frame.colours, target.frame.size, clear, storedAs(target.format, colour));
  if (!target.format.isInteger()) return;
  clearChannels(target.integers, target.frame.size, clear,
                raster::ColourRounding(target.format).storedIntegers({colour[0], colour[1], colour[2], colour[3]}));
}

template <class Target>
void unshare(std::shared_ptr<Target>& target) {
  if (target) target = std::make_shared<Target>(*target);
}

}  // namespace

ColourTarget::ColourTarget(Size size, ColourFormat colourFormat)
    : format(colourFormat), frame(checkedTargetSize(size)), integers(format.isInteger() ? size.pixels() : 0) {
  if (storedAs(format, {}) != Colour{}) clearColours(*this, {.colour = Colour{}});
}

DepthTarget::DepthTarget(Size targetSize, DepthFormat depthFormat)
    : size(checkedTargetSize(targetSize)), format(depthFormat), depths(size.pixels(), 1) {}

StencilTarget::StencilTarget(Size targetSize) : size(checkedTargetSize(targetSize)), values(size.pixels()) {}

TargetLayout Targets::layout() const {
  if (colours.size() > kColourTargets) {
    throw InputError("", fmt::format("{} colour targets are over the limit of {}", colours.size(), kColourTargets));
  }
  TargetLayout layout{.stencil = stencil != nullptr};
  const auto add = [&](Size size) {
    if (layout.size != Size{} && layout.size != size) {
      throw InputError("", fmt::format("the targets of one draw must have one size, but there are {}x{} and {}x{}",
                                       layout.size.width, layout.size.height, size.width, size.height));
    }
    layout.size = size;
  };
  for (const std::shared_ptr<ColourTarget>& colour : colours) {
    layout.colours.push_back(colour ? std::optional(colour->format) : std::nullopt);
    if (colour) add(colour->frame.size);
  }
  if (depth) {
    add(depth->size);
    layout.depth = depth->format;
  }
  if (stencil) add(stencil->size);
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
  return state;
}

Targets makeTargets(const TargetLayout& layout) {
  Targets targets;
  for (const std::optional<ColourFormat>& format : layout.colours) {
    targets.colours.push_back(format ? std::make_shared<ColourTarget>(layout.size, *format) : nullptr);
  }
  if (layout.depth) targets.depth = std::make_shared<DepthTarget>(layout.size, *layout.depth);
  if (layout.stencil) targets.stencil = std::make_shared<StencilTarget>(layout.size);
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
  TextureLevel level{target.frame.size.width, target.frame.size.height, 1, target.frame.colours};
  std::ranges::transform(target.integers, level.texels.begin(),
                         [](const IntegerColour& words) { return std::bit_cast<Colour>(words); });
  return std::make_shared<const Texture>(ir::Dimension::Two, std::move(level), withMipmaps,
                                         target.format.isInteger() ? TexelKind::IntegerBits : TexelKind::Numbers);
}

std::shared_ptr<const Texture> textureOf(const DepthTarget& target) {
  TextureLevel level{target.size.width, target.size.height};
  level.texels.reserve(target.depths.size());
  for (const float depth : target.depths) level.texels.push_back({depth, 0, 0, 1});
  const TexelKind kind = target.format == DepthFormat::Float32 ? TexelKind::Numbers : TexelKind::FixedDepths;
  return std::make_shared<const Texture>(ir::Dimension::Two, std::move(level), false, kind);
}

}  // namespace fragstep
