#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "interpreter/trace/replay/quad_state.h"

namespace fragstep {

// The state of a traced quad at any position. A seek replays from the nearest checkpoint, so its cost
// depends on neither its direction nor the trace's length. Copies share the checkpoints.
class Replay {
 public:
  // Plays the trace through once. Throws Cancelled.
  explicit Replay(std::shared_ptr<const Trace> trace, const std::stop_token& stop = {});

  const Trace& trace() const { return *trace_; }
  const std::shared_ptr<const Trace>& sharedTrace() const { return trace_; }
  Position position() const { return reader_.position(); }
  void seek(Position position);  // Stops at the trace's end.

  const QuadState& state() const { return state_; }
  const ReplayedLane& lane(int index) const { return state_.lanes[static_cast<std::size_t>(index)]; }
  // Both are empty for a variable that the trace never writes.
  std::span<const ir::Word> words(int lane, ir::VariableId variable) const;
  std::span<const std::uint8_t> unset(int lane, ir::VariableId variable) const;

  std::size_t checkpointBytes() const;

 private:
  struct Checkpoints;

  std::shared_ptr<const Trace> trace_;
  std::shared_ptr<const Checkpoints> checkpoints_;
  EventLog::Reader reader_;
  QuadState state_;
};

}  // namespace fragstep
