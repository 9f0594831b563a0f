#pragma once

#include <cstdint>
#include <map>

#include "interpreter/analysis/common/step_counter.h"
#include "interpreter/engine/machine/observer.h"

namespace fragstep {

// Knows at which of one lane's steps a fault lies.
class FaultSteps {
 public:
  // Give it every op that StepCounter needs, and each Load that may read an unset value or Store that may be blamed.
  void see(bytecode::Op op, std::uint32_t pc) {
    steps_.see(op, pc);
    if (op == bytecode::Op::Load || op == bytecode::Op::Store) lastReads_[pc] = steps_.current().step;
  }

  // An unset value is at fault only once it is used, which may be statements after it was read.
  std::uint32_t stepOf(const Fault& fault) const {
    const bool liesEarlier = fault.operands.empty() || fault.kind == FaultKind::NotPremultiplied;
    const auto read = liesEarlier ? lastReads_.find(fault.pc) : lastReads_.end();
    return read != lastReads_.end() ? read->second : steps_.current().step;
  }

 private:
  StepCounter steps_;
  std::map<std::uint32_t, std::uint32_t> lastReads_;  // The step, by the op's pc.
};

}  // namespace fragstep
