#include "app/dap/adapter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <functional>

#include "app/dap/completion_requests.h"
#include "app/dap/remedies.h"
#include "core/source/terminal_text.h"

namespace fragstep::dap {
namespace {

std::string refusalText(const std::exception& failure) {
  if (dynamic_cast<const UsageError*>(&failure) != nullptr) return failure.what();
  Problem problem = atPhysicalLine(problemOf(failure));
  // The user never sees the text of a request, so a place in that text is of no use.
  if (problem.place.file == kRequestName) problem.place = {};
  return placedMessage(problem, launchRemedy);
}

}  // namespace

void Adapter::answer(Request& request) {
  if (request.id().command == "pause") stepping_.endPause();
  try {
    dispatch(request);
  } catch (const std::exception& failure) {
    if (!request.answered()) return request.refuse(terminalSafe(refusalText(failure)));
    // The client is waiting for a stop that will not come.
    client_.say("stderr", refusalText(failure));
    debuggee_.end();
  }
}

void Adapter::dispatch(Request& request) {
  struct Handler {
    std::string_view command;
    std::function<void()> handle;
  };
  using enum Heading;
  const auto handlers = std::to_array<Handler>({
      {"initialize", [&] { launch_.initialize(request); }},
      {"launch", [&] { launch_.launch(request); }},
      {"configurationDone", [&] { launch_.configurationDone(request); }},
      {"restart", [&] { launch_.restart(request); }},
      {"terminate", [&] { launch_.terminate(request); }},
      {"setBreakpoints", [&] { breakpoints_.setBreakpoints(request); }},
      {"setExceptionBreakpoints", [&] { findings_.setExceptionBreakpoints(request); }},
      {"exceptionInfo", [&] { findings_.exceptionInfo(request); }},
      {"continue", [&] { stepping_.resume(request); }},
      {"reverseContinue", [&] { stepping_.reverse(request); }},
      {"next", [&] { stepForwards(request, &Stepper::stepOver); }},
      {"stepIn", [&] { stepForwards(request, &Stepper::stepInto); }},
      {"stepInTargets", [&] { invocations_.stepInTargets(request); }},
      {"stepOut", [&] { stepForwards(request, &Stepper::stepOut); }},
      {"stepBack", [&] { stepping_.step(request, &Stepper::stepOver, Backwards); }},
      {"restartFrame", [&] { stepping_.restartFrame(request); }},
      {"pause", [&] { stepping_.pause(request); }},
      {"completions", [&] { answerCompletions(request, debuggee_, client_.sources()); }},
      {"threads", [&] { stack_.threads(request); }},
      {"stackTrace", [&] { stack_.stackTrace(request); }},
      {"source", [&] { stack_.source(request); }},
      {"loadedSources", [&] { stack_.loadedSources(request); }},
      {"scopes", [&] { values_.scopes(request); }},
      {"variables", [&] { values_.variables(request); }},
      {"evaluate", [&] { evaluate(request); }},
  });
  if (!request.problem().empty()) throw UsageError(request.problem());
  const std::string_view command = request.id().command;
  const auto handler = std::ranges::find(handlers, command, &Handler::command);
  if (handler == handlers.end()) throw UsageError(fmt::format("the request '{:.60}' is not supported", command));
  if (!launch_.initialized() && command != "initialize") throw UsageError("'initialize' must come first");
  handler->handle();
}

void Adapter::evaluate(Request& request) {
  if (!invocations_.runCommand(request)) values_.evaluate(request);
}

void Adapter::stepForwards(Request& request, SteppingRequests::Move move) {
  if (!invocations_.stepAcross(request)) stepping_.step(request, move, Heading::Forwards);
}

}  // namespace fragstep::dap
