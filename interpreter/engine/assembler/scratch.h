#pragma once

#include <cstdint>

#include "interpreter/engine/kernels/slot_op.h"

namespace fragstep::assembler {

inline constexpr std::uint32_t kMostOpsOfRun = 128;
inline constexpr std::uint32_t kMostBackups = 24;
inline constexpr std::uint32_t kWidestVectorBytes = 64;
// A turn of a run's loop works on this many vectors, so that one's instructions fill the other's latencies.
inline constexpr std::uint32_t kVectorsOfTurn = 2;
// An op leaves at most two values alive: its result, and what its slot held before.
inline constexpr std::uint32_t kMostSpills = 2 * kVectorsOfTurn * kMostOpsOfRun;

// The offsets of what machine code keeps past the end of a program's own memory.
struct Scratch {
  explicit constexpr Scratch(std::uint32_t start) : savedRegisters(start) {}

  std::uint32_t savedRegisters;  // Those that Windows wants back.
  std::uint32_t alarm = savedRegisters + kSlotBytes / 2;
  std::uint32_t scalars = savedRegisters + kSlotBytes;  // A word for each op of a run.
  std::uint32_t backups = scalars + kMostOpsOfRun * 4;  // Slots.
  std::uint32_t spills = backups + kMostBackups * kSlotBytes;
  std::uint32_t end = spills + kMostSpills * kWidestVectorBytes;
};

}  // namespace fragstep::assembler
