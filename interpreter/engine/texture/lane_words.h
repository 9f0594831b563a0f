#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "interpreter/engine/texture/access.h"

// Operands and results for an access that is one step of a larger read.
namespace fragstep {

struct alignas(64) WordOfEachLane {
  std::array<ir::Word, kLanes> words{};

  float at(int lane) const { return std::bit_cast<float>(words[lane]); }
  void set(int lane, float value) { words[lane] = std::bit_cast<ir::Word>(value); }
};
using TexelOfEachLane = std::array<WordOfEachLane, 4>;

// Has `read(access)` leave its results in `texels`.
template <class Read>
void readInto(TexelOfEachLane& texels, TextureAccess access, LaneMask lanes, Read read) {
  std::array<ir::Word*, 4> results{};
  for (std::size_t slot = 0; slot < results.size(); ++slot) results[slot] = texels[slot].words.data();
  access.results = std::span(results).first(access.op.resultSlots());
  access.lanes = lanes;
  if (lanes.any()) read(access);
}

}  // namespace fragstep
