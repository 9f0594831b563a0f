#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <span>
#include <vector>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/engine/machine/bound_code.h"
#include "interpreter/engine/machine/run.h"

namespace fragstep {

// A lowered program with this CPU's kernels, shared by the workers of a run.
struct BoundProgram {
  explicit BoundProgram(const Executable& source);

  const Executable& executable;
  std::shared_ptr<const BoundCode> code;
};

struct InputSlot {
  std::uint32_t slot = 0;     // In the program's input table.
  ir::Word* words = nullptr;  // A word for each lane, for the caller to fill.
};

// Runs a program on lanes, with inputs that the caller gives. Each thread needs a machine of its own.
class LaneMachine final : private Effects {
 public:
  LaneMachine(const BoundProgram& program, const Bindings& bindings, const RunOptions& options, Observer* observer);

  // The slots of the input table that the program reads. They start as zeros, and no run changes them.
  std::span<const InputSlot> inputs() const { return inputs_; }

  // `lanes` holds whole quads. Of those lanes, `helpers` run only for the derivatives of the others.
  void run(LaneMask lanes, LaneMask helpers);

  // The results of the last run. An output is an index into Program::outputs, and the lowering must have asked for it.
  LaneMask discarded() const { return state_.discarded; }
  bool hasOutput(std::uint32_t index) const;
  LaneValues output(std::uint32_t index, std::uint32_t slot) const;                  // Rubbish in discarded lanes.
  void readColours(std::uint32_t index, std::array<Colour, kLanes>& colours) const;  // Zeros in discarded lanes.

  // After an observer has thrown out of `run`: the innermost loop around the observed op that had taken most of the
  // run, or else the outermost. Invalid outside loops.
  Span longestOpenLoop() const;

 private:
  void execute(LaneMask lanes);
  void reportCounts();
  void textureWith(const Site& site, ir::Word handle, bool intoScratch);
  ir::Word* scratchSlot(std::size_t index) { return scratch_.get() + index * kLanes; }

  void texture(const Site& site) override;
  void observe(const Site& site) override;
  void check(const Site& site) override;

  const BoundProgram& program_;
  const LoweredProgram& lowered_;
  const Bindings& bindings_;
  const RunOptions& options_;
  Observer* observer_;
  hwy::AlignedFreeUniquePtr<ir::Word[]> words_;
  std::byte* memory_;
  hwy::AlignedFreeUniquePtr<ir::Word[]> scratch_;
  hwy::AlignedFreeUniquePtr<ir::Word[]> counterSlots_;
  LaneState state_;
  std::vector<InputSlot> inputs_;
  std::vector<LaneValues> observed_;
  const Site* lastObserved_ = nullptr;
};

}  // namespace fragstep
