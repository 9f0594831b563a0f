#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// The cost model. Its unit is one scalar addition.
int costOf(const bytecode::Program& program, const bytecode::Instruction& instruction);

// Splits a program into regions whose ops all run in the same lanes, so that counting one op of each gives every
// line's hits and cost.
struct CostPlan {
  struct Share {
    std::uint32_t hits = 0;
    std::uint64_t cost = 0;
  };
  struct Region {
    std::uint32_t counted = ir::kNone;
    std::uint64_t cost = 0;
    std::map<std::uint32_t, Share> lines;  // By index in `lines`.
    bool decidesBranch = false;
  };
  struct Branch {
    Span condition;
    std::uint32_t line = 0;
    std::uint32_t tested = 0;  // This and `taken` are indices of regions.
    std::uint32_t taken = 0;
  };

  explicit CostPlan(const bytecode::Program& program);

  std::vector<Location> lines;
  std::vector<Region> regions;
  std::vector<Branch> branches;
  std::vector<std::uint32_t> regionCountedAt;  // By pc; kNone for an op that counts for no region.
};

}  // namespace fragstep
