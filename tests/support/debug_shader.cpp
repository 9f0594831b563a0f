#include "tests/support/debug_shader.h"

#include <sstream>
#include <utility>

#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/leaf_tracker.h"
#include "interpreter/trace/recorder.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

std::shared_ptr<const Trace> traceOf(std::string_view text, Pixel pixel, const RunOptions& options,
                                     std::size_t maxEvents) {
  return recordPixel(lowerForTracing(programOf(withPreamble(text))), {}, options, kDebuggedSize, pixel, maxEvents);
}

std::unique_ptr<DebugSession> sessionOf(std::string_view text, Pixel pixel, const Bindings& bindings) {
  const auto run = std::make_shared<const TracedRun>(TracedRun{programOf(withPreamble(text)), bindings});
  return std::make_unique<DebugSession>(recordPixel(lowerForTracing(run->program), bindings, {}, kDebuggedSize, pixel),
                                        run);
}

std::string exported(const Trace& trace, TraceFormat format, int lane) {
  std::ostringstream out;
  writeTrace(out, trace, format, lane);
  return std::move(out).str();
}

std::string storyOf(const Trace& trace, int lane) {
  if (lane < 0) lane = trace.lane();
  std::string story;
  LeafTracker leaves(trace, lane);
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane);) {
    const TraceSite& site = *event.site;
    if (site.kind == EventKind::Line) story += "line " + std::to_string(site.location.line) + "; ";
    if (site.kind == EventKind::Enter) story += "enter " + trace.functions[site.id].name + "; ";
    if (site.kind == EventKind::Exit) story += "exit " + trace.functions[site.id].name + "; ";
    if (site.kind != EventKind::Write) continue;
    for (const WrittenLeaf& leaf : leaves.apply(event))
      story += leaf.name + "=" + formatValue(leaf.type, leaf.words) + "; ";
  }
  return story;
}

int lineOf(const DebugSession& session) { return session.inspector().stack().at(0).location.line; }

std::string whereIs(const DebugSession& session) {
  std::string text;
  for (const StackFrame& frame : session.inspector().stack()) {
    text += (text.empty() ? "" : " ") + frame.name + ":" + std::to_string(frame.location.line);
  }
  return text;
}

std::string shown(const Evaluation& evaluation) {
  return evaluation.value ? evaluation.value->text() : "error: " + evaluation.error;
}

std::string shown(std::span<const NamedValue> values) {
  std::string text;
  for (const NamedValue& value : values) {
    text += (text.empty() ? "" : " ") + value.name + "=" + (value.allUnset() ? "?" : value.text());
    if (value.anyChanged()) text += '*';
  }
  return text;
}

std::string shownGroup(DebugSession& session, VariableGroup::Kind kind) {
  for (const VariableGroup& group : session.inspector().variables()) {
    if (group.kind == kind) return shown(group.values);
  }
  return "";
}

}  // namespace fragstep::testing
