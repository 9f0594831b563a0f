#include "interpreter/analysis/probe/probe.h"

#include <algorithm>

#include <fmt/format.h>

#include "interpreter/analysis/probe/histogram.h"
#include "interpreter/analysis/probe/line_choice.h"
#include "interpreter/analysis/probe/probe_picture.h"
#include "interpreter/analysis/probe/statement_sites.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/refusal.h"

namespace fragstep::testing {
namespace {

// The first component along the bottom row; "-" where it is not reached.
std::string probedRow(const AnalysedRun& subject, int line, const std::string& expression,
                      std::string_view hit = "last", int column = 0) {
  const Probe probe = probeFrame(subject, {{"a.frag", line, column}, expression, parseHit(hit)}, {});
  std::string row;
  for (std::size_t x = 0; x < 4; ++x) row += probe.reached(x) ? fmt::format("{} ", probe.number(x, 0)) : "- ";
  return row;
}

TEST_CASE("a probe looks after a statement, or before a jump or a branch, at the chosen hit", "[analysis]") {
  const AnalysedRun subject = analysed(sceneOfMain(R"(float t = 0.;
    for (int i = 0; i < int(x); i++) {
      t += 10.;
    }
    if (t++ > 15.) t = 99.;
    float a = 1.; float b = a +
      x;
    if (x > 2.)
      discard;
    color.r = t;)"));
  CHECK(probedRow(subject, 5, "t") == "- 10 20 30 ");
  CHECK(probedRow(subject, 5, "t", "first") == "- 10 10 10 ");
  CHECK(probedRow(subject, 5, "t + float(i)", "2") == "- - 21 21 ");
  CHECK(summarise(probeFrame(subject, {{"a.frag", 5}, "t", parseHit("2")}, {})).reached == 8);
  CHECK(probedRow(subject, 4, "i") == "0 1 2 3 ");
  CHECK(probedRow(subject, 7, "t") == "0 10 20 30 ");
  CHECK(probedRow(subject, 7, "t", "last", 20) == "- - 99 99 ");
  CHECK(probedRow(subject, 8, "b") == "1 2 3 4 ");
  CHECK(probedRow(subject, 9, "b") == "1 2 3 4 ");
  CHECK(probedRow(subject, 11, "x") == "- - - 3 ");
  CHECK(probedRow(subject, 12, "color.r") == "1 11 99 - ");
  CHECK(probedRow(subject, 8, "dFdx(t)") == "10 10 0 0 ");

  CHECK(probedRow(subject, 5, "t == 20.") == "- 0 1 0 ");
  CHECK(probedRow(subject, 5, "t == 20.", "true") == "- 0 1 1 ");
  const auto session =
      sessionAt(subject, *stepOfProbe(subject, {{"a.frag", 5}, "t == 20.", parseHit("true")}, {3, 0}, {}));
  CHECK(whereIs(*session) == "main:5");
  CHECK(shown(session->inspector().evaluate("i")) == "1");
}

TEST_CASE("a probe's side effects and calls leave the shader's run alone", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float seed = 0.;
    float next(float by) {
      seed += by;
      return seed;
    }
    void main() {
      for (int i = 0; i < 3; i++)
        gl_FragColor.r = next(1.);
    })"));
  CHECK(probedRow(subject, 8, "next(100.)") == "103 103 103 103 ");
  CHECK(probedRow(subject, 3, "next(100.) + by") == "104 104 104 104 ");
  CHECK(probedRow(subject, 8, "i += 5", "3") == "7 7 7 7 ");
}

TEST_CASE("a probe that cannot be made says why", "[analysis]") {
  const AnalysedRun subject =
      analysed(sceneOfMain("{ float inner[2]; }\n\ncolor.r = x;", "float drop() { discard; return 1.; }"));
  const auto refusal = [&](int line, const std::string& text, std::string_view hit = "last") {
    return refusalOf([&] { probedRow(subject, line, text, hit); });
  };
  CHECK(refusal(4, "x") == "a.frag:4: error: there is no statement on this line; the nearest is on line 5");
  CHECK_THAT(refusal(99, "x"), ContainsSubstring("no statement"));
  CHECK_THAT(refusal(5, "inner[0]"), ContainsSubstring("a.frag:5:1: error: cannot evaluate 'inner[0]' here"));
  CHECK_THAT(refusal(3, "inner"), ContainsSubstring("probe a scalar, vector or matrix"));
  CHECK_THAT(refusal(5, "drop()"), ContainsSubstring("discard"));
  CHECK_THAT(refusal(5, "x", "true"), ContainsSubstring("needs a bool"));
  CHECK_THAT(refusal(5, "x", "0"), ContainsSubstring("a number from 1"));
}

TEST_CASE("evenly spread whole numbers give a flat histogram", "[analysis]") {
  Scene scene = sceneOfMain("color.r = x;");
  scene.inputs.size = {101, 1};
  const AnalysedRun subject = analysed(scene);
  const auto histogram = [&](const char* expression, const ProbeLook& look = {}) {
    const Probe probe = probeFrame(subject, {{"a.frag", 3}, expression, {}}, {});
    return histogramOf(probe, legendOf(probe, summarise(probe), look), 10);
  };
  using Counts = std::vector<std::size_t>;
  // x takes each value from 0 to 100 once, which is 7 rounds of 13 values and ten more.
  Counts sevens(13, 8);
  std::fill(sevens.begin() + 10, sevens.end(), 7);
  CHECK(histogram("int(x) % 13").counts == sevens);
  CHECK(histogram("float(int(x) % 13) - 20.").counts == sevens);
  CHECK(histogram("int(x) % 13 * 7").counts == sevens);
  CHECK(histogram("int(x) % 13 * 7").label(2) == "14");
  CHECK(histogram("x < 1.").counts == Counts{100, 1});
  // Six bins of 17 numbers fall only one short.
  CHECK(histogram("int(x)").counts == Counts{17, 17, 17, 17, 17, 16});
  CHECK(histogram("int(x)").label(5) == "85 to 100");
  CHECK(histogram("int(x)", {.range = ProbeLook::Range::Fixed, .fixed = {0.5, 3.5}}).counts == Counts{2, 1, 98});
  CHECK_FALSE(histogram("x / 2.").isWhole());
  CHECK(histogram("x / 2.").counts.size() == 10);
}

TEST_CASE("a probe's picture has a range, a histogram and marks", "[analysis]") {
  const AnalysedRun subject = analysed(sceneOfMain("if (y > 0.)\ncolor.r = y > 2. ? sqrt(-x - 1.) : x - 1.;"));
  const Probe probe = probeFrame(subject, {{"a.frag", 4}, "color.r", {}}, {});
  const ProbeSummary summary = summarise(probe);
  CHECK((summary.reached == 12 && summary.nan == 4 && summary.firstNan == Pixel{0, 3}));
  const ProbeLegend legend = legendOf(probe, summary, {});
  CHECK(legend.range == ValueRange{-1, 2});
  CHECK(legendOf(probe, summary, {.range = ProbeLook::Range::Signed}).range == ValueRange{-2, 2});
  CHECK(histogramOf(probe, legend, 3).counts == std::vector<std::size_t>{2, 2, 2, 2});
  const Frame picture = paintProbe(probe, legend);
  CHECK(picture.at({0, 0}) == hatchColour({0, 0}));
  CHECK(picture.at({3, 1}) == colourOnScale(ColourScale::Rising, 1));
  CHECK(picture.at({2, 3}) == kNanColour);
}

TEST_CASE("thumbnails sample each assignment of a function in one run", "[analysis]") {
  const AnalysedRun subject = analysed(sceneOfMain("vec2 p = vec2(x, y);\nif (x > 8.)\np.y *= 2.;", "", {32, 16}));
  std::vector<ProbeRequest> requests;
  for (const Assignment& one : assignmentsAround(*subject.pass().module, {"a.frag", 4}))
    requests.push_back({one.place, one.target, {}});
  const std::vector<Probe> probes = probeThumbnails(subject, requests, 4, {});
  REQUIRE(probes.size() == 3);
  CHECK(probes[2].request.expression == "p.y");
  REQUIRE(probes[2].size == Size{4, 2});
  CHECK((!probes[2].reached(5) && probes[2].number(6, 0) == 16 && probes[1].number(6, 0) == 16));
}

TEST_CASE("a line is chosen by its file or pass", "[analysis]") {
  const Player player = playerOfScene(sceneWithNanInBuffer(2));
  CHECK(chooseLine(player, "2").run == PassRun{1, 2});
  const ChosenLine line = chooseLine(player, "A:2");
  CHECK(summarise(probeFrame({player, line.run, {}}, {line.place, "c.r", {}}, {})).extremes[0] == ValueRange{3, 3});
  CHECK_THAT(refusalOf([&] { chooseLine(player, "b.frag:2"); }), ContainsSubstring("no file or pass 'b.frag'"));
}

}  // namespace
}  // namespace fragstep::testing
