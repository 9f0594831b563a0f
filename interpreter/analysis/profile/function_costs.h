#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "interpreter/analysis/profile/cost_plan.h"
#include "interpreter/analysis/profile/profile.h"

namespace fragstep {

// Counts each region and call once for each chain of callers, so that a callee's cost goes to the caller that caused
// it.
class CallTallies {
 public:
  CallTallies(const bytecode::Program& program, const CostPlan& plan) : program_(program), plan_(plan) {}

  // For LoweringOptions::counts.
  std::uint32_t tallyOf(std::uint32_t pc, std::span<const ir::FunctionId> callers);
  std::size_t size() const { return tallies_.size(); }
  std::uint32_t regionOf(std::uint32_t tally) const { return tallies_[tally].region; }  // kNone for a call.

  // `runs` is by tally. The costliest function, with its callees, comes first.
  std::vector<FunctionProfile> functions(std::span<const std::uint64_t> runs) const;

 private:
  struct Tally {
    std::uint32_t pc = 0;
    std::uint32_t region = 0;
    const std::vector<ir::FunctionId>* chain = nullptr;
  };

  const bytecode::Program& program_;
  const CostPlan& plan_;
  std::map<std::vector<ir::FunctionId>, std::map<std::uint32_t, std::uint32_t>> chains_;  // Then by pc: the tally.
  std::vector<Tally> tallies_;
};

}  // namespace fragstep
