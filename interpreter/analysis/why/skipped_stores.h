#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// An assignment that would have run if a branch had gone the other way.
struct SkippedStore {
  std::uint32_t statement = 0;  // The pc of the assignment's TraceLine.
  std::uint32_t branch = 0;     // The pc of the If.
  std::uint32_t decision = 0;   // The moment of the last run of the If that skipped the assignment.
  std::size_t times = 0;

  auto operator<=>(const SkippedStore&) const = default;
};

// The branches that one invocation took, and the stores that each left out. A moment is a FlowGraph's value id.
class SkipLog {
 public:
  explicit SkipLog(const bytecode::Program& program);

  void enterLoop(std::uint32_t loop) { untested_[loop] = true; }
  void decide(std::uint32_t branch, bool outcome, std::uint32_t moment);
  void clear(ir::VariableId variable, std::uint32_t moment) { clears_[variable].push_back(moment); }

  // What could have replaced the slot's value between `stored`, which is kNone for an unset slot, and `used`.
  std::vector<SkippedStore> between(ir::VariableId variable, std::uint32_t slot, std::uint32_t stored,
                                    std::uint32_t used) const;

 private:
  struct Store {
    std::uint32_t pc = 0;
    std::uint32_t branch = 0;
    bool outcome = false;  // The outcome that skips the store.
  };

  void listStores(std::uint32_t branch);
  const std::vector<std::uint32_t>& globalStoresIn(ir::FunctionId function);
  bool isShownStore(std::uint32_t pc) const;

  const bytecode::Program& program_;
  std::vector<std::uint32_t> targets_;     // By pc: where a false If, an Else or a Break goes on.
  std::vector<std::uint32_t> statements_;  // By pc: the TraceLine before it in its function.
  std::map<ir::FunctionId, std::vector<std::uint32_t>> globalStores_;
  std::map<std::uint32_t, std::array<std::vector<std::uint32_t>, 2>> decisions_;  // By If and outcome.
  std::vector<std::vector<Store>> stores_;                                        // By variable.
  std::vector<std::vector<std::uint32_t>> clears_;                                // By variable.
  std::map<std::uint32_t, std::uint32_t> loopOfTest_;                             // By If.
  std::map<std::uint32_t, bool> untested_;  // By Loop: whether its test has yet to run since it was entered.
};

}  // namespace fragstep
