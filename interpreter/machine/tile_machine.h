#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <stop_token>
#include <vector>

#include "interpreter/kernels/kernel.h"
#include "interpreter/lowering/lowered_program.h"
#include "interpreter/machine/run.h"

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
  bool isDiscarded(int lane) const { return state_.discarded.has(lane); }
  Colour colourOf(int lane) const;

 private:
  void placeLanes(const Tile& tile);
  void execute();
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
  LaneState state_;
  std::array<LaneValues, 4> colour_;
  std::vector<LaneValues> observed_;
};

inline Colour TileMachine::colourOf(int lane) const {
  Colour colour{};
  if (isDiscarded(lane)) return colour;
  for (std::size_t channel = 0; channel < colour.size(); ++channel) {
    // CPUs differ in the sign that they give a NaN. Other bits stay, since buffers pack data in them.
    const ir::Word word = colour_[channel][lane];
    colour[channel] = std::bit_cast<float>(word == 0xFFC00000 ? 0x7FC00000 : word);
  }
  return colour;
}

}  // namespace fragstep
