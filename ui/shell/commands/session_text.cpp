#include "ui/shell/commands/session_text.h"

#include <fmt/format.h>

#include "ui/model/remedies.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

std::string frameText(const Trace& trace, const StackFrame& frame) {
  return fmt::format("{}, {}", frame.name, placeText(trace, frame.location));
}

}  // namespace

std::string sessionPlace(const DebugSession& session) {
  const std::vector<StackFrame> stack = session.inspector().stack();
  return session.cursor().atEnd() || stack.empty() ? "end" : frameText(session.trace(), stack.front());
}

std::string sessionStatus(const DebugSession& session) {
  if (!session.cursor().stop().problem.empty())
    return "Stopped because a breakpoint's condition fails: " + session.cursor().stop().problem;
  if (!session.cursor().atEnd()) {
    return fmt::format("{} in {}",
                       session.cursor().stop().reason == StopReason::Breakpoint ? "At a breakpoint" : "Paused",
                       sessionPlace(session));
  }
  const LaneResult& result = session.trace().lanes[session.cursor().lane()];
  if (!result.finished)
    return session.trace().notice.empty() ? "The trace ends here"
                                          : session.trace().notice.atPhysicalLine().sentence(windowRemedy);
  return result.discarded ? "Finished: the pixel is discarded"
                          : "Finished with the colour " + colourValue(result.colour).text();
}

std::string sessionReport(Debugger& debugger, Radix radix) {
  constexpr std::size_t kLongestValue = 2000;
  DebugSession& session = *debugger.session();
  std::string text = fmt::format("Pixel {},{}, step {} of {}\n{}\nCall stack\n", session.cursor().pixel().x,
                                 session.cursor().pixel().y, session.cursor().step() + 1,
                                 session.cursor().index().steps().size(), sessionStatus(session));
  for (const StackFrame& frame : session.inspector().stack())
    text += fmt::format("  {}\n", frameText(session.trace(), frame));
  for (const VariableGroup& group : session.inspector().variables()) {
    text += fmt::format("{}\n", group.title());
    for (const NamedValue& value : group.values)
      text += fmt::format("  {} = {}\n", value.name, value.allUnset() ? "unset" : value.text(radix, kLongestValue));
  }
  if (!debugger.watches().values().empty()) text += "Watches\n";
  for (const auto& [expression, evaluation, pending] : debugger.watches().values()) {
    text += evaluation.value ? fmt::format("  {} = {}\n", expression, evaluation.value->text(radix, kLongestValue))
                             : fmt::format("  {}: {}\n", expression, evaluation.error);
  }
  return text;
}

}  // namespace fragstep
