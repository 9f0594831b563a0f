#include "interpreter/debugger/session/stepper.h"

#include <algorithm>
#include <span>
#include <utility>

namespace fragstep {

void Stepper::setBreakpoints(const std::vector<Breakpoint>& breakpoints) {
  if (breakpoints == breakpoints_) return;
  breakpoints_ = breakpoints;
  finder_.reset();
}

BreakpointFinder& Stepper::finder() {
  if (!finder_ || finder_->lane() != cursor_.lane()) {
    finder_.emplace(breakpoints_, cursor_, evaluator_);
  }
  return *finder_;
}

void Stepper::travelTo(Position target) {
  target = std::max(target, cursor_.start());
  if (std::optional<BreakpointHit> hit = finder().find(cursor_.position(), target)) {
    cursor_.seek(hit->position, {StopReason::Breakpoint, hit->id, std::move(hit->problem)});
  } else {
    cursor_.seek(target, {target == cursor_.start() ? StopReason::Start : StopReason::Step});
  }
}

// In the caller, once out arguments have been copied back. There is nothing to stop for in a host's wrapper, or
// in the calls that a discard ends.
Position Stepper::afterReturn(const CallState& call) const {
  const Trace& trace = cursor_.trace();
  const TracedCall& traced = cursor_.index().callEnteredAt(call.entered);
  const bool wasCutShort = hasProgram_ && trace.events.before(traced.exited).site->pc == ir::kNone;
  if (traced.depth == 0 || wasCutShort) return cursor_.nextStepAfter(traced.exited);

  auto copies = std::ranges::count_if(trace.functions[traced.function].parameters, [&](ir::VariableId id) {
    return trace.variables[id].direction != ir::Direction::In;
  });
  Position after = traced.exited;
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(after);
       copies-- > 0 && reader.next(event, cursor_.lane()) && event.kind() == EventKind::Write;) {
    after = event.after;
  }
  return after;
}

Position Stepper::stepOutTarget(int frame, Heading heading) const {
  const CallState* call = cursor_.call(frame);
  if (heading == Heading::Forwards) {
    const bool isInCall = call != nullptr && !cursor_.replay().lane(cursor_.lane()).exited;
    return isInCall ? afterReturn(*call) : cursor_.nextStepAfter(cursor_.position());
  }
  // A caller may have no statement of its own yet, as where it was inlined.
  while (const CallState* caller = cursor_.call(++frame)) {
    if (caller->line != nullptr) return caller->lineReached;
  }
  const std::span<const Position> steps = cursor_.index().steps();
  const std::size_t before = call == nullptr ? 0 : countReached(steps, call->entered);
  return before == 0 ? cursor_.start() : steps[before - 1];
}

Position Stepper::stepOverTarget(Heading heading) const {
  const CallState* call = cursor_.call(0);
  const Position now = cursor_.position();
  if (heading == Heading::Backwards) {
    const Position line = call == nullptr ? 0 : now == call->lineReached ? call->lineBefore : call->lineReached;
    return line != 0 ? line : stepOutTarget(0, heading);
  }
  Position next = 0;
  if (call != nullptr && !cursor_.replay().lane(cursor_.lane()).exited) {
    cursor_.index().forEachOwnEvent(cursor_.trace(), now, [&](const TraceEvent& event) {
      if (event.kind() == EventKind::Line) next = event.after;
      return next == 0;
    });
  }
  return next != 0 ? next : stepOutTarget(0, heading);
}

void Stepper::stepInto(Heading heading) {
  const Position now = cursor_.position();
  if (heading == Heading::Forwards) return travelTo(cursor_.nextStepAfter(now));
  const std::span<const Position> steps = cursor_.index().steps();
  const std::size_t before = now == 0 ? 0 : countReached(steps, now - 1);
  travelTo(before == 0 ? cursor_.start() : steps[before - 1]);
}

void Stepper::stepOver(Heading heading) { travelTo(stepOverTarget(heading)); }
void Stepper::stepOut(Heading heading) { travelTo(stepOutTarget(cursor_.frame(), heading)); }

void Stepper::resume(Heading heading) {
  travelTo(heading == Heading::Forwards ? cursor_.trace().events.size() : cursor_.start());
}

std::vector<OutputLine> Stepper::output(Position from, Position to) {
  std::vector<OutputLine> lines;
  const std::span<const Position> messages = cursor_.index().messages();
  for (const Position after : messages.subspan(countReached(messages, from))) {
    if (after > to || lines.size() == kMostOutputLines) break;
    const TraceEvent event = cursor_.trace().events.before(after);
    lines.push_back({event.kind() == EventKind::Print ? OutputLine::Kind::Print : OutputLine::Kind::Assertion, after,
                     event.site->location, formatMessage(event, cursor_.lane())});
  }
  finder().log(from, to, kMostOutputLines, lines);
  std::ranges::sort(lines, {}, &OutputLine::position);
  lines.resize(std::min(lines.size(), kMostOutputLines));
  return lines;
}

}  // namespace fragstep
