#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "core/support/problem.h"

namespace fragstep::bytecode {

// One scalar's way from a vertex to a fragment.
struct VaryingLink {
  std::uint32_t output = 0;                                     // An index into the vertex program's outputs.
  std::uint32_t outputSlot = 0;                                 // Within that output.
  std::uint32_t inputSlot = 0;                                  // In the fragment program's input table.
  ir::Interpolation interpolation = ir::Interpolation::Smooth;  // Flat for all but floats.

  bool operator==(const VaryingLink&) const = default;
};

// Each program keeps its own uniforms and textures; linking only checks that those of one name agree.
struct Linkage {
  std::vector<VaryingLink> varyings;  // In the order of their input slots. A slot that is not listed is zero.
  std::vector<Problem> problems;      // A mismatch stands at one of its places, and a note follows at the other.

  bool ok() const;
};

// Matches the fragment's varyings with the vertex's: by location where both have one, else by name.
Linkage link(const Program& vertex, const Program& fragment);

}  // namespace fragstep::bytecode
