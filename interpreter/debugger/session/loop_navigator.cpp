#include "interpreter/debugger/session/loop_navigator.h"

namespace fragstep {

const std::vector<LoopRun>& LoopNavigator::runs() {
  const CallState* call = cursor_.call(cursor_.frame());
  if (call == nullptr || call->line == nullptr || call->line->loop == ir::kNone) {
    runs_.clear();
    return runs_;
  }
  const std::pair owner(cursor_.lane(), call->entered);
  const bool stillInside = owner == runsOf_ && !runs_.empty() && runs_.back().loop == call->line->loop &&
                           runs_.back().iterations.front() <= call->lineReached &&
                           call->lineReached <= runs_.back().end;
  if (!stillInside) {
    const LaneIndex& index = cursor_.index();
    runs_ = loopsAround(cursor_.trace(), index, index.callEnteredAt(call->entered), call->lineReached);
    runsOf_ = owner;
  }
  return runs_;
}

std::vector<LoopPlace> LoopNavigator::around() {
  std::vector<LoopPlace> places;
  for (const LoopRun& run : runs()) {
    const Location first = cursor_.trace().events.before(run.iterations.front()).site->location;
    const Position reached = cursor_.call(cursor_.frame())->lineReached;
    places.push_back({run.location.line > 0 ? run.location : first, countReached(run.iterations, reached) - 1,
                      run.iterations.size()});
  }
  return places;
}

void LoopNavigator::seekIteration(std::size_t loop, std::size_t iteration) {
  const std::vector<LoopRun>& all = runs();
  if (loop >= all.size() || iteration >= all[loop].iterations.size()) return;
  const LoopRun& run = all[loop];
  const Position begin = run.iterations[iteration];
  const Position last = iteration + 1 < run.iterations.size() ? run.iterations[iteration + 1] - 1 : run.end;
  const TraceSite* statement = cursor_.call(cursor_.frame())->line;
  Position target = begin;
  cursor_.index().forEachOwnEvent(cursor_.trace(), begin - 1, [&](const TraceEvent& event) {
    if (event.after <= last && event.site == statement) target = event.after;
    return event.after < last && event.site != statement;
  });
  cursor_.seek(target);
}

}  // namespace fragstep
