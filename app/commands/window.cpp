#include <array>
#include <memory>

#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/commands/commands.h"

#ifdef FRAGSTEP_GUI
#include "ui/shell/window.h"
#endif

namespace fragstep {
namespace {

constexpr auto kWindowOptions =
    std::to_array<Option>({{"--pixel", "X,Y", "Open paused on this pixel's first statement"}});

#ifdef FRAGSTEP_GUI
ExitStatus runWindowCommand(const Arguments& arguments, Report& report) {
  const RunOptions run = playOptionsOf(arguments, report).run;
  WindowStart start{.trace = traceFileOf(arguments), .threads = run.threads, .maxSteps = run.maxSteps};
  if (start.trace) {
    start.pixel = start.trace->pixelOf(tracedLaneOf(arguments, *start.trace));
  } else {
    start.scene = std::make_shared<const Scene>(strictlyCheckedScene(arguments, report));
    start.pixel = pixelOf(arguments, *start.scene);
  }
  start.file = arguments.file.value_or("");
  runWindow(start);
  return ExitStatus::Done;
}
#else
ExitStatus runWindowCommand(const Arguments& /*arguments*/, Report& /*report*/) {
  throw UsageError("this fragstep was built without the window (FRAGSTEP_GUI=OFF), so it needs a command");
}
#endif

}  // namespace

const Command kWindowCommand{.usage = "[FILE] [--pixel X,Y]",
                             .summary = "Open the window; without FILE, on a built-in sample",
                             .file = FileArgument::Optional,
                             .options = kWindowOptions,
                             .run = runWindowCommand};

}  // namespace fragstep
