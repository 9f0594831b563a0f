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

std::string sessionSubject(const DebugSession& session) {
  std::string text = session.trace().nameOf(session.cursor().lane());
  text.front() = session.cursor().invocation().isVertex() ? 'V' : 'P';
  return text;
}

std::string sessionPlace(const DebugSession& session) {
  const std::vector<StackFrame> stack = session.inspector().stack();
  return session.cursor().atEnd() || stack.empty() ? "end" : frameText(session.trace(), stack.front());
}

std::string sessionStatus(const DebugSession& session) {
  if (!session.cursor().stop().problem.empty())
    return "Stopped because a breakpoint's condition fails: " + session.cursor().stop().problem;
  const Invocation invocation = session.cursor().invocation();
  const std::string subject = session.trace().onMesh ? sessionSubject(session) + ". " : "";
  if (!session.cursor().atEnd()) {
    return fmt::format("{}{} in {}", subject,
                       session.cursor().stop().reason == StopReason::Breakpoint ? "At a breakpoint" : "Paused",
                       sessionPlace(session));
  }
  const LaneResult& result = session.trace().lanes[session.cursor().lane()];
  if (!result.finished)
    return session.trace().notice.empty() ? "The trace ends here"
                                          : session.trace().notice.atPhysicalLine().sentence(windowRemedy);
  if (invocation.isVertex()) return subject + "Finished";
  return subject + (result.discarded ? "Finished: the pixel is discarded"
                                     : "Finished with the colour " + colourValue(result.colour).text());
}

std::string sessionReport(Debugger& debugger, Radix radix) {
  constexpr std::size_t kLongestValue = 2000;
  DebugSession& session = *debugger.session();
  std::string text =
      fmt::format("{}, step {} of {}\n{}\nCall stack\n", sessionSubject(session), session.cursor().step() + 1,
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
