#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "interpreter/engine/kernels/slot_op.h"
#include "interpreter/engine/lowering/graph.h"

namespace fragstep {

struct LoweredLoop {
  std::uint32_t firstOp = 0;
  std::uint32_t endOp = 0;
  Span span;
  std::uint64_t stepsOfTurn = 0;
};

// A slot of the input table that the program reads, and the place in memory where the program expects that slot.
struct LoweredInput {
  std::uint32_t slot = 0;
  std::uint32_t offset = 0;
};

struct LoweredOutput {
  std::vector<Operand> slots;                      // Where the output lies once a run has ended.
  std::vector<std::optional<ir::Word>> constants;  // By slot: the word, if every run gives the same.
};

struct LoweredProgram {
  std::vector<SlotOp> prologue;  // Runs once for each machine, on scalars.
  std::vector<SlotOp> ops;       // Runs once for each set of lanes.
  // By op. A LoopBack or a Return has an upper bound on the steps of the turn or the call that it ends; other ops have
  // 0.
  std::vector<std::uint64_t> stepsEndedBy;
  std::vector<std::uint64_t> stepsOfBodies;  // For each Return, in order.

  std::vector<ir::Word> scalars;  // The initial values, constants included.
  std::vector<bool> isConstant;   // By scalar.
  std::uint32_t memoryBytes = 0;
  std::uint32_t labels = 0;

  std::vector<LoweredInput> inputs;
  std::vector<LoweredOutput> outputs;  // As in the bytecode; an output that was not asked for has no slots.

  std::vector<Site> sites;
  std::vector<LoweredLoop> loops;  // Outer loops first.
  std::vector<ir::TextureOp> textureOps;
  std::vector<lowering::FaultCheck> checks;
  std::vector<std::vector<std::uint32_t>> counters;

  std::optional<ir::Word> constantAt(std::uint32_t offset) const {
    const std::size_t index = offset / sizeof(ir::Word);
    return isConstant[index] ? std::optional(scalars[index]) : std::nullopt;
  }
};

}  // namespace fragstep
