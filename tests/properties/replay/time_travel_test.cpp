#include <fmt/format.h>

#include <set>
#include <string>
#include <vector>

#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/trace/recorder.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr Pixel kSteppedPixel{5, 2};

std::shared_ptr<const Trace> traceOfSubject(const Subject& subject) {
  return recordPixel(lowerForTracing(subject.program), subject.bindings, {}, kPropertySize, kSteppedPixel);
}

// All that a front end could show at one step.
struct Moment {
  Position position = 0;
  QuadState state;
  std::vector<StackFrame> stack;
  std::vector<VariableGroup> variables;

  explicit Moment(DebugSession& session)
      : position(session.cursor().position()),
        state(session.cursor().replay().state()),
        stack(session.inspector().stack()),
        variables(session.inspector().variables()) {}
  bool operator==(const Moment&) const = default;
};

// Without positions and ids, which a file need not keep. Unset components read zero.
std::string valuesAt(DebugSession& session) {
  std::string text = whereIs(session);
  std::multiset<std::string> values;
  for (const VariableGroup& group : session.inspector().variables()) {
    for (const NamedValue& value : group.values) values.insert(value.name + "=" + value.text(Radix::Hex, 10'000));
  }
  for (const std::string& value : values) text += " " + value;
  return text;
}

}  // namespace

TEST_CASE("stepping back restores exactly the earlier state", "[replay]") {
  checkProperty(Semantics::Wild, 12, [](const Subject& subject) -> std::string {
    DebugSession session(traceOfSubject(subject), nullptr);
    std::vector<Moment> moments;
    for (; !session.cursor().atEnd(); session.stepper().stepInto()) moments.emplace_back(session);
    for (std::size_t step = moments.size(); step-- > 0;) {
      session.stepper().stepInto(Heading::Backwards);
      if (Moment(session) != moments[step]) return fmt::format("step {} differs on the way back", step);
    }
    for (std::size_t step = 0; step < moments.size(); step += 3) {
      session.cursor().seekStep(step);
      session.stepper().stepOver();
      if (session.cursor().midStatement()) continue;
      session.stepper().stepOver(Heading::Backwards);
      if (Moment(session) != moments[step]) return fmt::format("stepping over step {} and back misses it", step);
    }
    return "";
  });
}

TEST_CASE("a seek by checkpoints gives the state that playing from the start gives", "[replay]") {
  const auto trace = traceOf(R"(float wave(float x) { return sin(x); }
  void main() { for (int i = 0; i < 900; i++) { if (i % 3 == int(gl_FragCoord.x)) color[i % 4] += wave(float(i)); } })");
  const SlotLayout layout(*trace);
  QuadState played(*trace, layout);
  Replay replay(trace);
  REQUIRE(replay.checkpointBytes() > 4 * played.bytes());
  TraceEvent event;
  for (EventLog::Reader reader = trace->events.read(); reader.next(event);) {
    played.apply(*trace, layout, event);
    if (event.after % 251 != 0) continue;
    replay.seek(trace->events.size() - event.after);
    replay.seek(event.after);
    REQUIRE(replay.state() == played);
  }
}

TEST_CASE("export and import replay the same steps and values", "[replay]") {
  const TraceFormat format = GENERATE(TraceFormat::Json, TraceFormat::Skia);
  checkProperty(Semantics::Wild, 8, [format](const Subject& subject) -> std::string {
    DebugSession original(traceOfSubject(subject), nullptr);
    DebugSession imported(readTrace(exported(original.trace(), format), "t.json"), nullptr);
    for (; !original.cursor().atEnd(); original.stepper().stepInto(), imported.stepper().stepInto()) {
      if (valuesAt(original) != valuesAt(imported)) return valuesAt(original) + "\nbecame\n" + valuesAt(imported);
    }
    return imported.cursor().atEnd() ? "" : "the imported trace is longer";
  });
}

TEST_CASE("every op of a step leads to the next step", "[replay]") {
  checkProperty(Semantics::Wild, 6, [](const Subject& subject) -> std::string {
    DebugSession session(traceOfSubject(subject),
                         std::make_shared<const TracedRun>(TracedRun{subject.program, subject.bindings}));
    const std::span<const Position> steps = session.cursor().index().steps();
    for (std::size_t step = 0; step + 1 < steps.size(); ++step) {
      session.cursor().seekStep(step);
      const std::vector<OpStep>& ops = session.ops().ofStep();
      if (ops.empty() || ops.back().position != steps[step + 1] - 1) return fmt::format("step {} ends elsewhere", step);
    }
    return "";
  });
}

}  // namespace fragstep::testing
