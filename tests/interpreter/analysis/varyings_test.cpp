#include <memory>

#include "interpreter/analysis/scan/scan.h"
#include "interpreter/analysis/why/why.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("scan and why find a NaN that a varying's expression makes", "[analysis]") {
  Scene scene = sceneOfMain("color.r = v;", "in float v;");
  scene.code.options.varyings["v"] = "sqrt(uv.x - 0.5)";
  const auto subject = std::make_shared<const AnalysedRun>(analysed(scene));

  const Scan scan = scanRun(*subject, {}, {});
  REQUIRE(scan.findings.size() == 2);
  CHECK(scan.findings[0].problem.starts_with("the output holds NaN from the input 'v'"));
  CHECK(scan.findings[1].check == FaultKind::Domain);
  CHECK(scan.findings[1].pixels == 8);  // The left half of 4x4.
  CHECK(scan.findings[1].place.line == 2);

  const auto origin = Explanation(subject, {0, 0}, {}, {}).followNan({});
  REQUIRE(origin);
  CHECK(origin->text == "sqrt(uv.x - 0.5)");
}

TEST_CASE("a varying's expression may call the shader's functions", "[analysis]") {
  Scene scene = sceneOfMain("color.rg = vec2(a, b);", "in float a, b; float twice(float t) { return t + t; }");
  scene.code.options.varyings = {{"a", "twice(uv.x)"}, {"b", "uv.y"}};
  const Player player = playerOfScene(scene);
  CHECK(player.render(player.chosen()).at({1, 2}) == Colour{0.75f, 0.625f, 0, 0});
}

}  // namespace fragstep::testing
