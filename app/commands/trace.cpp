#include <fmt/format.h>

#include <array>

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
    {"--format", "json|skia|text", "Our JSON, the JSON of Skia's debugger, or readable text (json)"},
    {"--out", "OUT", "The file to write (standard output)", "-o"},
    {"--max-events", "N", "Stop recording after N events; this also shows the start of an endless loop"},
});

TraceFormat traceFormatOf(const Arguments& arguments) {
  const std::string name = arguments.text("--format", "json");
  if (name == "json") return TraceFormat::Json;
  return name == "skia" ? TraceFormat::Skia : TraceFormat::Text;
}

std::shared_ptr<const Trace> recordPixel(const Scene& scene, const Arguments& arguments, Report& report) {
  const auto maxEvents = arguments.integer("--max-events", 1, limits::kTraceEvents);
  const std::optional<Pixel> pixel = pixelOf(arguments, scene);
  if (!pixel) throw UsageError("--pixel X,Y is required");
  const Player player = makePlayer(scene, compileAndReport(scene, arguments, report), arguments, report);
  return tracePixel(player, *pixel, playOptionsOf(arguments, report), maxEvents).trace;
}

ExitStatus runTrace(const Arguments& arguments, Report& report) {
  const std::optional<std::string> path = outputPathOf(arguments, report);
  const TraceFormat format = traceFormatOf(arguments);
  if (!path && report.wantsJson() && format == TraceFormat::Text) {
    throw UsageError("--format text and --json cannot both use standard output");
  }
  std::shared_ptr<const Trace> trace = traceFileOf(arguments);
  if (!trace) {
    const Scene scene = sceneOf(arguments, report);
    const double seconds = secondsTakenBy([&] { trace = recordPixel(scene, arguments, report); });
    report.result()["trace_seconds"] = seconds;
    for (const std::string& file : outsideFilesOf(*trace, format, scene, arguments.all("--include"))) {
      report.say(
          Severity::Warning, *arguments.file,
          fmt::format("the trace holds text from '{}', which is outside the shader's folder and the -I folders", file));
      report.result()["outside_files"].push_back(file);
    }
  }
  const int lane = tracedLaneOf(arguments, *trace);
  if (!trace->notice.empty()) report.say(trace->notice.warning(commandLineRemedy), *arguments.file);

  if (!path) report.cedeStandardOutput();
  saveTrace(path.value_or("-"), *trace, format, lane, commandLineRemedy);
  report.result()["pixel"] = {trace->pixelOf(lane).x, trace->pixelOf(lane).y};
  report.result()["complete"] = trace->ending == TraceEnding::Complete;
  return ExitStatus::Done;
}

}  // namespace

const Command kTraceCommand{.name = "trace",
                            .usage = "FILE --pixel X,Y",
                            .summary = "Record a pixel's every step, or convert a trace file",
                            .options = kTraceOptions,
                            .run = runTrace};

}  // namespace fragstep
