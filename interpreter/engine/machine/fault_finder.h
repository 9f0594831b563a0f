#pragma once

#include <cstddef>
#include <span>

#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/engine/machine/observer.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

struct FaultScene {
  const bytecode::Program& program;
  const std::byte* memory;
  std::span<const TextureBinding> textures;
  LaneMask running;
  LaneMask shown;  // The running lanes that are neither helpers nor discarded.
};

// Runs one Check op, and tells `observer` of the faults found.
void findFaults(const lowering::FaultCheck& check, const Site& site, const FaultScene& scene, Observer& observer);

inline LaneValues valuesOf(const std::byte* memory, Operand operand) {
  return {reinterpret_cast<const ir::Word*>(memory + operand.offset), operand.scalar};
}

}  // namespace fragstep
