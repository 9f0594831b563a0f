#pragma once

#include <cstdint>

namespace fragstep {

// What the specifications allow a GPU to do otherwise than fragstep does by default. Under any choice, an operation
// still has one result for its operands, on every CPU and with every optimisation.
struct Behaviours {
  bool otherRounding = false;
  bool fusedMultiplyAdd = false;
  bool flushedDenormals = false;
  bool unsetNotZero = false;
  bool nanKept = false;  // By min and max.
  // Of otherRounding. An even seed moves the sums and products that the odd seed before it leaves alone.
  std::uint32_t seed = 1;

  bool any() const { return otherRounding || fusedMultiplyAdd || flushedDenormals || unsetNotZero || nanKept; }
  bool operator==(const Behaviours&) const = default;
};

}  // namespace fragstep
