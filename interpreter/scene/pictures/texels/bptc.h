#pragma once

#include <array>

#include "interpreter/scene/pictures/texels/blocks.h"

// What BC6H and BC7 share.
namespace fragstep::bptc {

// Takes a block's fields in order, from its lowest bit.
class BitReader {
 public:
  explicit BitReader(const unsigned char* bytes) : bytes_(bytes) {}

  int take(int count) {
    next_ += count;
    return static_cast<int>(bitsAt(bytes_, next_ - count, count));
  }

 private:
  const unsigned char* bytes_;
  int next_ = 0;
};

// How a block's texels are divided among one, two or three subsets, each of which has its own pair of endpoints.
struct Partition {
  int subsets = 1;
  int number = 0;

  int subsetOf(int texel) const;
  // Each subset has an anchor texel, whose index is stored without its top bit.
  bool isAnchor(int texel) const;
};

// Reads an index of `bits` bits for each texel, and gives the second endpoint's weight out of 64.
std::array<int, kBlockTexels> takeWeights(BitReader& reader, Partition partition, int bits);

inline int interpolate(int first, int second, int weight) {
  return ((64 - weight) * first + weight * second + 32) >> 6;
}

}  // namespace fragstep::bptc
