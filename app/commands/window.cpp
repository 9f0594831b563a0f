#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/commands/commands.h"
#include "core/system/read_file.h"
#include "interpreter/scene/load.h"

#ifdef FRAGSTEP_GUI
#include "core/frontends/front_ends.h"
#include "core/support/typed_text.h"
#include "core/system/environment.h"
#include "core/system/paths.h"
#include "interpreter/scene/hosts/templates.h"
#include "ui/shell/window.h"
#endif

namespace fragstep {
namespace {

constexpr auto kWindowOptions =
    std::to_array<Option>({{"--pixel", "X,Y", "Open paused on this pixel's first statement"}});

#ifdef FRAGSTEP_GUI
std::set<std::string> settingsNamedIn(const Arguments& arguments) {
  std::set<std::string> named;
  for (const std::string setting : {"size", "mediump", "time", "frame", "mouse", "pass", "face", "shader"}) {
    if (arguments.has("--" + setting)) named.insert(setting);
  }
  for (const std::string setting : {"uniform", "texture", "fill"}) {
    for (const std::string& text : arguments.all("--" + setting)) {
      const std::string target = text.substr(0, text.find('='));
      named.insert(setting + " " + target.substr(target.rfind(':') + 1));
    }
  }
  return named;
}

std::optional<WindowStart> startOnNewFile(const Arguments& arguments, Report& report) {
  if (!arguments.file) return std::nullopt;
  const auto text =
      templateOfNewFile(*arguments.file, arguments.text("--host"), languageNamed(lowerCase(arguments.text("--lang"))));
  if (!text) return std::nullopt;
  WindowStart start{.file = normalPath(absolutePath(*arguments.file)), .newText = std::string(*text)};
  start.loaded = std::make_shared<const Scene>(sceneOfUnsavedText(*start.newText, start.file));
  start.scene = std::make_shared<const Scene>(withOptions(*start.loaded, arguments, report));
  return start;
}

WindowStart startOnFile(const Arguments& arguments, Report& report) {
  WindowStart start{.trace = traceFileOf(arguments), .file = arguments.file.value_or("")};
  if (start.trace) return start;
  start.scene = std::make_shared<const Scene>(strictlyCheckedScene(arguments, report));
  // A pipe can be read only once.
  const std::string file = arguments.file.value_or(std::string(kSamplePrefix));
  if (!isPipeOrDevice(file)) start.loaded = std::make_shared<const Scene>(loadScene(file, arguments.text("--shader")));
  return start;
}

ExitStatus runWindowCommand(const Arguments& arguments, Report& report) {
  const RunOptions run = playOptionsOf(arguments, report).run;
  const std::optional<WindowStart> fresh = startOnNewFile(arguments, report);
  WindowStart start = fresh ? *fresh : startOnFile(arguments, report);
  start.threads = run.threads;
  start.maxSteps = run.maxSteps;
  start.machineCode = run.machineCode;
  start.pixelIsGiven = arguments.has("--pixel");
  if (start.trace) {
    start.pixel = start.trace->pixelOf(tracedLaneOf(arguments, *start.trace));
  } else {
    start.pixel = pixelOf(arguments, *start.scene);
    start.named = settingsNamedIn(arguments);
  }
  // Without a file, options such as --pixel and --size are for the first sample.
  if (!arguments.file && !start.pixel && start.named.empty() && start.loaded && *start.scene == *start.loaded)
    start.scene.reset();
  closeOwnConsole();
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
                             .summary = "Open the window on FILE, which may be new, or on the start page",
                             .file = FileArgument::Optional,
                             .options = kWindowOptions,
                             .run = runWindowCommand};

}  // namespace fragstep
