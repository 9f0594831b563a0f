#pragma once

#include <cstdint>

#include "interpreter/analysis/scan/last_stores.h"

namespace fragstep {

// Finds the vertices whose position is not finite, and blames the last store to the position.
class PositionWatcher {
 public:
  explicit PositionWatcher(const bytecode::Program& program);

  bool needs(std::uint32_t pc) const;  // False for every op of a fragment program.
  // Give it every op that it needs. It tells `observer` of a NanOutput fault.
  void see(const Observation& seen, Observer& observer);

 private:
  const bytecode::Program& program_;
  std::uint32_t outputPc_ = ir::kNone;
  ir::VariableId variable_ = ir::kNone;
  LastStores lastStores_{0};
};

}  // namespace fragstep
