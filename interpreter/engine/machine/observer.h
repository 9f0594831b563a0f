#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// One stack entry or slot across the lanes. Masked-off lanes hold rubbish.
struct LaneValues {
  const ir::Word* words = nullptr;
  bool uniform = false;  // One word stands for all lanes.

  ir::Word operator[](int lane) const { return words[uniform ? 0 : lane]; }
};

// A bytecode op that has just run in some lanes. An If, a Call or a jump is observed just before it runs.
struct Observation {
  std::uint32_t pc = 0;  // The op's index in the program's code.
  LaneMask lanes;
  std::span<const LaneValues> popped;  // The deepest first.
  std::span<const LaneValues> pushed;  // For TraceVar, the components that are shown.
};

struct Fault {
  FaultKind kind = FaultKind::Domain;
  std::uint32_t pc = 0;  // The op at fault; for an unset value, the Load that first read the value.
  LaneMask lanes;
  std::string_view problem;  // Static text.
  std::string_view cure;
  std::span<const LaneValues> operands;  // What that op popped; empty for an unset value.
  bool isMild = false;                   // This case seldom does harm, so it is only a note.
};

// Tracing and every analysis watch a run through this interface. Each observer is used by a single thread, and may
// throw to end the run.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void observe(const Observation& /*observation*/) {}
  virtual void fault(const Fault& /*fault*/) {}
  // The op of each tally has run `runs` more times in `lanes`. Runs that vary are zero in the other lanes.
  virtual void count(std::span<const std::uint32_t> /*tallies*/, LaneMask /*lanes*/, LaneValues /*runs*/) {}
};

}  // namespace fragstep
