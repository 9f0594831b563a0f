#include "interpreter/analysis/scan/fault_collector.h"

#include <algorithm>
#include <utility>

namespace fragstep {

void mergeFaultsOfOneCause(FaultTallies& tallies, const FaultJudge& judge) {
  std::map<std::pair<FaultJudge::Cause, bool>, FaultTallies::iterator> kept;
  for (auto next = tallies.begin(); next != tallies.end();) {
    auto added = next++;
    const std::optional<FaultJudge::Cause> cause = judge.causeOf(added->second.witness.pc, added->first.check);
    if (!cause) continue;
    const auto [entry, isNew] = kept.try_emplace({*cause, added->first.hidden}, added);
    if (isNew) continue;
    if (added->second.witness.severity > entry->second->second.witness.severity) std::swap(added, entry->second);
    FaultTally& total = entry->second->second;
    total.pixels.add(added->second.pixels);
    total.invocations = std::max({total.invocations, added->second.invocations, total.pixels.finish().count()});
    total.pcs.merge(added->second.pcs);
    tallies.erase(added);
  }
}

void FaultCollector::beginTile(const Tile& tile) {
  tile_ = tile;
  if (watchers_) watchers_->beginTile(tile);
  showing_ = search_.shown.showingIn(tile);
}

void FaultCollector::fault(const Fault& fault) {
  record(fault, fault.lanes & showing_, false);
  record(fault, (fault.lanes & tile_.inPicture).without(showing_), true);
}

void FaultCollector::record(Fault fault, LaneMask lanes, bool hidden) {
  FaultTally* tally = lanes.any() ? tallyOf(fault, hidden) : nullptr;
  if (tally == nullptr) return;
  fault.lanes = lanes;
  if (!tally->inTile.any()) touched_.push_back(tally);
  tally->inTile = tally->inTile | lanes;
  const std::size_t draw = search_.subject.run.pass;
  const Invocation earliest = earliestIn(tile_, draw);
  if (!tally->witness.yieldsTo(info(fault.kind).severity, earliest)) return;

  const FaultJudge::Verdict verdict = search_.judge.judge(fault);
  if (!tally->witness.yieldsTo(verdict.severity, earliest)) return;
  int first = -1;
  verdict.lanes.forEach([&](int lane) {
    if (first < 0 || comesBefore(tile_.invocationOf(draw, lane), tile_.invocationOf(draw, first))) first = lane;
  });
  if (!tally->witness.yieldsTo(verdict.severity, tile_.invocationOf(draw, first))) return;
  tally->witness = {verdict.severity, tile_.invocationOf(draw, first), fault.pc, fault.problem, fault.cure, {}};
  for (const LaneValues values : fault.operands) tally->witness.operands.push_back(values[first]);
}

void FaultCollector::endTile(LaneMask /*discarded*/) {
  if (touched_.empty()) return;
  // A pixel may have several fragments, so only a set can count a mesh's pixels.
  const bool keepsSets = tile_.quads != nullptr ||
                         (tile_.vertices == nullptr && (search_.setBytes += touched_.size() * sizeof(PixelSet::Part)) <=
                                                           search_.request.pixelSetBytes);
  for (FaultTally* tally : touched_) {
    const LaneMask lanes = std::exchange(tally->inTile, {});
    tally->invocations += static_cast<std::size_t>(lanes.count());
    if (keepsSets) tally->pixels.add(tile_, lanes);
  }
  touched_.clear();
}

void FaultCollector::addTo(FaultTallies& totals) {
  for (auto& [key, tally] : tallies_) {
    FaultTally& total = totals[key];
    if (total.witness.yieldsTo(tally.witness.severity, tally.witness.invocation))
      total.witness = std::move(tally.witness);
    total.invocations += tally.invocations;
    total.pixels.add(tally.pixels);
    total.pcs.merge(tally.pcs);
  }
  tallies_.clear();
}

FaultTally* FaultCollector::tallyOf(const Fault& fault, bool hidden) {
  const std::size_t op = fault.pc * kChecks.size() + static_cast<std::size_t>(fault.kind);
  const auto [entry, isNew] = byOp_.try_emplace(2 * op + (hidden ? 1 : 0));
  if (isNew && !search_.request.muted.contains(fault.kind)) {
    const Span span = search_.judge.spanOf(fault.pc);
    entry->second = &tallies_[{span.file, span.begin, span.end, fault.kind, hidden}];
    entry->second->pcs.insert(fault.pc);
  } else if (isNew && info(fault.kind).severity != Severity::Note) {
    mutedOps_.push_back(fault.pc);
  }
  return entry->second;
}

}  // namespace fragstep
