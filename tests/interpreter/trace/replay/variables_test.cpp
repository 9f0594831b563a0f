#include "interpreter/trace/replay/variables.h"

#include <vector>

#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

using Group = VariableGroup::Kind;

constexpr std::string_view kScopedShader = R"(float total = 1.0;
float split(float whole, out float rest) {
  rest = whole - 1.0;
  return 1.0;
}
void main() {
  vec2 v;
  v.y = split(4.0, v.x) + split(6.0, total);
  {
    int v = 7;
    v = 7;
    total += 1.0;
  }
  color = vec4(v, total, 1);
})";

}  // namespace

TEST_CASE("parameters are marked at entry, and an out parameter is unset", "[replay]") {
  const auto session = sessionOf(kScopedShader);
  seekHit(session->cursor(), 0, 4, 1);
  CHECK(shownGroup(*session, Group::Parameters) == "whole=6* rest=?");
  const NamedValue rest = session->inspector().variables()[0].values[1];
  CHECK(rest.atEntry);
  CHECK(rest.parameter == ir::Direction::Out);
  session->stepper().stepOver();
  CHECK(shownGroup(*session, Group::Parameters) == "whole=6 rest=5*");
  CHECK_FALSE(session->inspector().variables()[0].values[1].atEntry);
}

TEST_CASE("a selected frame shows its own variables, component by component", "[replay]") {
  const auto session = sessionOf(kScopedShader);
  seekHit(session->cursor(), 0, 4, 1);
  session->cursor().selectFrame(1);
  CHECK(shownGroup(*session, Group::Parameters).empty());
  CHECK(shownGroup(*session, Group::Returned) == "split()=1");
  const NamedValue v = session->inspector().variables()[1].values[0];
  CHECK(shown(std::vector{v.child(0), v.child(1)}) == "x=3* y=?");
  CHECK(v.child(1).path == "v.y");
  CHECK(shown(session->inspector().evaluate("v.x + total")) == "4");
  CHECK_THAT(shown(session->inspector().evaluate("whole")), ContainsSubstring("error"));
}

TEST_CASE("results show after their statement, and then go", "[replay]") {
  const auto session = sessionOf(kScopedShader);
  seekHit(session->cursor(), 0, 11, 0);
  CHECK(shownGroup(*session, Group::Returned) == "split()=1 split()=1");
  session->stepper().stepOver();
  CHECK(shownGroup(*session, Group::Returned).empty());
}

TEST_CASE("an inner variable hides an outer one until its scope closes", "[replay]") {
  const auto session = sessionOf(kScopedShader);
  seekHit(session->cursor(), 0, 12, 0);
  CHECK(shownGroup(*session, Group::Locals) == "v=(3, 2) v=7*");
  CHECK(shown(session->inspector().evaluate("v * 2")) == "14");
  session->stepper().stepOver();
  CHECK(shownGroup(*session, Group::Locals) == "v=(3, 2) v=7");
  session->stepper().stepOver();
  CHECK(shownGroup(*session, Group::Locals) == "v=(3, 2)");
  CHECK(shown(session->inspector().evaluate("v * 2")) == "(6, 4)");
  CHECK_THAT(shownGroup(*session, Group::Globals), ContainsSubstring("total=6*"));
}

TEST_CASE("the end of a run still shows main's variables and the output", "[replay]") {
  const auto session = sessionOf(kScopedShader);
  session->stepper().resume();
  CHECK(session->cursor().stop().reason == StopReason::End);
  CHECK(shownGroup(*session, Group::Locals) == "v=(3, 2)");
  CHECK_THAT(shownGroup(*session, Group::Globals), ContainsSubstring("color=(3, 2, 6, 1)*"));
}

TEST_CASE("debug information narrows scopes and names what was optimised away", "[replay]") {
  Trace trace = *traceOf("void main() {\nfloat kept = 1.0;\nfloat lost = 2.0;\ncolor.x = kept;\ncolor.y = lost; }");
  for (ir::Variable& variable : trace.variables) {
    if (variable.name == "kept") variable.scope = trace.sources.lineSpan(0, 5);
    variable.optimisedAway = variable.name == "lost";
  }
  DebugSession session(readTrace(exported(trace, TraceFormat::Json), "t.json"), nullptr);
  seekHit(session.cursor(), 0, 5, 0);
  CHECK(shownGroup(session, Group::Locals) == "lost=<optimised away> kept=1");
  CHECK_THAT(shown(session.inspector().evaluate("lost + 1.0")), ContainsSubstring("optimised away"));
  session.stepper().stepOver();
  CHECK(shownGroup(session, Group::Locals) == "lost=<optimised away>");
}

}  // namespace fragstep::testing
