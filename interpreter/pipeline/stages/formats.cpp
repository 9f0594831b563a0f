#include "interpreter/pipeline/stages/formats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "interpreter/engine/pixels/srgb.h"
#include "interpreter/pipeline/stages/wide_loops.h"

namespace fragstep::raster {
namespace {

std::array<int, 4> channelBitsOf(Encoding encoding) {
  switch (encoding) {
    case Encoding::Unorm565: return {5, 6, 5, 1};
    case Encoding::Unorm4: return {4, 4, 4, 4};
    case Encoding::Unorm5551: return {5, 5, 5, 1};
    case Encoding::Unorm1010102:
    case Encoding::Uint1010102: return {10, 10, 10, 2};
    case Encoding::Float111110: return {11, 11, 10, 10};
    case Encoding::Unorm16:
    case Encoding::Float16:
    case Encoding::Int16:
    case Encoding::Uint16: return {16, 16, 16, 16};
    case Encoding::Float32:
    case Encoding::Int32:
    case Encoding::Uint32: return {32, 32, 32, 32};
    default: return {8, 8, 8, 8};
  }
}

// The linear value of each sRGB code, and the values at which the nearest code changes.
struct SrgbCodes {
  std::array<float, 256> values{};
  std::array<float, 256> boundaries{};
  // Where a search may start, by the value times kSteps. No step has two boundaries.
  static constexpr int kSteps = 4096;
  std::array<std::uint8_t, kSteps + 1> firstCodes{};

  SrgbCodes() {
    const auto decoded = [](float code) { return linearOfSrgb(code / 255); };
    for (int code = 0; code < 256; ++code) values[code] = decoded(code);
    for (int code = 0; code < 256; ++code) boundaries[code] = decoded(code + 0.5F);
    for (int step = 0; step <= kSteps; ++step)
      firstCodes[step] = std::ranges::upper_bound(boundaries, static_cast<float>(step) / kSteps) - boundaries.begin();
  }
};

float roundToSrgb(float linear) {
  static const SrgbCodes codes;
  const int code = codes.firstCodes[static_cast<int>(linear * SrgbCodes::kSteps)];
  return codes.values[code + (linear >= codes.boundaries[code] ? 1 : 0)];
}

// These have no sign, and a finite value stays finite. OpenGL lets them round towards zero, as Direct3D demands.
Four roundToPackedFloats(Four values) {
  const Four largest{65024, 65024, 64512, 64512};
  const FourInts keptBits = -(1 << (23 - FourInts{6, 6, 5, 5}));
  // A denormal has the spacing of the least normal number.
  const Four lift = values < 0x1p-14F ? fourOf(0x1p-14F) : Four{};
  const Four rounded = std::bit_cast<Four>(std::bit_cast<FourInts>(values + lift) & keptBits) - lift;
  const FourInts overflows = (rounded > largest) & (values < std::numeric_limits<float>::infinity());
  return values <= 0.0F ? Four{} : (overflows ? largest : rounded);
}

}  // namespace

ColourRounding::ColourRounding(ColourFormat format)
    : format_(format),
      isFixedPoint_(format.encoding < Encoding::Float111110),
      isRare_(format.encoding == Encoding::Srgb8 || (!isFixedPoint_ && format.encoding != Encoding::Float32)),
      isSigned_(format.encoding == Encoding::Snorm8 || (format.isInteger() && format.encoding < Encoding::Uint8)),
      bits_(channelBitsOf(format.encoding)),
      lowest_(fourOf(isSigned_ ? -1 : 0)) {
  const bool lacksAlpha = format.encoding == Encoding::Unorm565 || format.encoding == Encoding::Float111110;
  present_ = FourInts{0, 1, 2, 3} < std::min(format.channels, lacksAlpha ? 3 : 4);
  for (int c = 0; isFixedPoint_ && c < 4; ++c) largest_[c] = static_cast<float>((1 << (bits_[c] - isSigned_)) - 1);
}

bool ColourRounding::roundAll(std::span<Colour, kLanes> colours) const {
  if (format_.encoding == Encoding::Float16 && format_.channels == 4) {
    roundAllToHalves(colours);
    return true;
  }
  if (!isFixedPoint_ || isRare_) return false;
  const Four absent{0, 0, 0, 1};
  roundToSteps(colours, colourOf(present_ ? lowest_ : absent), colourOf(present_ ? highest_ : absent),
               colourOf(largest_));
  return true;
}

Four ColourRounding::roundRare(Four colour) const {
  if (format_.isInteger())
    return loadFour(numbersOf(storedIntegers({colour[0], colour[1], colour[2], colour[3]})).data());
  if (format_.encoding == Encoding::Srgb8) {
    colour = saturate(colour);
    return Four{roundToSrgb(colour[0]), roundToSrgb(colour[1]), roundToSrgb(colour[2]),
                roundSmall(colour * 255.0F)[3] / 255};
  }
  return roundToPackedFloats(colour);
}

IntegerColour ColourRounding::storedIntegers(const std::array<double, 4>& numbers) const {
  IntegerColour stored{0, 0, 0, 1};
  for (int c = 0; c < 4 && present_[c] != 0; ++c) {
    const auto end = static_cast<double>(std::int64_t{1} << (bits_[c] - isSigned_));
    const double clamped = std::isnan(numbers[c]) ? 0 : std::clamp(numbers[c], isSigned_ ? -end : 0, end - 1);
    stored[c] = static_cast<ir::Word>(static_cast<std::int64_t>(clamped));
  }
  return stored;
}

Colour ColourRounding::numbersOf(const IntegerColour& stored) const {
  Colour numbers{};
  std::ranges::transform(stored, numbers.begin(), [&](ir::Word word) {
    return isSigned_ ? static_cast<float>(std::bit_cast<std::int32_t>(word)) : static_cast<float>(word);
  });
  return numbers;
}

}  // namespace fragstep::raster
