#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "interpreter/engine/pixels/lanes.h"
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

// By the nearest even, to a float of 16 bits, as if its exponent had no upper end.
inline Four roundMagnitudes(Four magnitudes) {
  const FourInts power = std::bit_cast<FourInts>(magnitudes > 0x1p-14F ? magnitudes : fourOf(0x1p-14F)) & 0x7f800000;
  const Four shifter = std::bit_cast<Four>(power) * 0x1p13F;
  return magnitudes < 0x1p17F ? (magnitudes + shifter) - shifter : magnitudes;
}

inline Four roundToHalves(Four values) {
  const FourInts signs = std::bit_cast<FourInts>(values) & std::numeric_limits<std::int32_t>::min();
  Four magnitudes = roundMagnitudes(std::bit_cast<Four>(std::bit_cast<FourInts>(values) ^ signs));
  magnitudes = magnitudes > 65504.0F ? fourOf(std::numeric_limits<float>::infinity()) : magnitudes;
  return std::bit_cast<Four>(std::bit_cast<FourInts>(magnitudes) | signs);
}

class ColourRounding {
 public:
  explicit ColourRounding(ColourFormat format);

  // A fixed-point format clamps what enters a blend to its own range.
  Four clamped(Four colour) const { return isFixedPoint_ ? clampFixed(colour, lowest_, highest_) : colour; }

  // Calls `use` with a function that rounds, which has no choice left to make for the usual formats.
  template <class Use>
  auto withRounder(Use use) const {
    const auto filled = [present = present_](Four colour) { return present ? colour : Four{0, 0, 0, 1}; };
    if (format_.encoding == Encoding::Float16) return use([=](Four colour) { return filled(roundToHalves(colour)); });
    if (isRare_) return use([=, this](Four colour) { return filled(roundRare(colour)); });
    if (!isFixedPoint_) return use(filled);
    return use([=, lowest = lowest_, highest = highest_, largest = largest_](Four colour) {
      return filled(roundSmall(clampFixed(colour, lowest, highest) * largest) / largest);
    });
  }

  Four rounded(Four colour) const {
    return withRounder([&](auto round) { return round(colour); });
  }

  // False, with nothing done, for a format that has no quicker way than `rounded`.
  bool roundAll(std::span<Colour, kLanes> colours) const;

  // For an integer format. Numbers are truncated, and all is clamped to the format's range.
  IntegerColour storedIntegers(const std::array<double, 4>& numbers) const;
  Colour numbersOf(const IntegerColour& stored) const;

 private:
  static Four clampFixed(Four colour, Four low, Four high) {
    return clampFour(colour == colour ? colour : Four{}, low, high);
  }
  Four roundRare(Four colour) const;

  ColourFormat format_;
  bool isFixedPoint_;
  bool isRare_;  // Needs more than scaling and rounding.
  bool isSigned_;
  std::array<int, 4> bits_;
  Four lowest_;
  Four highest_ = fourOf(1);  // With a constant, GCC would not use its instruction for a minimum.
  Four largest_{};            // The code of 1 in each channel.
  FourInts present_;
};

inline Colour colourOf(Four four) { return {four[0], four[1], four[2], four[3]}; }
inline FourInts lanesOf(ColourMask mask) { return FourInts{mask[0], mask[1], mask[2], mask[3]} != 0; }

}  // namespace fragstep::raster
