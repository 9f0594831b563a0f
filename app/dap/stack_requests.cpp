#include <fmt/format.h>

#include <array>

#include "app/dap/adapter.h"

namespace fragstep::dap {
namespace {

// At the end, the last statement would look as if it were still to run.
Location shownLocation(const DebugSession& session, int lane, const StackFrame& frame) {
  const Trace& trace = session.trace();
  const Span function = trace.functions[frame.function].span;
  const bool hasReturned = session.atEnd() && trace.lanes[lane].finished && !trace.lanes[lane].discarded;
  if (!hasReturned || !function.valid() || !trace.sources.text(function).ends_with('}')) return frame.location;
  return trace.sources.locate({function.file, function.end - 1, function.end});
}

}  // namespace

int Adapter::laneOfThread(const JsonNode& arguments) {
  const DebugSession& run = session();
  const int thread = numberOf(arguments.at("threadId"));
  if (thread < 1 || thread > kQuadLanes || !run.trace().lanes[thread - 1].recorded) {
    throw UsageError(fmt::format("there is no thread {}", thread));
  }
  return thread - 1;
}

// A frame's id is its thread's, plus the number of lanes for each call inside it.
Adapter::FrameId Adapter::frameOf(const JsonNode& id) {
  const int number = numberOf(id);
  const FrameId found{(number - 1) % kQuadLanes, (number - 1) / kQuadLanes};
  if (number == 0 || callAt(session().replay(), found.lane, found.frame) == nullptr) {
    throw UsageError(fmt::format("there is no frame {}", number));
  }
  return found;
}

void Adapter::announceThreads(std::string_view reason) {
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if (!session().trace().lanes[lane].recorded) continue;
    connection_.notify("thread", {{"reason", std::string(reason)}, {"threadId", threadOf(lane)}});
  }
}

void Adapter::threads(Request& request) {
  Json all = Json::array();
  const auto lanes = debugger_ ? session().lanes() : std::array<LaneStatus, kQuadLanes>();
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    const LaneStatus& status = lanes[lane];
    if (!status.recorded) continue;
    all.push_back(
        {{"id", threadOf(lane)},
         {"name", fmt::format("Pixel {},{}{}", status.pixel.x, status.pixel.y, status.helper ? " (helper)" : "")}});
  }
  request.reply({{"threads", std::move(all)}});
}

void Adapter::stackTrace(Request& request) {
  const JsonNode& arguments = request.arguments();
  const int lane = laneOfThread(arguments);
  const std::vector<StackFrame> stack = session().stackOf(lane);
  const int first = numberIn(arguments, "startFrame").value_or(0);
  const int levels = numberIn(arguments, "levels").value_or(0);
  Json frames = Json::array();
  for (int index = first; index < std::ssize(stack) && (levels == 0 || index - first < levels); ++index) {
    Json frame{{"id", threadOf(lane) + index * kQuadLanes}, {"name", stack[index].name}, {"line", 0}, {"column", 0}};
    frame.update(sources_.place(session().trace().sources, shownLocation(session(), lane, stack[index])));
    frames.push_back(std::move(frame));
  }
  request.reply({{"stackFrames", std::move(frames)}, {"totalFrames", stack.size()}});
}

void Adapter::source(Request& request) {
  const JsonNode& arguments = request.arguments();
  const std::vector<const SourceFile*> files =
      sources_.filesOf(sources_.keyOf(arguments.find("source").value_or(arguments)));
  if (files.empty()) throw UsageError("this source is not part of the shader");
  request.reply({{"content", files.front()->text}, {"mimeType", "text/x-glsl"}});
}

void Adapter::loadedSources(Request& request) {
  Json all = Json::array();
  if (debugger_) {
    for (const SourceFile& file : debugger_->files()) all.push_back(sources_.source(file.name));
  }
  request.reply({{"sources", std::move(all)}});
}

}  // namespace fragstep::dap
