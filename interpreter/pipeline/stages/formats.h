#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "interpreter/pipeline/stages/four.h"
#include "interpreter/pipeline/targets.h"

// How each format rounds what is stored in it.
namespace fragstep::raster {

constexpr float largestDepthCode(DepthFormat format) { return format == DepthFormat::Unorm16 ? 0xffff : 0xffffff; }

// For depths within [0, 1].
inline Four roundDepths(DepthFormat format, Four depths) {
  if (format == DepthFormat::Float32) return depths;
  return roundPositive(depths * largestDepthCode(format)) / largestDepthCode(format);
}

// By the nearest even, to a float with five bits of exponent and `fractionBits`, as if the exponent had no upper end.
inline Four roundMagnitudes(Four magnitudes, FourInts fractionBits) {
  const FourInts power = std::bit_cast<FourInts>(magnitudes > 0x1p-14F ? magnitudes : fourOf(0x1p-14F)) & 0x7f800000;
  const Four shifter = std::bit_cast<Four>(power) * std::bit_cast<Four>((127 + 23 - fractionBits) << 23);
  return magnitudes < 0x1p17F ? (magnitudes + shifter) - shifter : magnitudes;
}

inline Four roundToHalves(Four values) {
  const FourInts signs = std::bit_cast<FourInts>(values) & std::numeric_limits<std::int32_t>::min();
  Four magnitudes = roundMagnitudes(std::bit_cast<Four>(std::bit_cast<FourInts>(values) ^ signs), FourInts{} + 10);
  magnitudes = magnitudes > 65504.0F ? fourOf(std::numeric_limits<float>::infinity()) : magnitudes;
  return std::bit_cast<Four>(std::bit_cast<FourInts>(magnitudes) | signs);
}

class ColourRounding {
 public:
  explicit ColourRounding(ColourFormat format);

  // A fixed-point format clamps what enters a blend to its own range.
  Four clamped(Four colour) const { return isFixedPoint_ ? clampFixed(colour) : colour; }

  Four rounded(Four colour) const {
    if (format_.encoding == Encoding::Float16) {
      colour = roundToHalves(colour);
    } else if (isRare_) {
      colour = roundRare(colour);
    } else if (isFixedPoint_) {
      colour = roundSmall(clampFixed(colour) * largest_) / largest_;
    }
    return present_ ? colour : Four{0, 0, 0, 1};
  }

  // For an integer format. Numbers are truncated, and all is clamped to the format's range.
  IntegerColour storedIntegers(const std::array<double, 4>& numbers) const;
  Colour numbersOf(const IntegerColour& stored) const;

 private:
  Four clampFixed(Four colour) const { return clampFour(colour == colour ? colour : Four{}, lowest_, fourOf(1)); }
  Four roundRare(Four colour) const;

  ColourFormat format_;
  bool isFixedPoint_;
  bool isRare_;  // Needs more than scaling and rounding.
  bool isSigned_;
  std::array<int, 4> bits_;
  Four lowest_;
  Four largest_{};  // The code of 1 in each channel.
  FourInts present_;
};

inline Colour colourOf(Four four) { return {four[0], four[1], four[2], four[3]}; }
inline FourInts lanesOf(ColourMask mask) { return FourInts{mask[0], mask[1], mask[2], mask[3]} != 0; }

}  // namespace fragstep::raster
