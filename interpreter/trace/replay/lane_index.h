#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "interpreter/trace/trace.h"

namespace fragstep {

struct TracedCall {
  ir::FunctionId function = 0;
  Position entered = 0;  // Just after the Enter.
  Position exited = 0;   // Just after the Exit.
  std::uint32_t depth = 0;
  std::uint32_t caller = ir::kNone;  // An index in LaneIndex::calls().
};

// Where one lane's steps and calls lie. A step is a line event: its position is just after the
// event, with the statement about to run.
class LaneIndex {
 public:
  LaneIndex(const Trace& trace, int lane, const std::stop_token& stop = {});  // Throws Cancelled.

  int lane() const { return lane_; }
  std::span<const Position> steps() const { return steps_; }
  std::span<const Position> hits(FileId file, int line) const;
  std::span<const TracedCall> calls() const { return calls_; }      // In order of entry.
  std::span<const Position> messages() const { return messages_; }  // Just after each Print and Assert.
  std::uint32_t maxDepth() const { return maxDepth_; }

  const TracedCall& callEnteredAt(Position entered) const;
  // Calls visit(event) for each event after `from` in the call that is running at `from`, leaving out its
  // callees, until that call exits or `visit` returns false.
  template <class Visit>
  void forEachOwnEvent(const Trace& trace, Position from, Visit visit) const {
    TraceEvent event;
    for (EventLog::Reader reader = trace.events.read(from); reader.next(event, lane_);) {
      if (event.kind() == EventKind::Enter) {
        reader.skipTo(callEnteredAt(event.after).exited);
      } else if (event.kind() == EventKind::Exit || !visit(event)) {
        return;
      }
    }
  }

  std::size_t bytes() const;

 private:
  int lane_;
  std::vector<Position> steps_;
  std::map<std::pair<FileId, int>, std::vector<Position>> hits_;
  std::vector<TracedCall> calls_;
  std::vector<Position> messages_;
  std::uint32_t maxDepth_ = 0;
};

// How many of the sorted `positions` have been reached at `position`.
std::size_t countReached(std::span<const Position> positions, Position position);

}  // namespace fragstep
