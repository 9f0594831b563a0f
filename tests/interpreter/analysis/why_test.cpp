#include "interpreter/analysis/why/why.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "interpreter/trace/replay/sample_footprint.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/refusal.h"

namespace fragstep::testing {
namespace {

Explanation explained(Scene scene, Pixel pixel, const WhyTarget& target = {}) {
  Explanation explanation(std::make_shared<const AnalysedRun>(analysed(std::move(scene))), pixel, target, {});
  explanation.grow({}, {});
  return explanation;
}

WhyTarget valueAt(int line, const std::string& expression) {
  return {.expression = ProbeRequest{{"a.frag", line}, expression, {}}};
}

std::string linesBehind(Scene scene, Pixel pixel, const WhyTarget& target = {}) {
  const Explanation explanation = explained(std::move(scene), pixel, target);
  return fmt::format("{}", fmt::join(explanation.ownLines().at("a.frag"), " "));
}

// "name=value@line[operands]"
std::string treeOf(const Explanation& explanation, std::size_t depth, std::size_t index = 0) {
  const WhyNode& node = explanation.nodes()[index];
  std::vector<std::string> operands;
  for (const std::size_t operand : depth > 0 ? node.operands : std::vector<std::size_t>{})
    operands.push_back(treeOf(explanation, depth - 1, operand));
  return fmt::format("{}={}@{}", node.name, node.value, node.place.line) +
         (operands.empty() ? "" : fmt::format("[{}]", fmt::join(operands, " ")));
}

TEST_CASE("why follows single components through stores, indices and calls", "[analysis]") {
  const Scene scene = sceneOfMain(R"(vec2 v;
    v.x = 1.;
    v.y = 2.;
    vec2 w = v * 3.;
    S s[2];
    int i = int(x);
    s[i].b = w.y;
    s[0].a = 7.;
    float r; copy(s[1].b, r);)",
                                  "struct S { float a, b; }; void copy(float from, out float to) { to = from; }");
  CHECK(linesBehind(scene, {1, 0}, valueAt(11, "r")) == "2 5 6 8 9 11");
  CHECK(treeOf(explained(scene, {1, 0}, valueAt(11, "r")), 4) ==
        "r=6@11[to=6@2[from=6@11[s[1].b=6@9[w.y=6@6 i=1@8]]]]");
  const Explanation unset = explained(scene, {0, 0}, valueAt(11, "s[1].b"));
  CHECK(unset.nodes()[0].kind == WhyNode::Kind::Unset);
}

TEST_CASE("why follows branches, earlier jumps and conditional expressions, but not what has rejoined", "[analysis]") {
  const Scene scene = analysedScene(R"(float pick(float v) {
      if (v > 2.)
        return 1.;
      return 5.;
    }
    void main() {
      float x = gl_FragCoord.x, a = 0., b = 0.;
      for (int i = 0; i < 3; i++) {
        if (x > 9.) break;
        if (x > 8.) continue;
        a = 1.;
      }
      if (x > 7.) b = 1.;
      float c = 2.;
      float d = pick(x);
      bool near = x < 1.;
      float e = near ? 1. : 2.;
      if (near)
        c += 0.;
    })");
  CHECK(linesBehind(scene, {0, 0}, valueAt(14, "a")) == "7 8 9 10 11");
  CHECK(linesBehind(scene, {0, 0}, valueAt(14, "c")) == "14");
  CHECK(linesBehind(scene, {0, 0}, valueAt(15, "d")) == "2 4 7 15");
  CHECK(treeOf(explained(scene, {0, 0}, valueAt(17, "e")), 2) == "e=1@17[near=true@17[near=true@16]]");
  CHECK(linesBehind(scene, {0, 0}, valueAt(19, "b")) == "7");
  CHECK(refusalOf([&] { explained(scene, {2, 0}, valueAt(19, "b")); }) ==
        "a.frag:19: error: pixel 2,0 does not run this line");
}

// "line of the assignment:value<-test=outcome" for each skipped assignment in the tree.
std::string skipsIn(const Explanation& explanation) {
  std::vector<std::string> skips;
  for (const WhyNode& node : explanation.nodes()) {
    if (node.kind != WhyNode::Kind::Skipped) continue;
    const WhyNode& test = explanation.nodes()[node.operands.at(0)];
    skips.push_back(fmt::format("{}:{}<-{}={}", node.place.line, node.value, test.name, test.value));
  }
  return fmt::format("{}", fmt::join(skips, ", "));
}

// `body` starts on line 4, after `float a = 0.;`. In the pixel, x is 1.
std::string skipsOf(const std::string& body, const std::string& globals = "") {
  return skipsIn(explained(sceneOfMain("float a = 0.;\n" + body + "\ncolor.r = a;", globals), {1, 0}));
}

TEST_CASE("why names the branch that skipped an assignment, and explains its condition", "[analysis]") {
  const Scene scene = sceneOfMain("float a = 0., d = x * 2.;\nif (d < 1.)\na = 1.;\ncolor.r = a;");
  const Explanation explanation = explained(scene, {1, 0}, valueAt(6, "a"));
  CHECK(treeOf(explanation, 3) == "a=0@3[a = 1.;=skipped@5[d < 1.=false@4[d=2@3]]]");
  CHECK(explanation.ownLines().at("a.frag") == std::set{3});
  CHECK(explanation.skippedLines().at("a.frag") == std::set{5});
  CHECK(skipsIn(explained(scene, {0, 0})).empty());

  CHECK(skipsOf("if (x > 0.) {} else\na = 1.;") == "5:skipped<-x > 0.=true");
  CHECK(skipsOf("if (x > 0.)\nif (x > 5.)\na = 1.;") == "6:skipped<-x > 5.=false");
  CHECK(skipsOf("if (x > 5.)\nif (x > 0.)\na = 1.;") == "6:skipped<-x > 5.=false");
  CHECK(skipsOf("x > 5. && ++a > 0.;") == "4:skipped<-x > 5.=false");
  CHECK(skipsOf("switch (int(x)) {\ncase 0: a = 1.; break;\ncase 1: break;\ndefault: a = 2.; }") ==
        "5:skipped<-int(x) == 0=false, 7:skipped<-int(x) == 1=true");
}

TEST_CASE("why finds assignments that jumps, empty loops and callees skipped", "[analysis]") {
  CHECK(skipsOf("for (int i = 1; i < int(x); i++)\na = 1.;") == "5:skipped<-i < int(x)=false");
  CHECK(skipsOf("for (int i = 0; i < 3; i++) {\nif (x > 0.) continue;\na = 1.; }") == "6:skipped 3 times<-x > 0.=true");
  CHECK(skipsOf("for (int i = 0; i < 3; i++) {\nif (x > 0.) break;\na = 1.; }") == "6:skipped<-x > 0.=true");
  CHECK(skipsOf("f(x, a);", "void f(float v, out float o) { if (v > 0.) return; o = 1.; }") ==
        "2:skipped<-v > 0.=true");
  CHECK(skipsOf("f(x, a);", "void f(float v, inout float o) { if (v > 5.) o = 1.; }") == "2:skipped<-v > 5.=false");
  CHECK(skipsOf("if (x > 5.)\nf(a);", "void f(out float o) { o = 1.; }") == "5:skipped<-x > 5.=false");
  const std::string setter = "float g = 0.; void set() { g = 1.; } void f(float v) { if (v > 5.) set(); }";
  CHECK(skipsOf("f(x); a = g;", setter) == "2:skipped<-v > 5.=false");
}

TEST_CASE("why leaves out skipped assignments that could not have changed the value", "[analysis]") {
  CHECK(skipsOf("if (x > 5.) a = 1.;\na = 2.;").empty());
  CHECK(skipsOf("if (x > 5.) a = 1.; else a = 2.;").empty());
  CHECK(skipsOf("for (int i = 0; i < 2; i++) a += 1.;").empty());
  CHECK(skipsOf("vec2 v = vec2(0); if (x > 5.) v.y = 1.; a = v.x;").empty());
  CHECK(skipsOf("vec2 v[2] = vec2[](vec2(0), vec2(0)); if (x > 5.) v[int(y)].y = 1.; a = v[1].x;").empty());
  CHECK(skipsOf("vec2 v[2] = vec2[](vec2(0), vec2(0)); if (x > 5.) v[int(y)].x = 1.; a = v[1].x;") ==
        "4:skipped<-x > 5.=false");
  CHECK(skipsOf("float b = 0.; a = b; if (x > 5.) b = 1.;").empty());
  CHECK(skipsOf("for (int i = 0; i < 2; i++) { float b; if (x > 5.) b = 1.; a = b; }") == "4:skipped<-x > 5.=false");
}

TEST_CASE("a paused variable's why has the assignments skipped so far, even if it is unset", "[analysis]") {
  const Scene scene = sceneOfMain("float a = 0., b;\nif (x > 5.)\na = b = 1.;\nif (x > 6.)\na = 2.;\ncolor.r = 1.;");
  const auto session = sessionAt(analysed(scene), {.invocation = {.pixel = {1, 0}}});
  const auto skipsAt = [&](int line, const std::string& name) {
    REQUIRE(seekPlace(session->cursor(), {"a.frag", line}));
    return skipsIn(explained(scene, {1, 0},
                             targetAt(session->trace(), session->cursor().lane(), session->cursor().position(),
                                      *session->inspector().evaluate(name).value->part)));
  };
  CHECK(skipsAt(4, "a").empty());
  CHECK(skipsAt(6, "a") == "5:skipped<-x > 5.=false");
  CHECK(skipsAt(8, "a") == "5:skipped<-x > 5.=false, 7:skipped<-x > 6.=false");
  CHECK(skipsAt(8, "b") == "5:skipped<-x > 5.=false");
}

TEST_CASE("why explains a discard, and a variable as the debugger shows it", "[analysis]") {
  const Scene scene = sceneOfMain("for (int i = 0; i < 4; i++)\ncolor.g += x;\nif (y > 2.)\ndiscard;");
  CHECK(treeOf(explained(scene, {1, 3}), 1) == "the pixel=discarded@6[y > 2.=true@5]");

  const AnalysedRun subject = analysed(scene);
  const auto session = sessionAt(subject, {.invocation = {.pixel = {3, 0}}});
  REQUIRE(seekPlace(session->cursor(), {"a.frag", 4, 2}));
  const Explanation explanation =
      explained(scene, {3, 0},
                targetAt(session->trace(), session->cursor().lane(), session->cursor().position(),
                         *session->inspector().evaluate("color.g").value->part));
  CHECK(treeOf(explanation, 1) == "color.y=6@4[color.y=3@4 x=3@2 i < 4=true@3]");
  session->cursor().seekStep(explanation.nodes()[0].step.step);
  CHECK(shown(session->inspector().evaluate("i")) == "1");
}

TEST_CASE("a NaN is followed past a clamp, through a derivative, and into the frame that made it", "[analysis]") {
  const auto originOf = [](Scene scene, Pixel pixel) {
    const std::optional<NanOrigin> origin = explained(std::move(scene), pixel).followNan({});
    if (!origin) return std::string("none");
    return fmt::format("{}:{} {} frame {} pixel {},{}{}", origin->place.file, origin->place.line, origin->operands,
                       origin->step.run.frame, origin->step.invocation.pixel.x, origin->step.invocation.pixel.y,
                       origin->reachesTarget ? "" : " hidden");
  };
  const Scene hidden = sceneOfMain("float unused = log(-1. - x);\nfloat r = sqrt(x - 1.);\ncolor.r = max(r * 2., 0.);");
  CHECK(originOf(hidden, {0, 0}) == "a.frag:4 sqrt(-1) frame 0 pixel 0,0 hidden");
  CHECK(originOf(hidden, {1, 0}) == "none");
  CHECK(originOf(sceneOfMain("float r = sqrt(x - 1.);\ncolor.r = dFdx(r);"), {1, 0}) ==
        "a.frag:3 sqrt(-1) frame 0 pixel 0,0");
  CHECK(originOf(sceneWithNanInBuffer(4), {0, 2}) == "Buffer A:4 sqrt(-2) frame 1 pixel 1,2");

  const Explanation explanation = explained(sceneWithNanInBuffer(1), {0, 2});
  CHECK(explanation.nodes()[1].writer == "Buffer A, frame 1, pixel 1,2");
  CHECK(explanation.lines().at("Buffer A") == std::set{2, 3, 4});
}

TEST_CASE("the path to a NaN opens down to the statement that made it", "[analysis]") {
  const auto pathOf = [](Scene scene, Pixel pixel) {
    Explanation explanation(std::make_shared<const AnalysedRun>(analysed(std::move(scene))), pixel, {}, {});
    std::string text;
    for (const std::size_t node : explanation.openPathToNan({}))
      text += fmt::format("{}:{} ", explanation.nodes()[node].place.file, explanation.nodes()[node].place.line);
    return text;
  };
  const Scene hidden =
      sceneOfMain("float a = x + 1.;\nfloat r = sqrt(-a);\nfloat s = a * r;\ncolor = vec4(max(s, a));");
  CHECK(pathOf(hidden, {0, 0}) == "a.frag:6 a.frag:5 a.frag:4 ");
  CHECK(pathOf(sceneWithNanInBuffer(1), {0, 2}) == "a.frag:2 a.frag:2 Buffer A:4 ");
}

TEST_CASE("why and the trace give a sample's level, texels and weights", "[analysis]") {
  Scene scene = sceneWithNanInBuffer(0);
  scene.code.passes[1].source.text =
      "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p * vec2(.25, .5)); }";
  scene.code.passes[1].textures["iChannel0"].sampler = {.filter = Filter::Mipmap, .wrap = Wrap::Clamp};
  // A pixel's step in y is two texels, so level 1 is read. There pixel 1,0 lands on 0.75, 0.5.
  const auto session = sessionAt(analysed(scene), {.invocation = {.pixel = {1, 0}}});
  const std::optional<SampleFootprint> traced =
      footprintOfSample(session->trace(), *session->run(), 1, session->inspector().samples().at(0));
  for (const std::optional<SampleFootprint>& footprint : {traced, explained(scene, {1, 0}).nodes().at(1).footprint}) {
    REQUIRE(footprint);
    CHECK(footprint->level == 1);
    CHECK(footprint->gradients == std::array<std::array<float, 2>, 2>{{{1, 0}, {0, 2}}});
    CHECK(summaryOf(*footprint) == "texels 0,0 at level 1 (75%), 1,0 at level 1 (25%)");
  }
}

TEST_CASE("a question about a buffer reads no texel, and so has no writer", "[analysis]") {
  Scene scene = sceneWithNanInBuffer(1);
  scene.code.passes[1].source.text =
      "void mainImage(out vec4 c, vec2 p) { c = vec4(textureSize(iChannel0, 0), 0, 1); }";
  const Explanation explanation = explained(scene, {0, 2});
  CHECK(explanation.nodes()[0].value.starts_with("(4, 4, 0"));
  for (const WhyNode& node : explanation.nodes()) CHECK(node.writer.empty());
}

TEST_CASE("the tree of a long loop is bounded, and its lines are complete", "[analysis]") {
  const Explanation explanation =
      explained(sceneOfMain("float t = y;\nfor (int i = 0; i < 500; i++)\nt += t * x;\ncolor.r = t;"), {0, 0});
  CHECK(explanation.nodes().size() < Explanation::Bounds{}.nodes + 10);
  CHECK(explanation.ownLines().at("a.frag") == std::set{2, 3, 4, 5, 6});
}

}  // namespace
}  // namespace fragstep::testing
