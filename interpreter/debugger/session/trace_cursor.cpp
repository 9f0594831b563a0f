#include "interpreter/debugger/session/trace_cursor.h"

#include <algorithm>
#include <span>
#include <utility>

namespace fragstep {

TraceCursor::TraceCursor(std::shared_ptr<const Trace> trace, const std::stop_token& stop)
    : replay_(std::move(trace), stop), indexes_(std::make_shared<std::array<SharedIndex, kQuadLanes>>()) {
  useLane(replay_.trace().lane(), stop);
  restart();
}

void TraceCursor::useLane(int lane, const std::stop_token& stop) {
  SharedIndex& shared = (*indexes_)[lane];
  const std::scoped_lock lock(shared.mutex);
  if (!shared.index) shared.index.emplace(trace(), lane, stop);
  index_ = &*shared.index;
  lane_ = lane;
}

void TraceCursor::goTo(const CursorPlace& place) {
  useLane(place.lane, control_.stop);
  seek(place.position, place.stop);
  frame_ = place.frame;
}

Position TraceCursor::nextStepAfter(Position from) const {
  const std::span<const Position> steps = index().steps();
  const std::size_t next = countReached(steps, from);
  return next < steps.size() ? steps[next] : trace().events.size();
}

std::size_t TraceCursor::step() const {
  return std::max<std::size_t>(countReached(index().steps(), position()), 1) - 1;
}

bool TraceCursor::midStatement() const { return !atEnd() && !std::ranges::binary_search(index().steps(), position()); }

void TraceCursor::restart() { seek(start(), {StopReason::Start}); }

void TraceCursor::seek(Position target, Stop stop) {
  replay_.seek(std::max(target, start()));
  frame_ = 0;
  stop_ = std::move(stop);
  if (stop_.reason == StopReason::Step && atEnd()) stop_.reason = StopReason::End;
  ++revision_;
  ++moves_;
}

void TraceCursor::seekNear(Position target) {
  if (target >= trace().events.size()) return seek(target);
  seekStep(std::max<std::size_t>(countReached(index().steps(), target), 1) - 1);
}

void TraceCursor::seekStep(std::size_t number) {
  seek(number < index().steps().size() ? index().steps()[number] : trace().events.size());
}

void TraceCursor::selectFrame(int frame) {
  frame_ = std::clamp(frame, 0, std::max(static_cast<int>(replay_.lane(lane_).calls.size()) - 1, 0));
  ++revision_;
}

void TraceCursor::selectLane(int lane) {
  if (lane == lane_ || lane < 0 || lane >= kQuadLanes || !trace().lanes[lane].recorded) return;
  const bool isHere = atEnd() || trace().events.before(position()).has(lane);
  const int frame = frame_;
  useLane(lane, control_.stop);
  if (!isHere) return seekNear(position());
  seek(position());
  selectFrame(frame);
}

}  // namespace fragstep
