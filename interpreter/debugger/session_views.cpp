#include <algorithm>
#include <utility>

#include "interpreter/debugger/session.h"

namespace fragstep {

std::vector<StackFrame> DebugSession::stack() const { return stackOf(lane_); }

std::vector<StackFrame> DebugSession::stackOf(int lane) const {
  std::vector<StackFrame> frames;
  Span callSite;
  for (int frame = 0; const CallState* call = callAt(replay_, lane, frame); ++frame) {
    const TraceFunction& function = trace().functions[call->call->id];
    const Span opening{function.span.file, function.span.begin, function.span.begin};
    const Span span = call->line != nullptr ? call->line->span : callSite.valid() ? callSite : opening;
    frames.push_back(
        {call->call->id, function.name, function.declaration, span, trace().sources.locate(span), callSite});
    callSite = call->call->span;
  }
  return frames;
}

std::array<LaneStatus, kQuadLanes> DebugSession::lanes() const {
  const QuadMask active = position() == 0 || atEnd() ? 0 : trace().events.before(position()).lanes;
  std::optional<TraceEvent> branch;
  if (const CallState* call = callAt(replay_, lane_, 0); call != nullptr && call->line != nullptr && !atEnd()) {
    // The last test is the statement's own; earlier ones are those of &&, || and ?: inside it.
    index().forEachOwnEvent(trace(), call->lineReached, [&](const TraceEvent& event) {
      if (event.kind() == EventKind::Branch) branch = event;
      return event.kind() != EventKind::Line && event.kind() != EventKind::Scope;
    });
  }
  std::array<LaneStatus, kQuadLanes> lanes;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    LaneStatus& status = lanes[lane];
    status.pixel = trace().pixelOf(lane);
    status.recorded = trace().lanes[lane].recorded;
    status.helper = trace().size.width > 0 && !status.pixel.within(trace().size);
    status.active = (active & maskOf(lane)) != 0;
    status.discarded = trace().lanes[lane].discarded;
    if (branch && branch->has(lane)) status.branch = (branch->taken & maskOf(lane)) != 0;
    const CallState* call = callAt(replay_, lane, 0);
    if (call != nullptr && call->line != nullptr) status.location = call->line->location;
  }
  return lanes;
}

std::array<Evaluation, kQuadLanes> DebugSession::evaluateInLanes(std::string_view expression) {
  std::array<Evaluation, kQuadLanes> values;
  for (int lane = 0; lane < kQuadLanes; ++lane)
    values[lane] = evaluator_.evaluate(expression, replay_, lane_, frame_, lane);
  return values;
}

std::vector<VariableGroup> DebugSession::variables(int frame, int lane) {
  return groupVariables(replay_, scratch_, lane < 0 ? lane_ : lane, frame < 0 ? frame_ : frame);
}

Evaluation DebugSession::evaluate(std::string_view expression, int frame, int lane) {
  return evaluator_.evaluate(expression, replay_, lane < 0 ? lane_ : lane, frame < 0 ? frame_ : frame);
}

std::optional<Hover> DebugSession::hover(FileId file, std::uint32_t offset) {
  return hoverAt(file, offset, replay_, lane_, run_.get(), evaluator_);
}

std::vector<NamedValue> DebugSession::valuesWritten(FileId file, int line) const {
  return fragstep::valuesWritten(trace(), index(), file, line, position());
}

std::vector<TextureSample> DebugSession::samples() const {
  const CallState* call = selectedCall();
  if (call == nullptr || call->line == nullptr) return {};
  return samplesOfStatement(trace(), index(), call->lineReached);
}

const std::vector<LoopRun>& DebugSession::loopRuns() {
  const CallState* call = selectedCall();
  if (call == nullptr || call->line == nullptr || call->line->loop == ir::kNone) {
    loopRuns_.clear();
    return loopRuns_;
  }
  const std::pair owner(lane_, call->entered);
  const bool stillInside = owner == loopRunsOf_ && !loopRuns_.empty() && loopRuns_.back().loop == call->line->loop &&
                           loopRuns_.back().iterations.front() <= call->lineReached &&
                           call->lineReached <= loopRuns_.back().end;
  if (!stillInside) {
    loopRuns_ = loopsAround(trace(), index(), index().callEnteredAt(call->entered), call->lineReached);
    loopRunsOf_ = owner;
  }
  return loopRuns_;
}

std::vector<LoopPlace> DebugSession::loops() {
  std::vector<LoopPlace> places;
  for (const LoopRun& run : loopRuns()) {
    const Location first = trace().events.before(run.iterations.front()).site->location;
    places.push_back({run.location.line > 0 ? run.location : first,
                      countReached(run.iterations, selectedCall()->lineReached) - 1, run.iterations.size()});
  }
  return places;
}

std::vector<OutputLine> DebugSession::output(Position from, Position to) {
  constexpr std::size_t kMostLines = 10'000;
  std::vector<OutputLine> lines;
  const std::span<const Position> messages = index().messages();
  for (const Position after : messages.subspan(countReached(messages, from))) {
    if (after > to || lines.size() == kMostLines) break;
    const TraceEvent event = trace().events.before(after);
    lines.push_back({event.kind() == EventKind::Print ? OutputLine::Kind::Print : OutputLine::Kind::Assertion, after,
                     event.site->location, formatMessage(event, lane_)});
  }
  finder().log(from, to, kMostLines, lines);
  std::ranges::sort(lines, {}, &OutputLine::position);
  lines.resize(std::min(lines.size(), kMostLines));
  return lines;
}

const std::vector<OpStep>& DebugSession::ops() {
  static const std::vector<OpStep> kNoOps;
  return index().steps().empty() ? kNoOps : opSteps_.of(lane_, step());
}

std::size_t DebugSession::opIndex() {
  if (op_ || ops().empty()) return op_.value_or(0);
  const auto next = std::ranges::lower_bound(ops(), position(), {}, &OpStep::position);
  return std::min(static_cast<std::size_t>(next - ops().begin()), ops().size() - 1);
}

}  // namespace fragstep
