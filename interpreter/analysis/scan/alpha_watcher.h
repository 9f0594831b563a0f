#pragma once

#include <cstdint>
#include <vector>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/analysis/scan/last_stores.h"

namespace fragstep {

// Finds colours that exceed their alpha under a host that takes them as premultiplied, and blames the last statement
// that gave the colour.
class AlphaWatcher {
 public:
  explicit AlphaWatcher(const AnalysedRun& subject);

  bool needs(std::uint32_t pc) const;
  // Give it every op that it needs. It tells `observer` of a NotPremultiplied fault, whose operands are the colour.
  void see(const Observation& seen, Observer& observer);

 private:
  std::uint32_t outputPc_ = ir::kNone;
  std::vector<std::uint32_t> stores_;  // Sorted.
  LastStores lastStores_{ir::kNone};
};

}  // namespace fragstep
