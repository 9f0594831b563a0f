#include "interpreter/debugger/session/inspector.h"

namespace fragstep {

std::vector<StackFrame> Inspector::stack(int lane) const {
  const Trace& trace = cursor_.trace();
  std::vector<StackFrame> frames;
  Span callSite;
  for (int frame = 0; const CallState* call = callAt(cursor_.replay(), laneOrSelected(lane), frame); ++frame) {
    const TraceFunction& function = trace.functions[call->call->id];
    const Span opening{function.span.file, function.span.begin, function.span.begin};
    const Span span = call->line != nullptr ? call->line->span : callSite.valid() ? callSite : opening;
    frames.push_back({call->call->id, function.name, function.declaration, span, trace.sources.locate(span), callSite});
    callSite = call->call->span;
  }
  return frames;
}

std::array<LaneStatus, kQuadLanes> Inspector::lanes() const {
  const Trace& trace = cursor_.trace();
  const QuadMask active =
      cursor_.position() == 0 || cursor_.atEnd() ? 0 : trace.events.before(cursor_.position()).lanes;
  std::optional<TraceEvent> branch;
  if (const CallState* call = cursor_.call(0); call != nullptr && call->line != nullptr && !cursor_.atEnd()) {
    // The last test is the statement's own; earlier tests are those of &&, || and ?: inside the statement.
    cursor_.index().forEachOwnEvent(trace, call->lineReached, [&](const TraceEvent& event) {
      if (event.kind() == EventKind::Branch) branch = event;
      return event.kind() != EventKind::Line && event.kind() != EventKind::Scope;
    });
  }
  std::array<LaneStatus, kQuadLanes> lanes;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    LaneStatus& status = lanes[lane];
    status.invocation = trace.invocation.inLane(lane);
    status.pixel = status.invocation.pixel;
    status.recorded = trace.lanes[lane].recorded;
    status.helper = trace.lanes[lane].helper;
    status.active = (active & maskOf(lane)) != 0;
    status.discarded = trace.lanes[lane].discarded;
    if (branch && branch->has(lane)) status.branch = (branch->taken & maskOf(lane)) != 0;
    const CallState* call = callAt(cursor_.replay(), lane, 0);
    if (call != nullptr && call->line != nullptr) status.location = call->line->location;
  }
  return lanes;
}

std::vector<VariableGroup> Inspector::variables(int frame, int lane) {
  return groupVariables(cursor_.replay(), scratch_, laneOrSelected(lane), frameOrSelected(frame));
}

Evaluation Inspector::evaluate(std::string_view expression, int frame, int lane) {
  return evaluator_.evaluate(expression, cursor_.replay(), laneOrSelected(lane), frameOrSelected(frame));
}

std::array<Evaluation, kQuadLanes> Inspector::evaluateInLanes(std::string_view expression) {
  std::array<Evaluation, kQuadLanes> values;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    values[lane] = evaluator_.evaluate(expression, cursor_.replay(), cursor_.lane(), cursor_.frame(), lane);
  }
  return values;
}

std::optional<Hover> Inspector::hover(FileId file, std::uint32_t offset) {
  return hoverAt(file, offset, cursor_.replay(), cursor_.lane(), run_, evaluator_);
}

std::vector<TextureSample> Inspector::samples() const {
  const CallState* call = cursor_.call(cursor_.frame());
  if (call == nullptr || call->line == nullptr) return {};
  return samplesOfStatement(cursor_.trace(), cursor_.index(), call->lineReached);
}

}  // namespace fragstep
