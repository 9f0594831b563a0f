#include "interpreter/pipeline/stages/formats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "interpreter/engine/pixels/srgb.h"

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
  std::array<float, 255> boundaries{};

  SrgbCodes() {
    const auto decoded = [](float code) { return linearOfSrgb(code / 255); };
    for (int code = 0; code < 256; ++code) values[code] = decoded(code);
    for (int code = 0; code < 255; ++code) boundaries[code] = decoded(code + 0.5F);
  }
};

float roundToSrgb(float linear) {
  static const SrgbCodes codes;
  return codes.values[std::ranges::upper_bound(codes.boundaries, linear) - codes.boundaries.begin()];
}

// To a float with five bits of exponent, by the nearest even, as if the exponent had no upper end.
float roundMagnitude(float magnitude, int fractionBits) {
  if (!(magnitude < 0x1p17F)) return magnitude;
  const auto power = std::bit_cast<float>(std::bit_cast<std::uint32_t>(std::max(magnitude, 0x1p-14F)) & 0x7f800000U);
  const float shifter = power * static_cast<float>(1 << (23 - fractionBits));
  return (magnitude + shifter) - shifter;
}

float roundToHalf(float value) {
  const float magnitude = roundMagnitude(std::abs(value), 10);
  return std::copysign(magnitude > 65504 ? std::numeric_limits<float>::infinity() : magnitude, value);
}

// These have no sign, and a finite value stays finite.
float roundToPackedFloat(float value, int fractionBits) {
  if (value <= 0) return 0;
  if (!std::isfinite(value)) return value;
  return std::min(roundMagnitude(value, fractionBits), static_cast<float>(65536 - (32768 >> fractionBits)));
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

Four ColourRounding::roundRare(Four colour) const {
  if (format_.isInteger())
    return loadFour(numbersOf(storedIntegers({colour[0], colour[1], colour[2], colour[3]})).data());
  if (format_.encoding == Encoding::Srgb8) {
    colour = saturate(colour);
    return Four{roundToSrgb(colour[0]), roundToSrgb(colour[1]), roundToSrgb(colour[2]),
                roundSmall(colour * 255.0F)[3] / 255};
  }
  for (int c = 0; c < 4; ++c) {
    colour[c] =
        format_.encoding == Encoding::Float16 ? roundToHalf(colour[c]) : roundToPackedFloat(colour[c], bits_[c] - 5);
  }
  return colour;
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
