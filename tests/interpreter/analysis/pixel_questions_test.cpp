#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "interpreter/analysis/compare/compare.h"
#include "interpreter/analysis/diff/diff.h"
#include "interpreter/analysis/profile/function_costs.h"
#include "interpreter/analysis/profile/profile.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

// Each row's line, after a mark as the command line prints it.
std::string alignmentOf(const PixelDiff& diff) {
  std::string text;
  for (const PixelDiff::Row& row : diff.rows()) {
    const char* mark = row.branchDiffers        ? "!"
                       : row.valueDiffers       ? "*"
                       : !row.differs()         ? ""
                       : row.sides[0].present() ? "<"
                                                : ">";
    text += fmt::format("{}{} ", mark, diff.placeOfRow(row).line);
  }
  return text;
}

TEST_CASE("diff realigns after branches, calls and loops of different lengths", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float one() {
      return 1.;
    }
    void main() {
      float a = 0.;
      for (int i = 0; i < 2; i++) {
        if (gl_FragCoord.x > 1.)
          a += one();
        else
          break;
      }
      float b = one();
      gl_FragColor = vec4(a);
    })"));
  const PixelDiff diff(subject, {Pixel{0, 0}, Pixel{2, 1}}, {});
  CHECK(alignmentOf(diff) == "5 6 !7 >8 >2 >8 <10 >6 >7 >8 >2 >8 >6 12 2 12 *13 ");
  CHECK((diff.firstBranch()->place.line == 7 && diff.firstBranch()->values[1] == "true"));
  CHECK((diff.firstValue()->place.line == 13 && diff.firstValue()->name == "gl_FragColor"));
  CHECK(diff.effectsOf(diff.rows()[11], 1) == "a = 2");
  CHECK(whereIs(*sessionAt(subject, diff.stepOf(diff.rows()[14], 1))) == "one:2 main:12");

  const PixelDiff same(subject, {Pixel{2, 0}, Pixel{3, 3}}, {});
  CHECK((!same.firstBranch() && !same.firstValue()));
}

TEST_CASE("diff names the field that differs, sees a switch, and ignores the pixel's own coordinate", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(struct Light { float range, gain; };
    void mainImage(out vec4 c, vec2 p) {
      Light lights[2] = Light[](Light(1., 1.), Light(1., p.y));
      switch (int(p.x)) { case 0: discard; default: c = vec4(1); }
    })"));
  const PixelDiff diff(subject, {Pixel{0, 0}, Pixel{1, 1}}, {});
  CHECK(diff.firstValue()->name == "lights[1].gain");
  CHECK((diff.firstBranch()->place.line == 4 && diff.firstBranch()->name == "int(p.x) == 0"));
  CHECK((diff.results().discarded[0] && !diff.results().discarded[1]));
}

TEST_CASE("profile counts hits, costs and branches for the picture's pixels only", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float root(float v) {
      return sqrt(v);
    }
    void main() {
      float t = 0.;
      while (t < gl_FragCoord.x - 1.)
        t += 1.;
      gl_FragColor.r = t > 1. ? root(t) / 2. : t;
    })",
                                                     {3, 1}));
  const Profile profile = profileFrame(subject, {});
  std::string lines;
  for (const LineProfile& line : profile.lines) {
    lines += fmt::format("{}: {} {} {}", line.place.line, line.hits, line.cost, line.pixels);
    for (const BranchProfile& branch : line.branches)
      lines += fmt::format(" {}/{} {}/{}", branch.taken, branch.tests, branch.pixelsTaking, branch.pixels);
    lines += "; ";
  }
  // The loop turns 0, 1 and 2 times. Its test costs 3 with the branch, sqrt 5, and a division 4.
  CHECK(lines == "2: 1 5 1; 5: 3 0 3; 6: 6 18 3 3/6 2/3; 7: 3 3 2; 8: 3 10 3 1/3 1/3; ");
  CHECK(profile.pixelCosts == std::vector<std::uint64_t>{5, 9, 22});
  CHECK(profile.costliest == Pixel{2, 0});
}

TEST_CASE("profile charges a callee's cost to the caller that caused it", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float sum(int n) {
      float t = 0.;
      for (int i = 0; i < n; i++) t += 1.;
      return t;
    }
    float few() { return sum(1); }
    float many() { return sum(10) + 1.; }
    void main() { gl_FragColor.r = few() + many(); })",
                                                     {2, 1}));
  std::string functions;
  for (const FunctionProfile& function : profileFrame(subject, {}).functions) {
    functions += fmt::format("{} {} {} {}; ", function.name, function.calls, function.ownCost, function.totalCost);
    CHECK_FALSE(function.estimated);
  }
  // In each of two pixels, sum(n) costs 4 a turn and 2 for the last test.
  CHECK(functions == "main 2 2 100; sum 4 96 96; many 2 2 86; few 2 0 12; ");
}

TEST_CASE("profile shares out the cost of a callee that is not inlined, and says so", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float one(float v) { return v + v; }
    float once(float v) { return one(v); }
    float thrice(float v) { return one(one(one(v))); }
    void main() { gl_FragColor.r = thrice(once(gl_FragCoord.x)); })",
                                                     {1, 1}));
  const CostPlan plan(subject.program());
  CallTallies tallies(subject.program(), plan);
  LoweringOptions lowering{.counts = std::bind_front(&CallTallies::tallyOf, &tallies)};
  lowering.optimisations.inlining = false;
  const Executable executable(subject.pass().program, lowering);
  struct Counter : Observer {
    void count(std::span<const std::uint32_t> counted, LaneMask lanes, LaneValues times) override {
      for (const std::uint32_t tally : counted) runs[tally] += lanes.has(0) ? times[0] : 0;
    }
    std::vector<std::uint64_t> runs;
  } counter;
  counter.runs.resize(tallies.size());
  subject.watchPixel(executable, {0, 0}, {}, counter);
  std::string functions;
  for (const FunctionProfile& function : tallies.functions(counter.runs))
    functions += fmt::format("{} {}{}; ", function.name, function.estimated ? "~" : "", function.totalCost);
  CHECK(functions == "main ~4; one 4; thrice ~3; once ~1; ");
}

TEST_CASE("profile counts a long loop whose lanes keep changing, in whole tiles and part of one", "[analysis]") {
  const AnalysedRun subject = analysed(analysedScene(R"(float twice(float v) { return v + v; }
    void main() {
      int column = int(gl_FragCoord.x);
      for (int i = 0; i < 102000; i++) {
        if (i % 17 != column) continue;
        gl_FragColor.r += twice(1.);
      }
      if (column == 3) discard;
      gl_FragColor.g = twice(2.);
    })",
                                                     {17, 8}));
  const Profile profile = profileFrame(subject, {});
  const auto hitsOf = [&](int line) {
    return std::ranges::find(profile.lines, line, [](const LineProfile& entry) { return entry.place.line; })->hits;
  };
  // Each pixel passes the test on one turn in 17, and one column of eight is discarded.
  CHECK(hitsOf(6) == 136 * 6000);
  CHECK(hitsOf(9) == 128);
  CHECK(hitsOf(1) == 136 * 6000 + 128);
  CHECK(profile.mostCost - profile.leastCost == 1);
  CHECK(std::ranges::count(profile.pixelCosts, profile.leastCost) == 8);
}

TEST_CASE("compare ranks the worst pixels and offers the findings there", "[analysis]") {
  const AnalysedRun subject =
      analysed(sceneOfMain("color.g = smoothstep(1., 0., x);\ncolor.r = sqrt(x - 1.);\ncolor.b = 5.;\ncolor.a = 1.;"));
  Frame theirs = subject.player.render(subject.run);
  for (int y = 0; y < 4; ++y) theirs.colours[theirs.indexOf({0, y})][0] = 0.25F * static_cast<float>(y + 1);
  theirs.colours[theirs.indexOf({2, 2})][2] = 9;
  const FrameComparison shownOnly = compareWithRenderer(subject, [&] { return theirs; }, {}, {});
  CHECK((shownOnly.differing == 4 && shownOnly.greatest == 1 && shownOnly.worst[0].pixel == Pixel{0, 3}));
  REQUIRE(shownOnly.causes.size() == 2);
  CHECK(shownOnly.causes[shownOnly.worst[0].causes[0]].finding.place.line == 4);

  const FrameComparison raw = compareWithRenderer(subject, [&] { return theirs; }, {.raw = true}, {});
  CHECK((raw.differing == 5 && std::isinf(raw.greatest) && raw.worst[4].difference == 4));
  CHECK(compareWithRenderer(subject, [&] { return subject.player.render(subject.run); }, {.raw = true}, {}).differing ==
        0);
}

}  // namespace
}  // namespace fragstep::testing
