#include <algorithm>
#include <utility>

#include "interpreter/debugger/session.h"

namespace fragstep {

DebugSession::DebugSession(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run,
                           const std::stop_token& stop)
    : run_(std::move(run)),
      replay_(trace, stop),
      scratch_(replay_),
      evaluator_(trace, run_),
      opSteps_(std::move(trace), run_),
      lane_(replay_.trace().lane()) {
  indexes_[lane_].emplace(replay_.trace(), lane_, stop);
  restart();
}

const LaneIndex& DebugSession::index() const {
  if (!indexes_[lane_]) indexes_[lane_].emplace(trace(), lane_);
  return *indexes_[lane_];
}

void DebugSession::setBreakpoints(const std::vector<Breakpoint>& breakpoints) {
  if (breakpoints == breakpoints_) return;
  breakpoints_ = breakpoints;
  finder_.reset();
}

BreakpointFinder& DebugSession::finder() {
  if (!finder_) finder_.emplace(breakpoints_, replay_, index(), evaluator_);
  return *finder_;
}

Position DebugSession::start() const { return nextStepAfter(0); }

Position DebugSession::nextStepAfter(Position from) const {
  const std::span<const Position> steps = index().steps();
  const std::size_t next = countReached(steps, from);
  return next < steps.size() ? steps[next] : trace().events.size();
}

std::size_t DebugSession::step() const {
  return std::max<std::size_t>(countReached(index().steps(), position()), 1) - 1;
}

bool DebugSession::atStart() const { return position() == start(); }

bool DebugSession::midStatement() const { return !atEnd() && !std::ranges::binary_search(index().steps(), position()); }

void DebugSession::moveTo(Position target, StopReason reason) {
  replay_.seek(std::max(target, start()));
  frame_ = 0;
  op_.reset();
  reason_ = reason == StopReason::Step && atEnd() ? StopReason::End : reason;
  stoppedBy_ = 0;
  stopProblem_.clear();
  ++revision_;
}

void DebugSession::travelTo(Position target) {
  target = std::max(target, start());
  if (std::optional<BreakpointHit> hit = finder().find(position(), target)) {
    moveTo(hit->position, StopReason::Breakpoint);
    stoppedBy_ = hit->id;
    stopProblem_ = std::move(hit->problem);
  } else {
    moveTo(target, target == start() ? StopReason::Start : StopReason::Step);
  }
}

// In the caller, once out arguments have been copied back. There is nothing to stop for in a host's wrapper, or
// in the calls that a discard ends.
Position DebugSession::afterReturn(const CallState& call) const {
  const TracedCall& traced = index().callEnteredAt(call.entered);
  const bool wasCutShort = run_ != nullptr && trace().events.before(traced.exited).site->pc == ir::kNone;
  if (traced.depth == 0 || wasCutShort) return nextStepAfter(traced.exited);

  auto copies = std::ranges::count_if(trace().functions[traced.function].parameters, [&](ir::VariableId id) {
    return trace().variables[id].direction != ir::Direction::In;
  });
  Position after = traced.exited;
  TraceEvent event;
  for (EventLog::Reader reader = trace().events.read(after);
       copies-- > 0 && reader.next(event, lane_) && event.kind() == EventKind::Write;) {
    after = event.after;
  }
  return after;
}

Position DebugSession::stepOutTarget(int frame, Heading heading) const {
  const CallState* call = callAt(replay_, lane_, frame);
  if (heading == Heading::Forwards) {
    return call == nullptr || replay_.lane(lane_).exited ? nextStepAfter(position()) : afterReturn(*call);
  }
  // A caller may have no statement of its own yet, as where it was inlined.
  while (const CallState* caller = callAt(replay_, lane_, ++frame)) {
    if (caller->line != nullptr) return caller->lineReached;
  }
  const std::size_t before = call == nullptr ? 0 : countReached(index().steps(), call->entered);
  return before == 0 ? start() : index().steps()[before - 1];
}

Position DebugSession::stepOverTarget(Heading heading) const {
  const CallState* call = callAt(replay_, lane_, 0);
  if (heading == Heading::Backwards) {
    const Position line = call == nullptr ? 0 : position() == call->lineReached ? call->lineBefore : call->lineReached;
    return line != 0 ? line : stepOutTarget(0, heading);
  }
  Position next = 0;
  if (call != nullptr && !replay_.lane(lane_).exited) {
    index().forEachOwnEvent(trace(), position(), [&](const TraceEvent& event) {
      if (event.kind() == EventKind::Line) next = event.after;
      return next == 0;
    });
  }
  return next != 0 ? next : stepOutTarget(0, heading);
}

void DebugSession::stepInto(Heading heading) {
  if (heading == Heading::Forwards) return travelTo(nextStepAfter(position()));
  const std::size_t before = position() == 0 ? 0 : countReached(index().steps(), position() - 1);
  travelTo(before == 0 ? start() : index().steps()[before - 1]);
}

void DebugSession::stepOver(Heading heading) { travelTo(stepOverTarget(heading)); }
void DebugSession::stepOut(Heading heading) { travelTo(stepOutTarget(frame_, heading)); }
void DebugSession::resume(Heading heading) { travelTo(heading == Heading::Forwards ? trace().events.size() : start()); }
void DebugSession::restart() { moveTo(start(), StopReason::Start); }
void DebugSession::seek(Position target) { moveTo(target); }

void DebugSession::seekNear(Position target) {
  if (target >= trace().events.size()) return moveTo(target);
  seekStep(std::max<std::size_t>(countReached(index().steps(), target), 1) - 1);
}

void DebugSession::seekStep(std::size_t number) {
  moveTo(number < index().steps().size() ? index().steps()[number] : trace().events.size());
}

bool DebugSession::seekHit(FileId file, int line, std::size_t hit) {
  const std::span<const Position> hits = index().hits(file, line);
  if (hit < hits.size()) moveTo(hits[hit]);
  return hit < hits.size();
}

bool DebugSession::runTo(FileId file, int line) {
  return seekHit(file, line, countReached(index().hits(file, line), position())) || seekHit(file, line, 0);
}

// What happens before the first statement cannot be visited.
bool DebugSession::moveIfFound(std::optional<Position> found) {
  if (!found || std::max(*found, start()) == position()) return false;
  moveTo(*found);
  return true;
}

bool DebugSession::seekChange(const VariablePart& part, Heading heading) {
  return moveIfFound(findChange(trace(), lane_, part, position(), heading));
}

bool DebugSession::seekSample(Heading heading) { return moveIfFound(findSample(trace(), lane_, position(), heading)); }
bool DebugSession::seekNan(Heading heading) { return moveIfFound(findNan(trace(), lane_, position(), heading)); }

CodePlace DebugSession::place() const {
  const CallState* call = callAt(replay_, lane_, 0);
  if (atEnd() || call == nullptr) return {};
  const Position reached = call->line != nullptr ? call->lineReached : nextStepAfter(position());
  const TraceSite& site = *trace().events.before(reached).site;
  if (site.kind != EventKind::Line || !site.span.valid()) return {};
  return {trace().sources.file(site.location.file).name, site.location.line,
          countReached(index().hits(site.location.file, site.location.line), reached) - 1};
}

bool DebugSession::seekPlace(const CodePlace& place) {
  if (place.file.empty()) {
    moveTo(trace().events.size());
    return true;
  }
  for (FileId file = 0; file < trace().sources.size(); ++file) {
    const std::size_t hits = trace().sources.file(file).name == place.file ? hitCount(file, place.line) : 0;
    if (hits > 0) return seekHit(file, place.line, std::min(place.hit, hits - 1));
  }
  return false;
}

void DebugSession::selectFrame(int frame) {
  frame_ = std::clamp(frame, 0, std::max(static_cast<int>(replay_.lane(lane_).calls.size()) - 1, 0));
  ++revision_;
}

void DebugSession::selectLane(int lane) {
  if (lane == lane_ || lane < 0 || lane >= kQuadLanes || !trace().lanes[lane].recorded) return;
  const bool isHere = atEnd() || trace().events.before(position()).has(lane);
  const int frame = frame_;
  lane_ = lane;
  finder_.reset();
  if (!isHere) return seekNear(position());
  moveTo(position());
  selectFrame(frame);
}

void DebugSession::seekIteration(std::size_t loop, std::size_t iteration) {
  const std::vector<LoopRun>& runs = loopRuns();
  if (loop >= runs.size() || iteration >= runs[loop].iterations.size()) return;
  const LoopRun& run = runs[loop];
  const Position begin = run.iterations[iteration];
  const Position last = iteration + 1 < run.iterations.size() ? run.iterations[iteration + 1] - 1 : run.end;
  const TraceSite* statement = selectedCall()->line;
  Position target = begin;
  index().forEachOwnEvent(trace(), begin - 1, [&](const TraceEvent& event) {
    if (event.after <= last && event.site == statement) target = event.after;
    return event.after < last && event.site != statement;
  });
  moveTo(target);
}

void DebugSession::stepOp(Heading heading) {
  if (ops().empty()) return stepInto(heading);
  std::size_t op = opIndex();
  if (heading == Heading::Forwards && ++op == ops().size()) return seekStep(step() + 1);
  if (heading == Heading::Backwards) {
    if (op == 0 && step() == 0) return;
    if (op == 0) seekStep(step() - 1);
    if (ops().empty()) return;
    op = (op == 0 ? ops().size() : op) - 1;
  }
  moveTo(ops()[op].position);
  op_ = op;
}

}  // namespace fragstep
