#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "interpreter/scene/pictures/texels/bptc.h"

namespace fragstep {
namespace {

// A P-bit is one more low bit for every channel of an endpoint.
enum class Bc7PBits : std::uint8_t { None, PerEndpoint, PerSubset };

struct Bc7Mode {
  int subsets;
  int partitionBits;
  int rotationBits;   // Choose a colour channel that changes places with alpha.
  int selectionBits;  // Choose whether colour or alpha uses the second indices.
  int colourBits;
  int alphaBits;
  Bc7PBits pBits;
  int indexBits;
  int secondIndexBits;
};

constexpr auto kBc7Modes = std::to_array<Bc7Mode>({
    {3, 4, 0, 0, 4, 0, Bc7PBits::PerEndpoint, 3, 0},
    {2, 6, 0, 0, 6, 0, Bc7PBits::PerSubset, 3, 0},
    {3, 6, 0, 0, 5, 0, Bc7PBits::None, 2, 0},
    {2, 6, 0, 0, 7, 0, Bc7PBits::PerEndpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, Bc7PBits::None, 2, 3},
    {1, 0, 2, 0, 7, 8, Bc7PBits::None, 2, 2},
    {1, 0, 0, 0, 7, 7, Bc7PBits::PerEndpoint, 4, 0},
    {2, 6, 0, 0, 5, 5, Bc7PBits::PerEndpoint, 2, 0},
});

using Bc7Endpoints = std::array<std::array<int, 4>, 6>;  // Two for each subset, with channels from 0 to 255.

Bc7Endpoints takeBc7Endpoints(bptc::BitReader& reader, const Bc7Mode& mode) {
  const auto bitsOf = [&](std::size_t channel) { return channel < 3 ? mode.colourBits : mode.alphaBits; };
  Bc7Endpoints endpoints{};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (int index = 0; index < 2 * mode.subsets; ++index) endpoints[index][channel] = reader.take(bitsOf(channel));
  }
  const int extraBits = mode.pBits == Bc7PBits::None ? 0 : 1;
  int pBit = 0;
  for (int index = 0; index < 2 * mode.subsets; ++index) {
    if (mode.pBits != Bc7PBits::PerSubset || index % 2 == 0) pBit = reader.take(extraBits);
    for (std::size_t channel = 0; channel < 4; ++channel) {
      int& value = endpoints[index][channel];
      const int bits = bitsOf(channel) + extraBits;
      const int high = (value << extraBits | pBit) << (8 - bits);
      value = bitsOf(channel) == 0 ? 255 : high | high >> bits;
    }
  }
  return endpoints;
}

}  // namespace

TexelBlock decodeBc7Block(const unsigned char* bytes) {
  TexelBlock block{};
  if (bytes[0] == 0) return block;  // The reserved mode is transparent black.
  const int number = std::countr_zero(bytes[0]);
  const Bc7Mode& mode = kBc7Modes[number];
  bptc::BitReader reader(bytes);
  reader.take(number + 1);
  const bptc::Partition partition{mode.subsets, reader.take(mode.partitionBits)};
  const int rotation = reader.take(mode.rotationBits);
  const bool colourUsesSecond = reader.take(mode.selectionBits) != 0;
  const Bc7Endpoints endpoints = takeBc7Endpoints(reader, mode);
  auto colourWeights = bptc::takeWeights(reader, partition, mode.indexBits);
  auto alphaWeights =
      mode.secondIndexBits == 0 ? colourWeights : bptc::takeWeights(reader, partition, mode.secondIndexBits);
  if (colourUsesSecond) std::swap(colourWeights, alphaWeights);

  for (int texel = 0; texel < kBlockTexels; ++texel) {
    const int first = 2 * partition.subsetOf(texel);
    for (std::size_t channel = 0; channel < 4; ++channel) {
      const int weight = (channel < 3 ? colourWeights : alphaWeights)[texel];
      const int value = bptc::interpolate(endpoints[first][channel], endpoints[first + 1][channel], weight);
      block[texel][channel] = static_cast<float>(value) / 255;
    }
    if (rotation > 0) std::swap(block[texel][rotation - 1], block[texel][3]);
  }
  return block;
}

}  // namespace fragstep
