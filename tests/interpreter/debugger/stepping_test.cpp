#include <string>
#include <vector>

#include "interpreter/debugger/session/session.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kSteppedShader = R"(float square(float x) {
  return x * x;
}
float add(inout float sum, float x) {
  sum += square(x);
  return sum;
}
void main() {
  float sum = 0.0;
  for (int i = 1; i <= 4; i++)
    color.x = add(sum, float(i)) + square(0.5);
  color.y = sum;
})";

Breakpoint breakpointAt(int line, const std::string& condition = "", const std::string& hitCount = "") {
  return {.file = "test", .line = line, .condition = condition, .hitCount = hitCount, .id = line};
}

// The value of `expression` at each stop of a run to one end of the trace.
std::string stopsOf(DebugSession& session, std::string_view expression, Heading heading = Heading::Forwards) {
  std::string values;
  for (session.stepper().resume(heading); session.cursor().stop().reason == StopReason::Breakpoint;
       session.stepper().resume(heading)) {
    values += shown(session.inspector().evaluate(expression)) + " ";
  }
  return values;
}

}  // namespace

TEST_CASE("stepping goes in, over and out", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  CHECK(whereIs(*session) == "main:10");
  session->stepper().stepOver();
  session->stepper().stepOver();
  session->stepper().stepInto();
  session->stepper().stepInto();
  CHECK(whereIs(*session) == "square:3 add:6 main:12");
  session->cursor().selectFrame(1);
  session->stepper().stepOut();
  CHECK(whereIs(*session) == "main:12");
  CHECK(session->cursor().midStatement());
  CHECK(shownGroup(*session, VariableGroup::Kind::Returned) == "add()=1");
  CHECK(shown(session->inspector().evaluate("sum")) == "1");
  session->stepper().stepInto();
  CHECK(whereIs(*session) == "square:3 main:12");
  session->stepper().stepOver();
  CHECK(whereIs(*session) == "main:12");
  session->stepper().stepOver();
  CHECK(whereIs(*session) == "main:11");
  session->stepper().stepOut();
  CHECK(session->cursor().atEnd());
  session->stepper().stepInto();
  CHECK(session->cursor().atEnd());
  session->cursor().restart();
  CHECK(session->cursor().atStart());
}

TEST_CASE("stepping goes back in, over and out", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  session->stepper().resume();
  session->stepper().stepOver(Heading::Backwards);
  CHECK(whereIs(*session) == "main:13");
  session->stepper().stepOver(Heading::Backwards);
  session->stepper().stepInto(Heading::Backwards);
  CHECK(whereIs(*session) == "square:3 main:12");
  session->stepper().stepInto(Heading::Backwards);
  CHECK(whereIs(*session) == "add:7 main:12");
  session->stepper().stepOver(Heading::Backwards);
  CHECK(whereIs(*session) == "add:6 main:12");
  CHECK(shown(session->inspector().evaluate("sum")) == "14");
  session->stepper().stepOut(Heading::Backwards);
  CHECK(whereIs(*session) == "main:12");
  CHECK(shown(session->inspector().evaluate("i")) == "4");
  session->stepper().resume(Heading::Backwards);
  session->stepper().stepInto(Heading::Backwards);
  CHECK(session->cursor().atStart());
}

TEST_CASE("running to a line takes its next hit, or else its first", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  for (const std::string expected : {"1", "2", "3", "4", "1"}) {
    REQUIRE(seekLine(session->cursor(), 0, 6));
    CHECK(shown(session->inspector().evaluate("x")) == expected);
  }
  CHECK_FALSE(seekLine(session->cursor(), 0, 4));
}

TEST_CASE("breakpoints stop at the same places in both directions", "[debugger]") {
  const auto [condition, hitCount, forwards, backwards] =
      GENERATE(table<std::string, std::string, std::string, std::string>({{"", "", "1 2 3 4 ", "4 3 2 1 "},
                                                                          {"square(x) > 5.0", "", "3 4 ", "4 3 "},
                                                                          {"", "2", "2 ", "2 "},
                                                                          {"", "> 2", "3 4 ", "4 3 "},
                                                                          {"", "<2", "1 ", "1 "},
                                                                          {"", "%2", "2 4 ", "4 2 "},
                                                                          {"x > 1.0", "2", "3 ", "3 "}}));
  const auto session = sessionOf(kSteppedShader);
  session->stepper().setBreakpoints({breakpointAt(6, condition, hitCount)});
  CHECK(stopsOf(*session, "x") == forwards);
  CHECK(stopsOf(*session, "x", Heading::Backwards) == backwards);
}

TEST_CASE("a breakpoint in a skipped call stops the step, unless it is off", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  Breakpoint breakpoint = breakpointAt(7);
  session->stepper().setBreakpoints({breakpoint});
  seekLine(session->cursor(), 0, 12);
  session->stepper().stepOver();
  CHECK(whereIs(*session) == "add:7 main:12");
  CHECK(session->cursor().stop().breakpoint == 7);
  breakpoint.enabled = false;
  session->stepper().setBreakpoints({breakpoint});
  CHECK(stopsOf(*session, "x").empty());
}

TEST_CASE("a condition that cannot be evaluated stops the run and says why", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  session->stepper().setBreakpoints({breakpointAt(6, "x + 1.0")});
  session->stepper().resume();
  CHECK(session->cursor().stop().problem == "a condition must be 'bool', but this is 'float'");
  session->stepper().setBreakpoints({breakpointAt(6, "nothing > 1.0")});
  session->stepper().resume();
  CHECK_THAT(session->cursor().stop().problem, ContainsSubstring("nothing"));
}

TEST_CASE("a condition on a loop's head may name its counter", "[debugger]") {
  const auto session = sessionOf(kSteppedShader);
  session->stepper().setBreakpoints({breakpointAt(11, "i == 3")});
  CHECK(stopsOf(*session, "sum") == "14 ");
}

TEST_CASE("logpoints, printf and assertions make one log in order", "[debugger]") {
  const auto session = sessionOf(R"(void main() {
    for (int i = 0; i < 3; i++) {
      printf("i is %d\n", i);
      assert(i < 2, "too far");
    }
  })");
  Breakpoint logpoint = breakpointAt(5, "i > 0");
  logpoint.log = "twice {i * 2} {";
  session->stepper().setBreakpoints({logpoint});
  session->stepper().resume();
  REQUIRE(session->cursor().atEnd());
  std::string log;
  for (const OutputLine& line : session->stepper().output(0, session->cursor().position())) log += line.text + "|";
  CHECK(log == "i is 0|i is 1|twice 2 {|i is 2|twice 4 {|assertion failed: too far|");
  CHECK(session->stepper()
            .output(session->cursor().index().hits(0, 4)[1], session->cursor().index().hits(0, 4)[2])
            .size() == 2);
}

TEST_CASE("the lanes show who takes a branch, and the session can switch to one", "[debugger]") {
  const auto session = sessionOf(R"(void main() {
    float x = gl_FragCoord.x;
    if (x > 1.0) {
      float y = x * 2.0;
      color.x = y;
    }
    color.y = x;
  })",
                                 {1, 0});
  session->stepper().stepOver();
  CHECK(session->inspector().lanes()[0].branch == false);
  CHECK(session->inspector().lanes()[3].branch == true);
  CHECK(session->inspector().lanes()[0].active);
  seekLine(session->cursor(), 0, 6);
  CHECK_FALSE(session->inspector().lanes()[0].active);
  CHECK(session->inspector().lanes()[3].active);
  CHECK(shown(session->inspector().evaluateInLanes("x")[2]) == "0.5");
  CHECK(shown(session->inspector().evaluateInLanes("y")[3]) == "3");
  CHECK(shown(session->inspector().evaluateInLanes("y")[2]) == "error: 'y' does not exist at this point");

  session->cursor().selectLane(3);
  CHECK(lineOf(*session) == 6);
  CHECK(session->cursor().pixel() == Pixel{1, 1});
  session->cursor().selectLane(2);
  CHECK(lineOf(*session) == 4);
  session->stepper().stepOver();
  CHECK(lineOf(*session) == 8);
}

TEST_CASE("ops step one at a time with their stack, and variables follow", "[debugger]") {
  const auto session = sessionOf(R"(void main() {
    int a = int(gl_FragCoord.x) + 5;
    int b = a * 3;
    color.x = float(b);
  })");
  session->stepper().stepOver();
  const bytecode::Program& program = *session->run()->program;
  const auto op = [&]() -> const OpStep& { return session->ops().ofStep().at(session->ops().next()); };
  CHECK(op().stack.empty());
  while (program.code[op().pc].op != bytecode::Op::Apply) session->ops().step();
  REQUIRE(op().stack.size() == 2);
  CHECK(op().stack[0].scalar == ir::Scalar::Int);
  CHECK(op().stack[0].words == std::array<ir::Word, 4>{5, 6, 5, 6});
  CHECK(op().stack[1].words[0] == 3);
  session->ops().step();
  CHECK(op().stack.at(0).words[1] == 18);
  CHECK_FALSE(session->inspector().evaluate("b").value);

  while (lineOf(*session) == 4) session->ops().step();
  CHECK(session->ops().next() == 0);
  session->ops().step(Heading::Backwards);
  CHECK(lineOf(*session) == 4);
  CHECK(shown(session->inspector().evaluate("b")) == "15");
  for (int i = 0; i < 100; ++i) session->ops().step();
  CHECK(session->cursor().atEnd());
}

}  // namespace fragstep::testing
