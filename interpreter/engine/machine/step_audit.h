#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "interpreter/engine/machine/lane_machine.h"

namespace fragstep {

// Decides whether a run is out of steps. The budget is for each invocation, but counting in each lane would slow every
// frame. So a machine keeps only an upper bound for all its lanes, and asks for an audit once that bound is large. The
// audit runs the same lanes again, unobserved, in a copy of the program that counts exactly. The verdict therefore
// depends neither on observers and optimisations, nor on which other lanes share the run.
class StepAudit {
 public:
  StepAudit(std::shared_ptr<const bytecode::Program> program, const LoweringOptions& options);

  // A run whose bound stays at or below this needs no audit.
  static std::uint64_t threshold(std::uint64_t budget);

  struct Run {
    const Bindings& bindings;
    const RunOptions& options;
    std::span<const InputSlot> inputs;
    LaneMask lanes;
    LaneMask helpers;
  };
  // Returns only if every lane ends within the budget. Throws OutOfSteps or Cancelled. Safe to call from any thread.
  void check(const Run& run) const;

 private:
  struct Subject {
    std::shared_ptr<const bytecode::Program> program;
    mutable std::optional<Executable> counting;  // Lowered on first use, under `mutex_`.
  };

  const Executable& countingForm(const Subject& subject) const;
  void check(const Subject& subject, const Run& run, std::uint64_t budget) const;

  Subject shader_;
  Subject edited_;  // Has no program unless the shader runs with additions.
  LoweringOptions lowering_;
  mutable std::mutex mutex_;
};

}  // namespace fragstep
