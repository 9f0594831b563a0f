#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "interpreter/scene/pictures/texels/bptc.h"

namespace fragstep {
namespace bc6h {
namespace {

// A channel of an endpoint. Endpoints 0 and 1 belong to the first subset, and 2 and 3 to the second.
enum Field : std::uint8_t { Unused, R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };

// Consecutive bits of a block. {G2, 3, 0} fills bits 0 to 3 of G2 in that order, and {R0, 10, 11} fills bit 11 first.
struct Piece {
  Field field = Unused;
  int last = 0;
  int first = 0;
};

struct Mode {
  int number;
  int subsets;
  int endpointBits;
  std::array<int, 3> deltaBits;  // Zeros where endpoints 1 to 3 are stored whole, and not as offsets from endpoint 0.
  std::array<Piece, 24> pieces;  // What follows the mode's number.
};

// clang-format off
constexpr std::array<Mode, 14> kModes{{
    {0, 2, 10, {5, 5, 5},
     {{{G2, 4, 4}, {B2, 4, 4}, {B3, 4, 4}, {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {G3, 4, 4},
       {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0},
       {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}}},
    {1, 2, 7, {6, 6, 6},
     {{{G2, 5, 5}, {G3, 4, 4}, {G3, 5, 5}, {R0, 6, 0}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 6, 0},
       {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4}, {B0, 6, 0}, {B3, 3, 3}, {B3, 5, 5}, {B3, 4, 4}, {R1, 5, 0},
       {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}}},
    {2, 2, 11, {5, 4, 4},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {R0, 10, 10}, {G2, 3, 0}, {G1, 3, 0}, {G0, 10, 10},
       {B3, 0, 0}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2},
       {R3, 4, 0}, {B3, 3, 3}}}},
    {6, 2, 11, {4, 5, 4},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0},
       {G0, 10, 10}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 3, 0}, {B3, 0, 0},
       {B3, 2, 2}, {R3, 3, 0}, {G2, 4, 4}, {B3, 3, 3}}}},
    {10, 2, 11, {4, 4, 5},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {B2, 4, 4}, {G2, 3, 0}, {G1, 3, 0},
       {G0, 10, 10}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B0, 10, 10}, {B2, 3, 0}, {R2, 3, 0}, {B3, 1, 1},
       {B3, 2, 2}, {R3, 3, 0}, {B3, 4, 4}, {B3, 3, 3}}}},
    {14, 2, 9, {5, 5, 5},
     {{{R0, 8, 0}, {B2, 4, 4}, {G0, 8, 0}, {G2, 4, 4}, {B0, 8, 0}, {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4},
       {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0},
       {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}}},
    {18, 2, 8, {6, 5, 5},
     {{{R0, 7, 0}, {G3, 4, 4}, {B2, 4, 4}, {G0, 7, 0}, {B3, 2, 2}, {G2, 4, 4}, {B0, 7, 0}, {B3, 3, 3},
       {B3, 4, 4}, {R1, 5, 0}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
       {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}}},
    {22, 2, 8, {5, 6, 5},
     {{{R0, 7, 0}, {B3, 0, 0}, {B2, 4, 4}, {G0, 7, 0}, {G2, 5, 5}, {G2, 4, 4}, {B0, 7, 0}, {G3, 5, 5},
       {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
       {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}}},
    {26, 2, 8, {5, 5, 6},
     {{{R0, 7, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 7, 0}, {B2, 5, 5}, {G2, 4, 4}, {B0, 7, 0}, {B3, 5, 5},
       {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 5, 0},
       {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}}},
    {30, 2, 6, {0, 0, 0},
     {{{R0, 5, 0}, {G3, 4, 4}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 5, 0}, {G2, 5, 5}, {B2, 5, 5},
       {B3, 2, 2}, {G2, 4, 4}, {B0, 5, 0}, {G3, 5, 5}, {B3, 3, 3}, {B3, 5, 5}, {B3, 4, 4}, {R1, 5, 0},
       {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}}},
    {3, 1, 10, {0, 0, 0},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 9, 0}, {G1, 9, 0}, {B1, 9, 0}}}},
    {7, 1, 11, {9, 9, 9},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 8, 0}, {R0, 10, 10}, {G1, 8, 0}, {G0, 10, 10}, {B1, 8, 0},
       {B0, 10, 10}}}},
    {11, 1, 12, {8, 8, 8},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 7, 0}, {R0, 10, 11}, {G1, 7, 0}, {G0, 10, 11}, {B1, 7, 0},
       {B0, 10, 11}}}},
    {15, 1, 16, {4, 4, 4},
     {{{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 15}, {G1, 3, 0}, {G0, 10, 15}, {B1, 3, 0},
       {B0, 10, 15}}}},
}};
// clang-format on

using Endpoints = std::array<std::array<int, 3>, 4>;

Endpoints takeEndpoints(bptc::BitReader& reader, const Mode& mode, bool isSigned) {
  Endpoints endpoints{};
  for (const auto& [field, last, first] : mode.pieces) {
    if (field == Unused) break;
    int& value = endpoints[(field - R0) / 3][(field - R0) % 3];
    const int step = last >= first ? 1 : -1;
    for (int bit = first; bit != last + step; bit += step) value |= reader.take(1) << bit;
  }
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const int base = endpoints[0][channel];
    const int deltaBits = mode.deltaBits[channel];
    for (std::size_t index = 0; index < endpoints.size(); ++index) {
      int& value = endpoints[index][channel];
      if (index > 0 && deltaBits > 0) value = (base + signExtended(value, deltaBits)) & ((1 << mode.endpointBits) - 1);
      if (isSigned) value = signExtended(value, mode.endpointBits);
    }
  }
  return endpoints;
}

// Stretches an endpoint to the full range of 16 bits.
int unquantise(int value, int bits, bool isSigned) {
  if (bits == 16 || value == 0) return value;
  const int magnitude = std::abs(value);
  const int largest = (1 << (isSigned ? bits - 1 : bits)) - 1;
  const int full = isSigned ? 0x7FFF : 0xFFFF;
  const int stretched = magnitude >= largest ? full : ((magnitude << 15) + 0x4000) >> (bits - 1);
  return value < 0 ? -stretched : stretched;
}

// Scales an interpolated value so that its bits are those of a finite half float.
float finish(int value, bool isSigned) {
  const int magnitude = std::abs(value) * 31 >> (isSigned ? 5 : 6);
  return channelValue(value < 0 ? magnitude | 0x8000 : magnitude, 16, Numeric::Float);
}

}  // namespace
}  // namespace bc6h

TexelBlock decodeBc6hBlock(const unsigned char* bytes, bool isSigned) {
  TexelBlock block;
  block.fill({0, 0, 0, 1});
  bptc::BitReader reader(bytes);
  int number = reader.take(2);
  if (number > 1) number |= reader.take(3) << 2;
  const auto mode = std::ranges::find(bc6h::kModes, number, &bc6h::Mode::number);
  if (mode == bc6h::kModes.end()) return block;  // A reserved mode is black.

  const bc6h::Endpoints endpoints = bc6h::takeEndpoints(reader, *mode, isSigned);
  const bptc::Partition partition{mode->subsets, reader.take(mode->subsets == 2 ? 5 : 0)};
  const auto weights = bptc::takeWeights(reader, partition, mode->subsets == 2 ? 3 : 4);
  for (int texel = 0; texel < kBlockTexels; ++texel) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const auto endpoint = [&](int which) {
        return bc6h::unquantise(endpoints[2 * partition.subsetOf(texel) + which][channel], mode->endpointBits,
                                isSigned);
      };
      block[texel][channel] = bc6h::finish(bptc::interpolate(endpoint(0), endpoint(1), weights[texel]), isSigned);
    }
  }
  return block;
}

}  // namespace fragstep
