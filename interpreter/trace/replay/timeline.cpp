#include "interpreter/trace/replay/timeline.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

std::vector<std::uint32_t> loopChain(const Trace& trace, std::uint32_t innermost) {
  std::vector<std::uint32_t> chain;
  for (std::uint32_t loop = innermost; loop != ir::kNone; loop = trace.loops[loop].parent) chain.push_back(loop);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace

std::vector<TimelineBar> timelineBars(const LaneIndex& index, Position from, Position to, Position resolution) {
  const std::span<const TracedCall> calls = index.calls();
  std::vector<TimelineBar> bars;
  bool lastIsShort = false;
  for (auto call = calls.begin(); call != calls.end() && call->entered <= to;) {
    const bool isVisible = call->exited >= from;
    const bool isShort = call->exited - call->entered < resolution;
    if (isVisible) {
      if (isShort && lastIsShort && bars.back().depth == call->depth && call->entered - bars.back().end < resolution) {
        bars.back().end = call->exited;
        ++bars.back().calls;
      } else {
        bars.push_back({call->function, call->entered, call->exited, call->depth});
      }
      lastIsShort = isShort;
    }
    const Position exited = call->exited;
    ++call;
    if ((isShort || !isVisible) && call != calls.end() && call->entered < exited) {
      call = std::ranges::upper_bound(call, calls.end(), exited, {}, &TracedCall::entered);
    }
  }
  return bars;
}

std::vector<LoopRun> loopsAround(const Trace& trace, const LaneIndex& index, const TracedCall& call, Position step) {
  std::vector<LoopRun> open;
  std::vector<LoopRun> found;
  const auto closeTo = [&](std::size_t count) {
    for (; open.size() > count; open.pop_back()) {
      LoopRun& run = open.back();
      if (run.iterations.front() <= step && step <= run.end) found.insert(found.begin(), std::move(run));
    }
  };

  const TraceSite* previous = nullptr;
  std::vector<std::uint32_t> chain;
  index.forEachOwnEvent(trace, call.entered, [&](const TraceEvent& event) {
    if (event.kind() != EventKind::Line) return true;
    if (previous == nullptr || previous->loop != event.site->loop) chain = loopChain(trace, event.site->loop);
    std::size_t shared = 0;
    while (shared < open.size() && shared < chain.size() && open[shared].loop == chain[shared]) ++shared;
    closeTo(shared);
    // Code only runs backwards where a loop goes round.
    if (shared > 0 && event.site->pc <= previous->pc) open.back().iterations.push_back(event.after);
    for (const std::uint32_t loop : std::span(chain).subspan(shared)) {
      open.push_back({loop, trace.sources.locate(trace.loops[loop].span), {event.after}});
    }
    for (LoopRun& run : open) run.end = event.after;
    previous = event.site;
    return event.after <= step || shared > 0;
  });
  closeTo(0);
  return found;
}

}  // namespace fragstep
