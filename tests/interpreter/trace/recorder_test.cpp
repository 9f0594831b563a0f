#include "interpreter/trace/recorder.h"

#include <bit>
#include <vector>

#include "interpreter/trace/trace_builder.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {

TEST_CASE("a trace holds each lane's own path", "[trace]") {
  const auto trace = traceOf(R"(void main() {
    float x = gl_FragCoord.x;
    if (x > 1.0)
      x = -x;
  })");
  CHECK_THAT(storyOf(*trace, 0), ContainsSubstring("enter main; line 3; x=0.5; line 4; exit main; "));
  CHECK_THAT(storyOf(*trace, 3), ContainsSubstring("enter main; line 3; x=1.5; line 4; line 5; x=-1.5; exit main; "));
  CHECK(trace->pixelOf(3) == Pixel{1, 1});
}

TEST_CASE("a store through a computed index shows the whole leaf that it touched", "[trace]") {
  const auto trace = traceOf(R"(struct Light { float gain; vec2 at; };
  void main() {
    Light lights[2];
    int i = int(gl_FragCoord.x);
    lights[i].at.y = 3.0;
    lights[i].at.x = 2.0;
  })");
  CHECK_THAT(storyOf(*trace, 0), ContainsSubstring("line 6; lights[0].at=(0, 3); line 7; lights[0].at=(2, 3); exit"));
  CHECK_THAT(storyOf(*trace, 1), ContainsSubstring("line 6; lights[1].at=(0, 3); line 7; lights[1].at=(2, 3); exit"));
}

TEST_CASE("a call in a later argument does not disturb an earlier one", "[trace]") {
  const auto trace = traceOf(R"(float f(float a, float b) { return a - b; }
  void main() { color = vec4(f(10.0, f(5.0, 2.0))); })");
  CHECK_THAT(storyOf(*trace),
             ContainsSubstring("enter f; a=5; b=2; line 2; [f].result=3; exit f; "
                               "enter f; a=10; b=3; line 2; [f].result=7; exit f; color=(7, 7, 7, 7)"));
  CHECK(trace->lanes[0].colour == Colour{7, 7, 7, 7});
}

TEST_CASE("a discard in a callee closes every call of that lane alone", "[trace]") {
  const auto trace = traceOf(R"(void reject(float x) { if (x > 1.0) {
    discard; } }
  void main() { { reject(gl_FragCoord.x); }
    color = vec4(1); })");
  CHECK(storyOf(*trace, 1).ends_with("line 3; exit reject; exit main; "));
  CHECK(storyOf(*trace, 0).ends_with("exit reject; line 5; color=(1, 1, 1, 1); exit main; "));
  CHECK(trace->lanes[1].discarded);
  CHECK_FALSE(trace->lanes[0].discarded);
  CHECK_NOTHROW(readTrace(exported(*trace, TraceFormat::Json), "balanced"));
}

TEST_CASE("a trace that reaches its cap is balanced, steppable, and still has the colour", "[trace]") {
  const auto trace = traceOf(R"(float next(float x) { return x + 1.0; }
  void main() { float x = 0.0; for (int i = 0; i < 500; i++) { x = next(x); } color = vec4(x); })",
                             {}, {}, 1000);
  CHECK(trace->ending == TraceEnding::EventCap);
  CHECK_THAT(trace->notice.summary, ContainsSubstring("limit of 1000 events"));
  CHECK(trace->events.size() <= 1000 / 4 + 4);
  CHECK(trace->lanes[0].colour[0] == 500);

  DebugSession session(readTrace(exported(*trace, TraceFormat::Json), "capped"), nullptr);
  CHECK(session.trace().notice.summary == trace->notice.summary);
  seekHit(session.cursor(), 0, 2, 3);
  CHECK(shown(session.inspector().evaluate("x")) == "3");
  session.stepper().resume();
  CHECK(session.cursor().atEnd());
}

TEST_CASE("an endless loop gives a trace that names it", "[trace]") {
  const auto trace = traceOf(R"(void main() {
    int n = 0;
    while (n >= 0) { n = (n + 1) % 7; }
  })",
                             {}, {.maxSteps = 5000});
  CHECK(trace->ending == TraceEnding::OutOfSteps);
  CHECK(trace->sources.locate(trace->endingSpan).line == 4);
  CHECK_FALSE(trace->lanes[0].finished);
  CHECK_THAT(storyOf(*trace), ContainsSubstring("n=6; line 4; line 4; n=0; "));
  CHECK(storyOf(*trace).ends_with("exit main; "));
}

TEST_CASE("inlined calls become frames, lane by lane", "[trace]") {
  Trace trace{.functions = {{"main"}, {"outer"}, {"inner"}}};
  const std::vector<ir::InlinedCall> inlined{{.function = 1}, {.function = 2, .parent = 0}, {.function = 2}};
  TraceBuilder builder(trace);
  builder.enter(0b11, 0, {}, 0);
  builder.switchInlined(0b01, inlined, 1, 1);
  builder.scope(0b11, 1, 2);
  builder.switchInlined(0b11, inlined, 0, 3);
  builder.switchInlined(0b11, inlined, 2, 4);
  builder.scope(0b11, -1, 5);
  builder.exit(0b11, 6);
  CHECK(storyOf(trace, 0) ==
        "enter main; enter outer; enter inner; exit inner; exit outer; enter inner; exit inner; exit main; ");
  CHECK(storyOf(trace, 1) == "enter main; enter outer; exit outer; enter inner; exit inner; exit main; ");
  trace.lanes[0].recorded = true;
  CHECK_NOTHROW(readTrace(exported(trace, TraceFormat::Json), "balanced"));
}

TEST_CASE("a trace, its checkpoints and its index take at most 24 bytes for each scalar write", "[trace]") {
  // Scalars, calls and branches make the fewest words for each event.
  const auto session = sessionOf(R"(float twice(float x) { return x + x; }
  void main() {
    float sum = 0.0;
    for (int i = 0; i < 2000; i++) { if (i % 2 == 0) { sum += twice(1.0); } }
  })");
  std::size_t writes = 0;
  TraceEvent event;
  for (EventLog::Reader reader = session->trace().events.read(); reader.next(event);) {
    writes += event.site->slots.size() * std::popcount(event.lanes);
  }
  CHECK(session->trace().events.bytes() + session->cursor().replay().checkpointBytes() +
            session->cursor().index().bytes() <=
        24 * writes);
}

}  // namespace fragstep::testing
