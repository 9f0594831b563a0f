#include "app/dap/adapter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>

#include "app/dap/remedies.h"
#include "core/source/terminal_text.h"

namespace fragstep::dap {
namespace {

std::string refusalText(const std::exception& failure) {
  if (dynamic_cast<const UsageError*>(&failure) != nullptr) return failure.what();
  Problem problem = problemOf(failure);
  // The user never sees the text of a request, so a place in that text is of no use.
  if (problem.place.file == kRequestName) problem.place = {};
  return placedMessage(problem, launchRemedy);
}

}  // namespace

void Adapter::answer(Request& request) {
  try {
    dispatch(request);
  } catch (const std::exception& failure) {
    if (!request.answered()) return request.refuse(terminalSafe(refusalText(failure)));
    // The client is waiting for a stop that will not come.
    say("stderr", refusalText(failure));
    endProgram();
  }
}

void Adapter::dispatch(Request& request) {
  struct Handler {
    std::string_view command;
    void (Adapter::*handle)(Request&);
  };
  static constexpr auto kHandlers = std::to_array<Handler>({
      {"initialize", &Adapter::initialize},
      {"launch", &Adapter::launch},
      {"configurationDone", &Adapter::configurationDone},
      {"restart", &Adapter::restart},
      {"terminate", &Adapter::terminate},
      {"setBreakpoints", &Adapter::setBreakpoints},
      {"setExceptionBreakpoints", &Adapter::setExceptionBreakpoints},
      {"exceptionInfo", &Adapter::exceptionInfo},
      {"continue", &Adapter::resume},
      {"reverseContinue", &Adapter::reverseContinue},
      {"next", &Adapter::next},
      {"stepIn", &Adapter::stepIn},
      {"stepOut", &Adapter::stepOut},
      {"stepBack", &Adapter::stepBack},
      {"restartFrame", &Adapter::restartFrame},
      {"pause", &Adapter::pause},
      {"threads", &Adapter::threads},
      {"stackTrace", &Adapter::stackTrace},
      {"source", &Adapter::source},
      {"loadedSources", &Adapter::loadedSources},
      {"scopes", &Adapter::scopes},
      {"variables", &Adapter::variables},
      {"evaluate", &Adapter::evaluate},
  });
  if (!request.problem().empty()) throw UsageError(request.problem());
  const std::string_view command = request.id().command;
  const auto handler = std::ranges::find(kHandlers, command, &Handler::command);
  if (handler == kHandlers.end()) throw UsageError(fmt::format("the request '{:.60}' is not supported", command));
  if (!initialized_ && command != "initialize") throw UsageError("'initialize' must come first");
  (this->*handler->handle)(request);
}

DebugSession& Adapter::session() {
  if (!debugger_ || debugger_->session() == nullptr) throw UsageError("no shader is being debugged");
  return *debugger_->session();
}

void Adapter::say(std::string_view category, std::string text, Json place) {
  if (!text.ends_with('\n')) text += '\n';
  place["category"] = std::string(category);
  place["output"] = terminalSafe(text);  // Editors' consoles obey escape sequences.
  connection_.notify("output", std::move(place));
}

}  // namespace fragstep::dap
