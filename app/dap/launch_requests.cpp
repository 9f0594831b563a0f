#include "app/dap/launch_requests.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "app/cli/invocation_options.h"
#include "app/cli/shader_options.h"
#include "app/cli/trace_input.h"
#include "app/dap/remedies.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "interpreter/scene/play/pass_inputs.h"
#include "interpreter/scene/systems/users_pass.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep::dap {
namespace {

// A problem of the shader as a whole is put down to `program`. Editors follow the place, so it is the physical line.
std::string problemText(Problem problem, const std::string& program) {
  if (problem.place.file.empty()) problem.place = {program};
  return problemLine(atPhysicalLine(std::move(problem)), launchRemedy);
}

Json capabilities() {
  Json all = Json::object();
  for (const char* name :
       {"supportsConfigurationDoneRequest", "supportsConditionalBreakpoints", "supportsHitConditionalBreakpoints",
        "supportsLogPoints", "supportsStepBack", "supportsRestartRequest", "supportsRestartFrame",
        "supportsEvaluateForHovers", "supportsClipboardContext", "supportsValueFormattingOptions",
        "supportsDelayedStackTraceLoading", "supportsLoadedSourcesRequest", "supportsExceptionInfoRequest",
        "supportsExceptionFilterOptions", "supportsCompletionsRequest", "supportsStepInTargetsRequest"}) {
    all[name] = true;
  }
  all["exceptionBreakpointFilters"] = FindingRequests::filters();
  return all;
}

}  // namespace

void LaunchRequests::initialize(Request& request) {
  if (initialized_) throw UsageError("'initialize' may be sent only once");
  const JsonNode& arguments = request.arguments();
  client_.sources().setConventions({.firstLine = flagIn(arguments, "linesStartAt1", true) ? 1 : 0,
                                    .firstColumn = flagIn(arguments, "columnsStartAt1", true) ? 1 : 0,
                                    .uris = textIn(arguments, "pathFormat") == "uri"});
  firstFolder_ = workingFolder();
  initialized_ = true;
  request.reply(capabilities());
  client_.notify("initialized", {});
}

// Clients send launch and configurationDone in either order, and the second starts the program.
void LaunchRequests::launch(Request& request) {
  if (debuggee_.debugger() != nullptr) throw UsageError("a shader is being debugged already");
  load(launchOptionsOf(request.arguments()));
  request.reply();
  if (configured_) stepping_.start();
}

void LaunchRequests::configurationDone(Request& request) {
  request.reply();
  if (!std::exchange(configured_, true) && debuggee_.debugger() != nullptr) stepping_.start();
}

void LaunchRequests::restart(Request& request) {
  if (!debuggee_.options()) throw UsageError("nothing has been launched");
  const std::optional<JsonNode> newest = request.arguments().find("arguments");
  LaunchOptions options = newest ? launchOptionsOf(*newest) : *debuggee_.options();
  if (debuggee_.debugger() != nullptr) debuggee_.leaveTrace();
  try {
    load(std::move(options));
  } catch (const std::exception&) {
    debuggee_.end();
    throw;
  }
  request.reply();
  if (configured_) stepping_.start();
}

void LaunchRequests::terminate(Request& request) {
  request.reply();
  debuggee_.end();
}

void LaunchRequests::load(LaunchOptions options) {
  for (const std::string& warning : options.warnings) client_.say("console", "warning: " + warning);
  debuggee_.drop();
  const std::error_code failure =
      changeWorkingFolder(appendPath(firstFolder_, client_.sources().pathFromClient(options.folder)));
  if (failure) throw InputError(options.folder, "cannot be the working folder: " + failure.message());
  options.arguments.file = client_.sources().pathFromClient(*options.arguments.file);
  std::unique_ptr<Debugger> debugger = openProgram(options.arguments);
  debuggee_.begin(std::move(debugger), std::move(options));
  breakpoints_.apply();
  stepping_.forgetTrace();
  debuggee_.adoptTrace();
}

std::unique_ptr<Debugger> LaunchRequests::openProgram(const Arguments& arguments) {
  Report report(false);
  const RunOptions run = playOptionsOf(arguments, report).run;
  auto debugger = std::make_unique<Debugger>(
      DebuggerOptions{.threads = run.threads, .maxSteps = run.maxSteps, .machineCode = run.machineCode});
  InvocationChoice choice;
  if (const std::shared_ptr<const Trace> trace = traceFileOf(arguments)) {
    debugger->open(trace);
    debugger->session()->cursor().selectLane(tracedLaneOf(arguments, *trace));
    debugger->session()->cursor().restart();
  } else {
    Scene scene = sceneOf(arguments, report);
    if (std::optional<Problem> note = showUsersPass(scene)) scene.notes.push_back(std::move(*note));
    for (const Problem& note : scene.notes) client_.say("console", problemLine(note, launchRemedy));
    const Size size = sizeOfPass(scene, viewedPassOf(scene));
    choice = invocationChoiceOf(arguments, scene);
    if (!choice.pixel && !choice.vertex) choice.pixel = {size.width / 2, size.height / 2};
    // The editor keeps the breakpoints and watches, so a scene's own are left out.
    scene.debugger = {.pixel = choice.pixel};
    debugger->open(std::move(scene));
    debugger->wait();
  }
  client_.sources().setFiles(debugger->program().files(), debugger->hasScene());
  sayProblems(debugger->program(), arguments);
  const bool namesMore = choice.fragment || choice.corner || choice.vertex || choice.instance || choice.draw;
  if (!debugger->error() && (namesMore || debugger->session() == nullptr)) stepChoice(*debugger, choice);
  if (debugger->session() == nullptr) throw InputError(debugger->error().value());
  return debugger;
}

// Throws the first error.
void LaunchRequests::sayProblems(const ShownProgram& shown, const Arguments& arguments) {
  const std::string program = arguments.file.value_or("");
  std::string firstError;
  for (Problem problem : shown.problems()) {
    problem.severity = severityUnder(arguments, problem);
    const bool isError = problem.severity == Severity::Error;
    client_.say(isError ? "stderr" : "console", problemText(problem, program),
                client_.sources().place(problem.place.file, problem.place.line, problem.place.column));
    if (isError && firstError.empty()) firstError = problemText(problem, program);
  }
  if (!firstError.empty()) throw UsageError(firstError);
}

// An empty pixel's primitive was lost in the vertex shader, so a vertex of that primitive is stepped in its place.
void LaunchRequests::stepChoice(Debugger& debugger, InvocationChoice choice) {
  const Player& player = *debugger.program().player();
  ChosenInvocation chosen;
  try {
    chosen = chooseInvocation(player, player.chosen(), choice, {debugger.runOptions()});
  } catch (const EmptyPixel& empty) {
    if (!empty.example()) throw UsageError(fmt::format("{}; choose another 'pixel', or a 'vertexId'", empty.what()));
    choice.corner = 0;
    chosen = empty.example()->isVertex() ? ChosenInvocation{*empty.example()}
                                         : chooseInvocation(player, player.chosen(), choice, {debugger.runOptions()});
    chosen.fragment.reset();
    client_.say("important", fmt::format("{}. Debugging {}.", empty.what(), chosen.invocation.text()));
  }
  debugger.select(chosen.fragment.value_or(chosen.invocation));
  debugger.wait();
  if (chosen.fragment && choice.corner) debugger.writers().enterCorner(*choice.corner);
  debugger.wait();
}

}  // namespace fragstep::dap
