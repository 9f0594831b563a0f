#include <array>
#include <memory>
#include <set>
#include <string>

#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/commands/commands.h"
#include "core/system/read_file.h"
#include "interpreter/scene/load.h"

#ifdef FRAGSTEP_GUI
#include "ui/shell/window.h"
#endif

namespace fragstep {
namespace {

constexpr auto kWindowOptions =
    std::to_array<Option>({{"--pixel", "X,Y", "Open paused on this pixel's first statement"}});

#ifdef FRAGSTEP_GUI
std::set<std::string> settingsNamedIn(const Arguments& arguments) {
  std::set<std::string> named;
  for (const std::string setting : {"size", "mediump", "time", "frame", "mouse", "pass", "face"}) {
    if (arguments.has("--" + setting)) named.insert(setting);
  }
  for (const std::string setting : {"uniform", "texture"}) {
    for (const std::string& text : arguments.all("--" + setting)) {
      const std::string target = text.substr(0, text.find('='));
      named.insert(setting + " " + target.substr(target.rfind(':') + 1));
    }
  }
  return named;
}

ExitStatus runWindowCommand(const Arguments& arguments, Report& report) {
  const RunOptions run = playOptionsOf(arguments, report).run;
  WindowStart start{.trace = traceFileOf(arguments), .threads = run.threads, .maxSteps = run.maxSteps};
  if (start.trace) {
    start.pixel = start.trace->pixelOf(tracedLaneOf(arguments, *start.trace));
  } else {
    start.scene = std::make_shared<const Scene>(strictlyCheckedScene(arguments, report));
    start.pixel = pixelOf(arguments, *start.scene);
    start.named = settingsNamedIn(arguments);
    // A pipe can be read only once.
    const std::string file = arguments.file.value_or(std::string(kSamplePrefix));
    if (!isPipeOrDevice(file))
      start.loaded = std::make_shared<const Scene>(loadScene(file, arguments.text("--shader")));
  }
  start.pixelIsGiven = arguments.has("--pixel");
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
