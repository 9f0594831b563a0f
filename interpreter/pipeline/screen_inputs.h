#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "interpreter/engine/machine/lane_machine.h"
#include "interpreter/pipeline/tile.h"

// The inputs of a draw that covers its target. Each lane gets its pixel's centre, and the varyings that the program
// Bindings::varyings computes from that centre.
namespace fragstep {

// Where the pixel's centre lies in a fragment program's input table. The varyings come before the centre.
std::uint32_t centreSlotOf(const bytecode::Program& program);

// Writes the centres of a tile's pixels into a machine's inputs, if the machine's program reads them.
class CentreFeeder {
 public:
  CentreFeeder(const bytecode::Program& program, const LaneMachine& machine, int quadSpacing);
  void feed(Pixel corner) const;

 private:
  std::array<ir::Word*, 2> targets_{};                     // For x and y; null for an axis that is not read.
  std::array<std::array<float, kLanes>, 2> fromCorner_{};  // The centres of a tile whose corner is (0, 0).
};

// Runs the program of the varyings on a tile. Each thread needs its own.
class VaryingSource {
 public:
  VaryingSource(const BoundProgram& varyings, const Bindings& bindings, const RunOptions& options, int quadSpacing);

  void run(Pixel corner, LaneMask lanes);
  std::uint32_t slots() const { return static_cast<std::uint32_t>(slots_.size()); }
  LaneValues values(std::uint32_t slot) const { return slots_[slot]; }  // By slot of the shader's input table.

 private:
  LaneMachine machine_;
  CentreFeeder centres_;
  std::vector<LaneValues> slots_;
};

// Fills a machine's inputs for one tile after another.
class ScreenInputs {
 public:
  // `varyings` is the bound form of Bindings::varyings, or null.
  ScreenInputs(const bytecode::Program& program, const LaneMachine& machine, const BoundProgram* varyings,
               const Bindings& bindings, const RunOptions& options, int quadSpacing);
  void feed(Pixel corner, LaneMask lanes);

 private:
  CentreFeeder centres_;
  std::optional<VaryingSource> source_;
  std::vector<InputSlot> varyingSlots_;  // The slots that the machine reads from `source_`.
};

}  // namespace fragstep
