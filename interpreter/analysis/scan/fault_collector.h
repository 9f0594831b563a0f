#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "interpreter/analysis/common/shown_fragments.h"
#include "interpreter/analysis/scan/fault_judge.h"
#include "interpreter/analysis/scan/fault_watchers.h"
#include "interpreter/analysis/scan/scan.h"

namespace fragstep {

// A fault in one invocation.
struct Witness {
  Severity severity = Severity::Note;
  Invocation invocation;
  std::uint32_t pc = ir::kNone;
  std::string_view problem;
  std::string_view cure;
  std::vector<ir::Word> operands;

  bool yieldsTo(Severity otherSeverity, const Invocation& other) const {
    return pc == ir::kNone || otherSeverity > severity || (otherSeverity == severity && comesBefore(other, invocation));
  }
};

// All faults of one kind at one place.
struct FaultTally {
  Witness witness;
  std::size_t invocations = 0;
  PixelSetBuilder pixels;
  std::set<std::uint32_t> pcs;
  LaneMask inTile;
};

struct FaultKey {
  FileId file = kNoFile;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  FaultKind check = FaultKind::Domain;
  bool hidden = false;  // In fragments that do not show in the picture.

  auto operator<=>(const FaultKey&) const = default;
};
using FaultTallies = std::map<FaultKey, FaultTally>;

// Leaves one tally for each FaultJudge::Cause: that of its worst and first fault, with the ops of all.
void mergeFaultsOfOneCause(FaultTallies& tallies, const FaultJudge& judge);

// What the workers of one scan share.
struct FaultSearch {
  const AnalysedRun& subject;
  const bytecode::Program& program;
  const FaultJudge& judge;
  const ShownFragments& shown;
  const ScanRequest& request;
  std::optional<FaultWatchers> watchers;  // None for the program of the varyings.
  std::atomic<std::size_t> setBytes = 0;
};

// Gathers the faults that one worker meets.
class FaultCollector : public TileObserver {
 public:
  explicit FaultCollector(FaultSearch& search) : search_(search), watchers_(search.watchers) {}

  void beginTile(const Tile& tile) override;
  void observe(const Observation& seen) override { watchers_->see(seen, *this); }
  void fault(const Fault& fault) override;
  void endTile(LaneMask discarded) override;

  void addTo(FaultTallies& totals);
  const std::vector<std::uint32_t>& mutedOps() const { return mutedOps_; }

 private:
  void record(Fault fault, LaneMask lanes, bool hidden);
  FaultTally* tallyOf(const Fault& fault, bool hidden);

  FaultSearch& search_;
  std::optional<FaultWatchers> watchers_;
  Tile tile_;
  LaneMask showing_;
  FaultTallies tallies_;
  std::unordered_map<std::size_t, FaultTally*> byOp_;  // Null where muted.
  std::vector<FaultTally*> touched_;
  std::vector<std::uint32_t> mutedOps_;
};

}  // namespace fragstep
