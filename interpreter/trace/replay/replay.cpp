#include "interpreter/trace/replay/replay.h"

#include <algorithm>
#include <utility>

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {

// Checkpoints of N bytes lie N events apart. Checkpoints thus add at most a byte to each event, and replaying from
// a checkpoint costs about as much as restoring the checkpoint.
struct Replay::Checkpoints {
  SlotLayout layout;
  std::vector<Position> positions;
  std::vector<QuadState> states;
};

Replay::Replay(std::shared_ptr<const Trace> trace, const std::stop_token& stop)
    : trace_(std::move(trace)), reader_(trace_->events.read()) {
  constexpr Position kCheckEvery = 256;
  auto checkpoints = std::make_shared<Checkpoints>(Checkpoints{SlotLayout(*trace_), {0}});
  state_ = QuadState(*trace_, checkpoints->layout);
  checkpoints->states.push_back(state_);

  QuadState state = state_;
  TraceEvent event;
  for (EventLog::Reader reader = reader_; reader.next(event);) {
    state.apply(*trace_, checkpoints->layout, event);
    if (event.after % kCheckEvery != 0) continue;
    throwIfCancelled(stop);
    if (event.after - checkpoints->positions.back() < state.bytes()) continue;
    checkpoints->positions.push_back(event.after);
    checkpoints->states.push_back(state);
  }
  checkpoints->states.shrink_to_fit();
  checkpoints_ = std::move(checkpoints);
}

void Replay::seek(Position position) {
  const std::vector<Position>& positions = checkpoints_->positions;
  const auto nearest = std::ranges::upper_bound(positions, position) - 1;
  if (position < reader_.position() || *nearest > reader_.position()) {
    state_ = checkpoints_->states[static_cast<std::size_t>(nearest - positions.begin())];
    reader_ = trace_->events.read(*nearest);
  }
  for (TraceEvent event; reader_.position() < position && reader_.next(event);) {
    state_.apply(*trace_, checkpoints_->layout, event);
  }
}

std::span<const ir::Word> Replay::words(int index, ir::VariableId variable) const {
  const std::uint32_t offset = checkpoints_->layout.offsets[variable];
  if (offset == ir::kNone) return {};
  return std::span(lane(index).words).subspan(offset, trace_->variables[variable].type.slots());
}

std::span<const std::uint8_t> Replay::unset(int index, ir::VariableId variable) const {
  const std::uint32_t offset = checkpoints_->layout.offsets[variable];
  if (offset == ir::kNone) return {};
  return std::span(lane(index).unset).subspan(offset, trace_->variables[variable].type.slots());
}

std::size_t Replay::checkpointBytes() const {
  std::size_t total = checkpoints_->positions.capacity() * sizeof(Position);
  for (const QuadState& state : checkpoints_->states) total += state.bytes();
  return total;
}

}  // namespace fragstep
