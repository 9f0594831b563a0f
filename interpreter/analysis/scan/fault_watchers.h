#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "interpreter/analysis/scan/alpha_watcher.h"
#include "interpreter/analysis/scan/lossy_sums.h"
#include "interpreter/analysis/scan/position_watcher.h"
#include "interpreter/analysis/scan/seam_watcher.h"

namespace fragstep {

// Finds the faults that the engine's checks cannot, because they concern a host, an output or other quads. Each
// observer needs its own copy.
class FaultWatchers {
 public:
  // `harmfulSums` are sorted; see findHarmfulSums.
  FaultWatchers(const AnalysedRun& subject, std::vector<std::uint32_t> harmfulSums)
      : subject_(subject),
        harmfulSums_(std::move(harmfulSums)),
        positions_(subject.program()),
        alpha_(subject),
        seams_(subject) {}

  bool needs(std::uint32_t pc) const {
    return positions_.needs(pc) || alpha_.needs(pc) || seams_.needs(pc) || std::ranges::binary_search(harmfulSums_, pc);
  }
  void beginTile(const Tile& tile) { seams_.beginTile(tile); }
  // Give it every op that it needs. It tells `observer` of the faults, also of those in helper lanes.
  void see(const Observation& seen, Observer& observer) {
    positions_.see(seen, observer);
    alpha_.see(seen, observer);
    seams_.see(seen, observer);
    if (std::ranges::binary_search(harmfulSums_, seen.pc)) reportLossyQuads(subject_, seen, observer);
  }

 private:
  const AnalysedRun& subject_;
  std::vector<std::uint32_t> harmfulSums_;
  PositionWatcher positions_;
  AlphaWatcher alpha_;
  SeamWatcher seams_;
};

}  // namespace fragstep
