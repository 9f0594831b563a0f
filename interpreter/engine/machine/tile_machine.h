#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <stop_token>
#include <vector>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/engine/machine/run.h"

namespace fragstep {

// A lowered program with this CPU's kernels, shared by the workers of a run.
struct BoundProgram {
  explicit BoundProgram(const Executable& source);

  const Executable& executable;
  std::vector<BoundOp> prologue;
  std::vector<BoundOp> ops;
};

// One worker: its memory and masks, and the loop that drives the kernels.
class TileMachine final : private Effects {
 public:
  TileMachine(const BoundProgram& program, const Bindings& bindings, const RunOptions& options, Observer* observer);

  // `lanes` holds whole quads.
  void run(const Tile& tile, LaneMask lanes);
  LaneMask discarded() const { return state_.discarded; }
  const std::array<Colour, kLanes>& colours() const { return colours_; }

 private:
  void placeLanes(const Tile& tile);
  void execute();
  void reportCounts();
  [[noreturn]] void giveUp() const;
  void textureWith(const Site& site, ir::Word handle, bool intoScratch);
  ir::Word* scratchSlot(std::size_t index) { return scratch_.get() + index * kLanes; }

  void texture(const Site& site) override;
  void observe(const Site& site) override;
  void check(const Site& site) override;
  void output(const Site& site) override;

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
  std::array<Colour, kLanes> colours_{};
  std::array<float, 2 * kLanes> centresFromCorner_{};
  int quadSpacing_ = 0;  // That those are for.
  std::vector<LaneValues> observed_;
};

}  // namespace fragstep
