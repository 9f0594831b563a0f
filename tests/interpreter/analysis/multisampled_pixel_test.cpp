#include <memory>
#include <string>

#include "interpreter/analysis/scan/scan.h"
#include "interpreter/analysis/why/why.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// One pixel, cleared to 8. Triangle 0 covers the three samples left of x = 0.75, and then triangle 1 the one left of
// x = 0.25. The varying `room` is the distance to the triangle's edge, so at the centre it is 0.25 and then -0.25.
std::shared_ptr<const AnalysedRun> twoEdges(const std::string& red) {
  made::Capture capture({1, 1});
  capture.index["textures"][0]["samples"] = 4;
  capture.step({{"op", "clear"}, {"image", {0, 0, 0}}, {"color", {8, 8, 8, 8}}});
  const int program = capture.program("in float room; void main() { colour = vec4(" + red + ", 8, 8, 8); }", R"(
    out float room;
    void main() {
      float edge = gl_VertexID < 3 ? 0.75 : 0.25;
      vec2 place = vec2[](vec2(edge, -7.5), vec2(edge, 8.5), vec2(edge - 8.0, 0.5))[gl_VertexID % 3];
      room = edge - place.x;
      gl_Position = vec4(2.0 * place - 1.0, 0, 1);
    })");
  capture.draw(program)["count"] = 6;
  return std::make_shared<const AnalysedRun>(analysed(capture.scene()));
}

}  // namespace

TEST_CASE("history and why account for each sample of a multisampled pixel", "[why][multisample]") {
  const std::shared_ptr<const AnalysedRun> subject = twoEdges("room > 0.0 ? 2.0 : 16.0");
  const PixelHistory history = historyOfPixel(subject->player, subject->run, {}, {});
  REQUIRE(history.fragments.size() == 2);
  CHECK(describeSamples(history.fragments[0]) == "3 of 4 samples");
  CHECK(describeSamples(history.fragments[1]) == "1 of 4 samples");
  CHECK(history.last.colour == Colour{(16 + 2 + 2 + 8) / 4.0F, 8, 8, 8});
  CHECK(history.last.colour == subject->player.render(subject->run).at({}));

  Explanation explanation(subject, Pixel{}, {}, {});
  explanation.grow({}, {});
  std::string text;
  for (const WhyNode& node : explanation.nodes()) {
    if (node.kind == WhyNode::Kind::Blend || node.kind == WhyNode::Kind::Clear)
      text += node.name + " = " + node.value + ": " + node.remark.substr(0, node.remark.find(", with")) + "\n";
  }
  CHECK(text ==
        "the pixel = (7, 8, 8, 8): the mean of 4 samples, 1 of them written\n"
        "the other samples = (4, 8, 8, 8): the mean of 3 samples, 2 of them written\n"
        "the other samples = (8, 8, 8, 8): as it was cleared\n");
}

TEST_CASE("a NaN counts, and is followed, in whichever sample it shows", "[scan][why][multisample]") {
  const auto [red, primitive] = GENERATE(table<std::string, unsigned>({{"sqrt(room)", 1}, {"sqrt(-room)", 0}}));
  const std::shared_ptr<const AnalysedRun> subject = twoEdges(red);
  const Scan scan = scanRun(*subject, {}, {});
  REQUIRE_FALSE(scan.findings.empty());
  CHECK(scan.findings[0].check == FaultKind::Domain);
  CHECK(scan.findings[0].first.primitive == primitive);
  CHECK_FALSE(scan.findings[0].onlyHidden);
  CHECK(Explanation(subject, Pixel{}, {}, {}).followNan({}).value().step.invocation.primitive == primitive);
}

}  // namespace fragstep::testing
