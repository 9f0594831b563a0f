#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "interpreter/engine/assembler/scratch.h"
#include "interpreter/engine/assembler/steps.h"
#include "interpreter/engine/lowering/lowered_program.h"

namespace fragstep::assembler {

// Slot ops that no lane enters or leaves, as steps.
struct StraightRun {
  std::uint32_t end = 0;  // The op after the last.
  Steps scalarSteps;      // Run once, first. Their results go to Scratch::scalars, as `laneSteps` may need old values.
  Steps laneSteps;        // Run for each vector that has a running lane.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> scalarMoves;  // Made last: to an offset, from an offset.

  // A run with Check ops raises its alarm where one might find a fault. These steps then undo `laneSteps`, so that the
  // kernels can run the ops again and look closely.
  bool hasAlarm = false;
  Steps undoingSteps;
};

// The longest run that starts at op `first`. It is empty if only a kernel can do that op.
StraightRun straightRunAt(const LoweredProgram& program, std::uint32_t first, const Scratch& scratch);

}  // namespace fragstep::assembler
