#include <system_error>

#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/dap/adapter.h"
#include "app/dap/remedies.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep::dap {
namespace {

// A problem of the shader as a whole is put down to `program`. Editors follow the place, so it is the physical line.
std::string problemText(Problem problem, const std::string& program) {
  if (problem.place.file.empty()) problem.place = {program};
  problem.place.mapped.reset();
  return problemLine(problem, launchRemedy);
}

}  // namespace

Json Adapter::capabilities() {
  Json all = Json::object();
  for (const char* name :
       {"supportsConfigurationDoneRequest", "supportsConditionalBreakpoints", "supportsHitConditionalBreakpoints",
        "supportsLogPoints", "supportsStepBack", "supportsRestartRequest", "supportsRestartFrame",
        "supportsEvaluateForHovers", "supportsClipboardContext", "supportsValueFormattingOptions",
        "supportsDelayedStackTraceLoading", "supportsLoadedSourcesRequest", "supportsExceptionInfoRequest",
        "supportsExceptionFilterOptions"}) {
    all[name] = true;
  }
  all["exceptionBreakpointFilters"] = findingFilters();
  return all;
}

void Adapter::initialize(Request& request) {
  if (initialized_) throw UsageError("'initialize' may be sent only once");
  const JsonNode& arguments = request.arguments();
  sources_.setConventions({.firstLine = flagIn(arguments, "linesStartAt1", true) ? 1 : 0,
                           .firstColumn = flagIn(arguments, "columnsStartAt1", true) ? 1 : 0,
                           .uris = textIn(arguments, "pathFormat") == "uri"});
  firstFolder_ = workingFolder();
  initialized_ = true;
  request.reply(capabilities());
  connection_.notify("initialized", {});
}

// Clients send launch and configurationDone in either order, and the second starts the program.
void Adapter::launch(Request& request) {
  if (debugger_) throw UsageError("a shader is being debugged already");
  load(launchOptionsOf(request.arguments()));
  request.reply();
  if (configured_) start();
}

void Adapter::configurationDone(Request& request) {
  request.reply();
  if (!std::exchange(configured_, true) && debugger_) start();
}

void Adapter::restart(Request& request) {
  if (!launched_) throw UsageError("nothing has been launched");
  const std::optional<JsonNode> newest = request.arguments().find("arguments");
  LaunchOptions options = newest ? launchOptionsOf(*newest) : *launched_;
  if (debugger_) leaveTrace();
  try {
    load(std::move(options));
  } catch (const std::exception&) {
    endProgram();
    throw;
  }
  request.reply();
  if (configured_) start();
}

void Adapter::terminate(Request& request) {
  request.reply();
  endProgram();
}

void Adapter::endProgram() {
  debugger_.reset();
  connection_.notify("terminated", {});
}

void Adapter::load(LaunchOptions options) {
  for (const std::string& warning : options.warnings) say("console", "warning: " + warning);
  debugger_.reset();
  const std::error_code failure =
      changeWorkingFolder(appendPath(firstFolder_, sources_.pathFromClient(options.folder)));
  if (failure) throw InputError(options.folder, "cannot be the working folder: " + failure.message());
  options.arguments.file = sources_.pathFromClient(*options.arguments.file);
  try {
    openProgram(options.arguments);
  } catch (const std::exception&) {
    debugger_.reset();
    throw;
  }
  launched_ = std::move(options);
  applyBreakpoints();
  adoptTrace();
}

void Adapter::openProgram(const Arguments& arguments) {
  Report report(false);
  const RunOptions run = playOptionsOf(arguments, report).run;
  debugger_ = std::make_unique<Debugger>(DebuggerOptions{.threads = run.threads, .maxSteps = run.maxSteps});
  if (const std::shared_ptr<const Trace> trace = traceFileOf(arguments)) {
    debugger_->open(trace);
    session().selectLane(tracedLaneOf(arguments, *trace));
    session().restart();
  } else {
    Scene scene = sceneOf(arguments, report);
    for (const Problem& note : scene.notes) say("console", problemLine(note, launchRemedy));
    const Size size = sizeOfPass(scene, passIndex(scene.code, scene.view.pass));
    // The editor keeps the breakpoints and watches, so a scene's own are left out.
    scene.debugger = {.pixel = pixelOf(arguments, scene).value_or(Pixel{size.width / 2, size.height / 2})};
    debugger_->open(std::move(scene));
    debugger_->wait();
  }
  sources_.setFiles(debugger_->files(), debugger_->hasScene());
  sayProblems(arguments.file.value_or(""));
  if (debugger_->session() == nullptr) throw InputError(debugger_->error().value());
}

// Throws the first error.
void Adapter::sayProblems(const std::string& program) {
  std::string firstError;
  for (const Problem& problem : debugger_->problems()) {
    const bool isError = problem.severity == Severity::Error;
    say(isError ? "stderr" : "console", problemText(problem, program),
        sources_.place(problem.place.file, problem.place.line, problem.place.column));
    if (isError && firstError.empty()) firstError = problemText(problem, program);
  }
  if (!firstError.empty()) throw UsageError(firstError);
}

// The threads are named after their pixels, and clients only read the names of new ones.
void Adapter::leaveTrace() {
  connection_.notify("continued", {{"threadId", threadOf(session().lane())}, {"allThreadsContinued", true}});
  announceThreads("exited");
}

void Adapter::adoptTrace() {
  forgetStop();
  findings_.reset();
  announceThreads("started");
  const Trace& trace = session().trace();
  if (trace.notice.empty()) return;
  say("important", trace.notice.sentence(launchRemedy),
      sources_.place(trace.sources, trace.sources.locate(trace.endingSpan)));
}

}  // namespace fragstep::dap
