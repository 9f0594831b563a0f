#include "interpreter/trace/replay/history.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "interpreter/trace/replay/timeline.h"
#include "interpreter/trace/replay/variable_history.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kHistoryShader = R"(uniform sampler2D picture;
float root(float x) {
  return sqrt(x);
}
void main() {
  vec3 v = vec3(0);
  for (int i = 0; i < 3; i++) {
    v.x = float(i / 2); v.z += 1.0;
    v.y = root(4.0 - 4.0 * float(i));
  }
  int allBits = -1;
  color = textureLod(picture, v.xz, 0.0);
})";

}  // namespace

TEST_CASE("a history has every write, and its plot keeps a single spike", "[replay]") {
  const auto session = sessionOf(R"(void main() {
  float v = 0.0;
  for (int i = 1; i <= 110000; i++) v = i == 100001 ? -5.0 : i == 7 ? sqrt(-v) : float(i);
  color = vec4(v);
})");
  session->stepper().resume();
  const VariablePart v = *session->inspector().evaluate("v").value->part;
  const VariableHistory history = historyOf(session->trace(), 0, v);
  REQUIRE(history.positions.size() == 110001);
  Replay replay = session->cursor().replay();
  CHECK(historyEntryAt(replay, 0, v, history.positions[109999]).value.text() == "109999");
  const std::vector<HistoryBucket>& buckets = history.components.at(0);
  REQUIRE(history.writesInBucket == 16);
  REQUIRE(buckets.size() == 6876);
  const HistoryBucket& spike = buckets[100001 / 16];
  CHECK(std::array{spike.first, spike.least, spike.greatest, spike.last} ==
        std::array<double, 4>{100000, -5, 100015, 100015});
  CHECK((buckets[0].hasNan && !buckets[1].hasNan));
}

TEST_CASE("a component's history has its own writes only", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  session->stepper().resume();
  const VariablePart x = *session->inspector().evaluate("v.x").value->part;
  std::string text;
  const VariableHistory history = historyOf(session->trace(), 0, x);
  Replay replay = session->cursor().replay();
  for (std::size_t write = 0; write < history.positions.size(); ++write) {
    const HistoryEntry entry = historyEntryAt(replay, 0, x, history.positions[write]);
    text += std::to_string(entry.location.line) + ":" + entry.value.text() + (history.changed[write] ? "* " : " ");
  }
  CHECK(text == "7:0* 9:0 9:0 9:1* ");

  REQUIRE(seekChange(session->cursor(), x, Heading::Backwards));
  CHECK(shown(session->inspector().evaluate("vec2(i, v.x)")) == "(2, 1)");
  CHECK(session->cursor().midStatement());
  REQUIRE(seekChange(session->cursor(), x, Heading::Backwards));
  CHECK(lineOf(*session) == 7);
  CHECK_FALSE(seekChange(session->cursor(), x, Heading::Backwards));
  REQUIRE(seekChange(session->cursor(), x, Heading::Forwards));
  CHECK(lineOf(*session) == 9);
  CHECK_FALSE(seekChange(session->cursor(), x, Heading::Forwards));
}

TEST_CASE("the next NaN is where it is first stored, and an int with its bits is none", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  REQUIRE(seekNan(session->cursor(), Heading::Forwards));
  CHECK(whereIs(*session) == "root:4 main:10");
  CHECK(shown(session->inspector().evaluate("x")) == "-4");
  REQUIRE(seekNan(session->cursor(), Heading::Forwards));
  CHECK(whereIs(*session) == "main:10");
  CHECK_FALSE(seekNan(session->cursor(), Heading::Forwards));
  REQUIRE(seekNan(session->cursor(), Heading::Backwards));
  CHECK(lineOf(*session) == 4);
}

TEST_CASE("the next sample has its texture, coordinate and result", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  REQUIRE(seekSample(session->cursor(), Heading::Forwards));
  const std::vector<TextureSample> samples = session->inspector().samples();
  REQUIRE(samples.size() == 1);
  CHECK(samples[0].texture == "picture");
  CHECK(samples[0].coordinate.text() == "(1, 3)");
  CHECK(samples[0].result.text() == "(0, 0, 0, 1)");
  CHECK_FALSE(seekSample(session->cursor(), Heading::Forwards));
}

TEST_CASE("a function's calls list their arguments and results", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  const ir::FunctionId root = session->cursor().index().calls()[1].function;
  std::string text;
  for (const CallSummary& call : callsOf(session->trace(), session->cursor().index(), root)) {
    text += shown(call.arguments) + " -> " + call.result->text() + " at " + std::to_string(call.site.line) + "; ";
  }
  CHECK(text == "x=4 -> 2 at 10; x=0 -> 0 at 10; x=-4 -> nan at 10; ");
  CHECK(countCalls(session->trace(), session->cursor().index())[root] == 3);
  session->cursor().seek(callsOf(session->trace(), session->cursor().index(), root, 1, 1).at(0).firstStep);
  CHECK(shown(session->inspector().evaluate("i", 1)) == "1");
}

TEST_CASE("a line shows its hits and what it last wrote", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  CHECK(session->cursor().index().hits(0, 10).size() == 3);
  CHECK(session->cursor().index().hits(0, 11).empty());
  CHECK(valuesOfLine(session->cursor(), 0, 7).values.empty());
  seekHit(session->cursor(), 0, 10, 1);
  CHECK(shown(valuesOfLine(session->cursor(), 0, 7).values) == "v=(0, 0, 0)");
  CHECK(shown(valuesOfLine(session->cursor(), 0, 8).values) == "i=1");
  CHECK(shown(valuesOfLine(session->cursor(), 0, 9).values) == "v.xz=(0, 2)");
  CHECK(valuesOfLine(session->cursor(), 0, 10).values.empty());
  CHECK(shown(valuesOfLine(session->cursor(), 0, 4).values) == "return=2");
}

TEST_CASE("a line's values from an earlier call or turn are marked, or gone if it is about to run", "[replay]") {
  const auto session = sessionOf(kHistoryShader);
  TraceCursor& cursor = session->cursor();
  REQUIRE(seekHit(cursor, 0, 4, 1));
  CHECK(valuesOfLine(cursor, 0, 4).values.empty());

  REQUIRE(seekHit(cursor, 0, 9, 2));  // The line has two statements, so this begins the second turn.
  CHECK(valuesOfLine(cursor, 0, 9).values.empty());
  for (const int line : {4, 10}) CHECK(valuesOfLine(cursor, 0, line).earlier);
  CHECK(shown(valuesOfLine(cursor, 0, 10).values) == "v.y=2");
  for (const int line : {7, 8}) CHECK_FALSE(valuesOfLine(cursor, 0, line).earlier);
  CHECK(shown(valuesOfLine(cursor, 0, 8).values) == "i=1");

  REQUIRE(seekHit(cursor, 0, 10, 1));
  CHECK_FALSE(valuesOfLine(cursor, 0, 9).earlier);
  CHECK(shown(valuesOfLine(cursor, 0, 9).values) == "v.xz=(0, 2)");
}

TEST_CASE("the timeline nests calls and merges those too short to draw", "[replay]") {
  const auto session = sessionOf(R"(void inner() {} void outer() { inner(); inner(); }
  void main() { for (int i = 0; i < 50; i++) outer(); })");
  const Position end = session->trace().events.size();
  const std::vector<TimelineBar> fine = timelineBars(session->cursor().index(), 0, end, 1);
  CHECK(fine.size() == 151);
  CHECK(std::ranges::count(fine, 2U, &TimelineBar::depth) == 100);
  const std::vector<TimelineBar> coarse = timelineBars(session->cursor().index(), 0, end, end / 10);
  REQUIRE(coarse.size() == 2);
  CHECK(coarse[1].calls == 50);
  CHECK(timelineBars(session->cursor().index(), fine[2].begin, fine[2].end, 1).size() == 3);
}

TEST_CASE("any iteration of any loop round the current line can be picked", "[replay]") {
  const auto session = sessionOf(R"(void main() {
    for (int row = 1; row <= 3; row++) {
      int column = 0;
      while (column < row * 2) {
        if (++column == 2) continue;
        color.x += 1.0;
      }
    }
  })");
  CHECK(session->loops().around().empty());
  seekHit(session->cursor(), 0, 7, 2);
  REQUIRE(shown(session->inspector().evaluate("ivec2(row, column)")) == "(2, 3)");
  const std::vector<LoopPlace> loops = session->loops().around();
  REQUIRE(loops.size() == 2);
  CHECK(std::tuple(loops[0].location.line, loops[0].iteration, loops[0].iterations) == std::tuple(3, 1U, 3U));
  CHECK(std::tuple(loops[1].location.line, loops[1].iteration, loops[1].iterations) == std::tuple(5, 2U, 4U));

  session->loops().seekIteration(0, 2);
  CHECK(session->loops().around()[1].iterations == 6);
  session->loops().seekIteration(1, 5);
  CHECK(lineOf(*session) == 7);
  CHECK(shown(session->inspector().evaluate("ivec2(row, column)")) == "(3, 6)");
  session->loops().seekIteration(1, 1);
  CHECK(lineOf(*session) == 6);
}

}  // namespace fragstep::testing
