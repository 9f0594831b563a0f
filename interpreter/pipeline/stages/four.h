#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Vectors of exactly four lanes, for the pixels of a quad or the channels of a colour. Every CPU has these, so unlike
// the engine's kernels they need no choice at run time. Each operation is IEEE's, and gives the same bits everywhere.
namespace fragstep::raster {

using Four = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));  // A comparison gives all ones or zeros in each lane.

inline Four fourOf(float value) { return Four{value, value, value, value}; }

inline Four loadFour(const void* from) {
  Four four;
  std::memcpy(&four, from, sizeof four);
  return four;
}

inline void storeFour(Four four, void* to) { std::memcpy(to, &four, sizeof four); }

// The first two lanes are at `low`, and the others at `high`.
using TwoPairs = std::uint64_t __attribute__((vector_size(16)));

inline Four loadPairs(const float* low, const float* high) {
  std::array<std::uint64_t, 2> pairs;
  std::memcpy(pairs.data(), low, sizeof pairs[0]);
  std::memcpy(&pairs[1], high, sizeof pairs[1]);
  return std::bit_cast<Four>(TwoPairs{pairs[0], pairs[1]});
}

inline void storePairs(Four four, float* low, float* high) {
  const std::uint64_t first = std::bit_cast<TwoPairs>(four)[0];
  const std::uint64_t second = std::bit_cast<TwoPairs>(four)[1];
  std::memcpy(low, &first, sizeof first);
  std::memcpy(high, &second, sizeof second);
}

// NaN gives `low`.
inline Four clampFour(Four value, Four low, Four high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}

inline Four saturate(Four value) { return clampFour(value, fourOf(0), fourOf(1)); }

// To the nearest even, for magnitudes below 2^22.
inline Four roundSmall(Four value) { return (value + 0x1.8p23F) - 0x1.8p23F; }

// To the nearest even, for any value that is not negative.
inline Four roundPositive(Four value) { return value < 0x1p23F ? (value + 0x1p23F) - 0x1p23F : value; }

// A bit for each lane of a comparison, the first in the lowest bit.
inline unsigned bitsOf(FourInts mask) {
  mask &= FourInts{1, 2, 4, 8};
  mask |= __builtin_shufflevector(mask, mask, 2, 3, 0, 1);
  return static_cast<unsigned>(mask[0] | mask[1]);
}

inline FourInts maskOf(unsigned bits) { return (FourInts{1, 2, 4, 8} & static_cast<std::int32_t>(bits)) != 0; }

}  // namespace fragstep::raster
