#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/engine/kernels/slot_op.h"
#include "interpreter/engine/lowering/graph.h"

namespace fragstep {

struct LoweredLoop {
  std::uint32_t firstOp = 0;
  std::uint32_t endOp = 0;
  Span span;
};

struct LoweredProgram {
  std::vector<SlotOp> prologue;           // Runs once a frame, on scalars.
  std::vector<SlotOp> ops;                // Runs once a tile.
  std::vector<std::uint64_t> costBefore;  // The summed cost of the ops before each.

  std::vector<ir::Word> scalars;  // As they start, constants included.
  std::uint32_t memoryBytes = 0;
  std::uint32_t centreOffset = 0;  // Of the two slots that hold each lane's pixel centre.
  std::uint32_t labels = 0;

  std::vector<Site> sites;
  std::vector<LoweredLoop> loops;  // Outer ones first.
  std::vector<ir::TextureOp> textureOps;
  std::vector<lowering::FaultCheck> checks;
  std::vector<std::vector<std::uint32_t>> counters;
};

}  // namespace fragstep
