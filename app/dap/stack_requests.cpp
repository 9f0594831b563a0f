#include "app/dap/stack_requests.h"

#include <array>

namespace fragstep::dap {
namespace {

// At the end, the last statement would look as if it were still to run.
Location shownLocation(const DebugSession& session, int lane, const StackFrame& frame) {
  const Trace& trace = session.trace();
  const Span function = trace.functions[frame.function].span;
  const bool hasReturned = session.cursor().atEnd() && trace.lanes[lane].finished && !trace.lanes[lane].discarded;
  if (!hasReturned || !function.valid() || !trace.sources.text(function).ends_with('}')) return frame.location;
  return trace.sources.locate({function.file, function.end - 1, function.end});
}

}  // namespace

void StackRequests::threads(Request& request) {
  Json all = Json::array();
  const auto lanes =
      debuggee_.debugger() != nullptr ? debuggee_.session().inspector().lanes() : std::array<LaneStatus, kQuadLanes>();
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    const LaneStatus& status = lanes[lane];
    if (!status.recorded) continue;
    all.push_back({{"id", Debuggee::threadOf(lane)},
                   {"name", Debuggee::titleOf(status.invocation) + (status.helper ? " (helper)" : "")}});
  }
  request.reply({{"threads", std::move(all)}});
}

void StackRequests::stackTrace(Request& request) {
  const JsonNode& arguments = request.arguments();
  const int lane = debuggee_.laneOfThread(arguments);
  const std::vector<StackFrame> stack = debuggee_.session().inspector().stack(lane);
  const int first = numberIn(arguments, "startFrame").value_or(0);
  const int levels = numberIn(arguments, "levels").value_or(0);
  Json frames = Json::array();
  for (int index = first; index < std::ssize(stack) && (levels == 0 || index - first < levels); ++index) {
    Json frame{{"id", Debuggee::idOf({lane, index})}, {"name", stack[index].name}, {"line", 0}, {"column", 0}};
    frame.update(client_.sources().place(debuggee_.session().trace().sources,
                                         shownLocation(debuggee_.session(), lane, stack[index])));
    frames.push_back(std::move(frame));
  }
  request.reply({{"stackFrames", std::move(frames)}, {"totalFrames", stack.size()}});
}

void StackRequests::source(Request& request) {
  const JsonNode& arguments = request.arguments();
  const std::vector<const SourceFile*> files =
      client_.sources().filesOf(client_.sources().keyOf(arguments.find("source").value_or(arguments)));
  if (files.empty()) throw UsageError("this source is not part of the shader");
  request.reply({{"content", files.front()->text}, {"mimeType", "text/x-glsl"}});
}

void StackRequests::loadedSources(Request& request) {
  Json all = Json::array();
  if (debuggee_.debugger() != nullptr) {
    for (const SourceFile& file : debuggee_.debugger()->program().files())
      all.push_back(client_.sources().source(file.name));
  }
  request.reply({{"sources", std::move(all)}});
}

}  // namespace fragstep::dap
