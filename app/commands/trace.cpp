#include <array>

#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/commands/commands.h"
#include "core/support/stopwatch.h"
#include "interpreter/trace/recorder.h"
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
  const PassRun run = player.chosen();
  const CompiledPass& pass = player.pass(run.pass);
  const PlayOptions options = playOptionsOf(arguments, report);
  const Size size = player.sizeOf(run.pass);

  std::shared_ptr<const Trace> trace;
  reportingEndlessLoops(player, report, [&] {
    const Bindings bindings = player.bindings(run, options);
    const Executable executable = lowerForTracing(pass.program, scene.mediump16);
    const auto record = [&](std::size_t events) {
      return recordTrace(executable, bindings, options.run, size, *pixel, events);
    };
    // A long trace may be an endless loop, which a plain run finds far sooner than a recording that fills memory.
    constexpr std::size_t kShortTrace = 1'000'000;
    trace = record(maxEvents.value_or(kShortTrace));
    if (maxEvents || trace->ending == TraceEnding::Complete) return;
    runQuad(pass.executable(), bindings, options.run, size, *pixel);
    trace = record(limits::kTraceEvents);
  });
  return trace;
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
  }
  const int lane = tracedLaneOf(arguments, *trace);
  if (!trace->notice.empty())
    report.say({Severity::Warning, trace->endingSpan, trace->notice}, trace->sources, *arguments.file);

  if (!path) report.cedeStandardOutput();
  saveTrace(path.value_or("-"), *trace, format, lane);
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
