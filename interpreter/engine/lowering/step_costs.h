#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/lowering/code_outline.h"

namespace fragstep::lowering {

// What each bytecode op costs an invocation, in steps. A step is about one scalar addition. The costs depend on the
// bytecode alone, and so are the same however the program is lowered or observed.
class StepCosts {
 public:
  // The sums below include the callees that `outline` inlines.
  StepCosts(const bytecode::Program& program, const CodeOutline& outline);

  std::uint32_t ofOp(std::uint32_t pc) const { return costs_[pc]; }
  // The cost of ops [begin, end] if each runs once. No lane spends more on one pass through those ops.
  std::uint64_t ofRange(std::uint32_t begin, std::uint32_t end) const { return sums_[end] - sumsBefore_[begin]; }

 private:
  void sumFunction(const bytecode::Program& program, const CodeOutline& outline, std::uint32_t start);

  std::vector<std::uint32_t> costs_;
  std::vector<std::uint64_t> sums_;        // From the start of the op's function, up to and with the op.
  std::vector<std::uint64_t> sumsBefore_;  // Likewise, without the op.
};

}  // namespace fragstep::lowering
