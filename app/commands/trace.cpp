#include <fmt/format.h>

#include <array>

#include "app/cli/invocation_options.h"
#include "app/cli/remedies.h"
#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/commands/commands.h"
#include "core/support/stopwatch.h"
#include "interpreter/debugger/outside_files.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep {
namespace {

constexpr auto kTraceOptions = std::to_array<Option>({
    {"--pixel", "X,Y", "The pixel to trace; optional for a trace file, or a scene that has one"},
    kFragmentOption,
    kCornerOption,
    kVertexIdOption,
    kInstanceOption,
    {"--format", "json|skia|text", "Our JSON, the JSON of Skia's debugger, or readable text (json)"},
    {"--out", "OUT", "The file to write (standard output)", "-o"},
    {"--max-events", "N", "Stop recording after N events; this also shows the start of an endless loop"},
});

TraceFormat traceFormatOf(const Arguments& arguments) {
  const std::string name = arguments.text("--format", "json");
  if (name == "json") return TraceFormat::Json;
  return name == "skia" ? TraceFormat::Skia : TraceFormat::Text;
}

std::shared_ptr<const Trace> recordInvocation(const Scene& scene, const Arguments& arguments, Report& report) {
  const auto maxEvents = arguments.integer("--max-events", 1, limits::kTraceEvents);
  const InvocationChoice choice = invocationChoiceOf(arguments, scene);
  const Player player = makePlayer(scene, compileAndReport(scene, arguments, report), arguments, report);
  const Invocation invocation = chooseAndReport(player, player.chosen(), choice, arguments, report);
  return traceInvocation(player, invocation, playOptionsOf(arguments, report), maxEvents).trace;
}

ExitStatus runTrace(const Arguments& arguments, Report& report) {
  const std::optional<std::string> path = outputPathOf(arguments, report);
  const TraceFormat format = traceFormatOf(arguments);
  if (!path && report.wantsJson() && format == TraceFormat::Text) {
    throw UsageError("--format text and --json cannot both use standard output");
  }
  std::shared_ptr<const Trace> trace = traceFileOf(arguments);
  const bool isConversion = trace != nullptr;
  if (!isConversion) {
    const Scene scene = sceneToExamine(arguments, report);
    const double seconds = secondsTakenBy([&] { trace = recordInvocation(scene, arguments, report); });
    report.result()["trace_seconds"] = seconds;
    for (const std::string& file : outsideFilesOf(*trace, format, scene, arguments.all("--include"))) {
      report.say(Severity::Warning, *arguments.file,
                 fmt::format("the trace holds {} from '{}', which is outside the shader's folder and the -I folders",
                             hasMeshExtension(file) ? "values" : "text", file));
      report.result()["outside_files"].push_back(file);
    }
  }
  const int lane = isConversion ? tracedLaneOf(arguments, *trace) : trace->lane();
  if (!trace->notice.empty()) report.say(trace->notice.warning(commandLineRemedy), *arguments.file);

  if (!path) report.cedeStandardOutput();
  saveTrace(path.value_or("-"), *trace, format, lane, commandLineRemedy);
  const Invocation traced = trace->invocation.inLane(lane);
  report.result()["pixel"] = traced.isVertex() ? Json() : Json{traced.pixel.x, traced.pixel.y};
  report.result().update(invocationJson(traced, trace->onMesh));
  report.result()["complete"] = trace->ending == TraceEnding::Complete;
  return ExitStatus::Done;
}

}  // namespace

const Command kTraceCommand{.name = "trace",
                            .usage = "FILE --pixel X,Y",
                            .summary = "Record every step of a pixel or a vertex, or convert a trace file",
                            .options = kTraceOptions,
                            .run = runTrace};

}  // namespace fragstep
