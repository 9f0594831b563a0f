#include "interpreter/trace/replay/lane_index.h"

#include <algorithm>

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {

LaneIndex::LaneIndex(const Trace& trace, int lane, const std::stop_token& stop) : lane_(lane) {
  const std::vector<TraceSite>& sites = trace.events.sites();
  std::vector<std::vector<Position>*> hitsBySite(sites.size());
  std::vector<std::uint32_t> open;
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane);) {
    if (event.kind() == EventKind::Line) {
      throwIfCancelled(stop);
      std::vector<Position>*& hits = hitsBySite[static_cast<std::size_t>(event.site - sites.data())];
      if (hits == nullptr) hits = &hits_[{event.site->location.file, event.site->location.line}];
      hits->push_back(event.after);
      steps_.push_back(event.after);
    } else if (event.kind() == EventKind::Enter) {
      const auto depth = static_cast<std::uint32_t>(open.size());
      maxDepth_ = std::max(maxDepth_, depth);
      calls_.push_back({event.site->id, event.after, event.after, depth, open.empty() ? ir::kNone : open.back()});
      open.push_back(static_cast<std::uint32_t>(calls_.size() - 1));
    } else if (event.kind() == EventKind::Exit) {
      calls_[open.back()].exited = event.after;
      open.pop_back();
    } else if (event.kind() == EventKind::Print || event.kind() == EventKind::Assert) {
      messages_.push_back(event.after);
    }
  }
  steps_.shrink_to_fit();
  calls_.shrink_to_fit();
  for (auto& [line, hits] : hits_) hits.shrink_to_fit();
}

std::span<const Position> LaneIndex::hits(FileId file, int line) const {
  const auto found = hits_.find({file, line});
  return found == hits_.end() ? std::span<const Position>() : found->second;
}

const TracedCall& LaneIndex::callEnteredAt(Position entered) const {
  return *std::ranges::lower_bound(calls_, entered, {}, &TracedCall::entered);
}

std::size_t LaneIndex::bytes() const {
  std::size_t positions = steps_.capacity() + messages_.capacity();
  for (const auto& [line, hits] : hits_) positions += hits.capacity();
  return positions * sizeof(Position) + calls_.capacity() * sizeof(TracedCall);
}

std::size_t countReached(std::span<const Position> positions, Position position) {
  return static_cast<std::size_t>(std::ranges::upper_bound(positions, position) - positions.begin());
}

}  // namespace fragstep
