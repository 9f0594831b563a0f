#include "interpreter/debugger/session/line_values.h"

#include <algorithm>
#include <span>

#include "interpreter/trace/replay/history.h"

namespace fragstep {
namespace {

// The innermost call that was running at a step; null if there is none.
const TracedCall* callRunningAt(const LaneIndex& index, Position step) {
  const std::span<const TracedCall> calls = index.calls();
  const auto later = std::ranges::upper_bound(calls, step, {}, &TracedCall::entered);
  if (later == calls.begin()) return nullptr;
  for (auto call = static_cast<std::uint32_t>(later - calls.begin() - 1); call != ir::kNone;
       call = calls[call].caller) {
    if (calls[call].exited >= step) return &calls[call];
  }
  return nullptr;
}

// Whether the call has run a line above `line` since the step at `hit`, which means that a loop has gone round.
bool hasGoneRound(const TraceCursor& cursor, const TracedCall& call, Location line, Position hit) {
  const Location first = cursor.trace().events.before(cursor.nextStepAfter(call.entered)).site->location;
  for (int above = first.file == line.file ? first.line : 1; above < line.line; ++above) {
    const std::span<const Position> hits = cursor.index().hits(line.file, above);
    const std::size_t next = countReached(hits, hit);
    if (next < hits.size() && hits[next] <= cursor.position() && callRunningAt(cursor.index(), hits[next]) == &call)
      return true;
  }
  return false;
}

}  // namespace

LineValues valuesOfLine(const TraceCursor& cursor, FileId file, int line) {
  const Position now = cursor.position();
  const EventLog& events = cursor.trace().events;
  const std::span<const Position> hits = cursor.index().hits(file, line);
  const std::size_t begun = now == 0 ? 0 : countReached(hits, now - 1);
  if (begun == 0) return {};
  const Position last = hits[begun - 1];
  const TracedCall* call = callRunningAt(cursor.index(), last);
  const std::vector<CallState>& running = cursor.replay().lane(cursor.lane()).calls;
  const bool isRunning =
      call != nullptr && std::ranges::find(running, call->entered, &CallState::entered) != running.end();
  const bool earlier = !isRunning || hasGoneRound(cursor, *call, {file, line, 1}, last);

  const bool isAboutToRun = begun < hits.size() && hits[begun] == now;
  const bool continuesLine = isAboutToRun && !earlier && events.before(now).site->pc > events.before(last).site->pc;
  if (isAboutToRun && !continuesLine) return {};

  // A line can hold several statements. Those that ran only in an earlier call or turn are left out.
  std::size_t first = begun - 1;
  while (first > 0 && call != nullptr && hits[first - 1] > call->entered &&
         events.before(hits[first - 1]).site->pc < events.before(hits[first]).site->pc &&
         (earlier || !hasGoneRound(cursor, *call, {file, line, 1}, hits[first - 1]))) {
    --first;
  }
  return {valuesWritten(cursor.trace(), cursor.index(), hits.subspan(first, begun - first), now), earlier};
}

}  // namespace fragstep
