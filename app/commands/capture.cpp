#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cmath>
#include <string>

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "core/support/counted.h"
#include "core/system/write_file.h"
#include "interpreter/recorder/record.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr double kLongestCaptureSeconds = 24 * 60 * 60;

constexpr auto kCaptureOptions = std::to_array<Option>({
    {"--out", "OUT", "Take a frame unattended, and save it here; without this, you choose one, and it opens", "-o"},
    {"--frame", "N", "The Nth frame that draws, from 1 (the first settled one)"},
    {"--after", "SECONDS", "Take no frame before this time"},
    {"--timeout", "SECONDS", "Give up after this time (60 when unattended)"},
    {"--canvas", "SELECTOR", "The canvas, by a CSS selector (the largest that draws)"},
    {"--window", "WxH", "The size of the browser's window (1280x720)"},
    {"--browser", "PROGRAM", "Chromium or Chrome, if it is not on PATH"},
    {"--profile", "FOLDER", "The browser's profile, for a page that needs a login (a new, temporary one)"},
    {"--api", "gl|egl", "Whether a program makes its window with GLX or EGL (told from its file)"},
    {"--script", "", "Only write the recorder to OUT, for a script tag in any browser"},
});

std::optional<std::chrono::milliseconds> durationOption(const Arguments& arguments, std::string_view option) {
  std::optional<std::chrono::milliseconds> duration;
  arguments.each(option, [&](const std::string& text) {
    const double seconds = parseNumber(text);
    if (!(seconds >= 0 && seconds <= kLongestCaptureSeconds))
      throw InputError("", fmt::format("expected seconds from 0 to {}, but found '{}'", kLongestCaptureSeconds, text));
    duration = std::chrono::milliseconds(std::llround(seconds * 1000));
  });
  return duration;
}

CaptureRequest captureRequestOf(const Arguments& arguments, Report& report) {
  if (arguments.file.has_value() == !arguments.program.empty())
    throw UsageError("give either a PAGE, or -- and a PROGRAM");
  CaptureRequest request{.page = arguments.file.value_or(""),
                         .program = arguments.program,
                         .frame = arguments.integer("--frame", 1, 1 << 30),
                         .delay = durationOption(arguments, "--after").value_or(std::chrono::milliseconds(0)),
                         .timeout = durationOption(arguments, "--timeout"),
                         .api = arguments.text("--api"),
                         .canvas = arguments.text("--canvas"),
                         .browser = arguments.text("--browser"),
                         .profile = arguments.text("--profile"),
                         .tell = [&report](const std::string& news) { report.say(Severity::Note, "", news); }};
  request.unattended = arguments.has("--out") || request.frame || arguments.has("--after");
  arguments.each("--window", [&](const std::string& text) { request.window = parseSize(text); });
  return request;
}

ExitStatus runCapture(const Arguments& arguments, Report& report) {
  if (isStandardOutput(arguments.text("--out"))) report.cedeStandardOutput();
  if (arguments.has("--script")) {
    writeFile(arguments.required("--out"), recorderScript());
    return ExitStatus::Done;
  }
  const CaptureRequest request = captureRequestOf(arguments, report);
  const std::string path = arguments.has("--out") ? arguments.text("--out") : pathForNewCapture(request);
  AtomicFile file(path);  // A path that cannot be written is refused before the user has waited for a frame.
  const std::string bytes = recordFrame(request);
  file.write(bytes);
  file.commit();
  report.say(Severity::Note, path, fmt::format("saved; {}", kWhatACaptureHolds));
  if (!arguments.has("--out")) return kWindowCommand.run(parseArguments(kWindowCommand, std::array{path}), report);

  const Scene scene = readCapture(bytes, path, path);
  for (const Problem& note : scene.notes) report.say(note);
  const Size size = scene.inputs.size;
  report.result().update({{"file", path}, {"draws", scene.code.passes.size()}, {"size", {size.width, size.height}}});
  if (!isStandardOutput(path))
    report.print(fmt::format("{}x{}, {}\n", size.width, size.height, counted(scene.code.passes.size(), "draw")));
  return ExitStatus::Done;
}

}  // namespace

const Command kCaptureCommand{.name = "capture",
                              .usage = "PAGE|TRACE [-o OUT] | [-o OUT] -- PROGRAM...",
                              .summary = "Record one frame of a WebGL page or an OpenGL program",
                              .file = FileArgument::PageOrProgram,
                              .options = kCaptureOptions,
                              .run = runCapture};

}  // namespace fragstep
