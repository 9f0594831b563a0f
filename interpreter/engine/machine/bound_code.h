#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/lowering/lowered_program.h"

namespace fragstep {

// A lowered program with the kernels of one SIMD target. Any number of threads may run it at once.
class BoundCode {
 public:
  explicit BoundCode(std::shared_ptr<const LoweredProgram> program);

  bool isForCurrentTarget() const;
  const BoundOp* prologue() const { return prologue_.data(); }
  const BoundOp* ops() const { return ops_.data(); }

  // Counts a run. After the first `coldRuns`, which would not repay the assembling, gives the ops with machine code.
  const BoundOp* opsForRun(std::uint32_t coldRuns) const;
  std::uint32_t memoryBytes() const;  // Enough for either.

 private:
  std::shared_ptr<const LoweredProgram> program_;
  std::uint32_t targetChanges_;
  std::vector<BoundOp> prologue_;
  std::vector<BoundOp> ops_;
  mutable std::atomic<std::uint32_t> runs_ = 0;
  mutable std::atomic_flag isTaken_;  // One thread assembles, while the others go on with the kernels.
  mutable std::shared_ptr<const BoundOp> machineCode_;
  mutable std::atomic<const BoundOp*> hotOps_ = nullptr;
};

}  // namespace fragstep
