#include <array>
#include <string>
#include <utility>

#include "interpreter/analysis/diff/diff.h"
#include "interpreter/analysis/probe/probe_picture.h"
#include "interpreter/analysis/profile/profile.h"
#include "interpreter/analysis/scan/scan.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// Draws the quad twice over 4x4 pixels: instance 0 in front of instance 1. Each body starts on line 3 of its file.
Scene twoLayers(const std::string& vertexBody, const std::string& fragmentBody) {
  Scene scene = analysedScene("#version 450\nflat in int layer; out vec4 color; void main() { color = vec4(1);\n" +
                              fragmentBody + "\n}\n");
  scene.code.passes[0].vertex =
      VertexCode{SceneSource{.name = "a.vert",
                             .text = "#version 450\nin vec3 position; flat out int layer; uniform float scale; void "
                                     "main() { layer = gl_InstanceID; "
                                     "gl_Position = vec4(position.xy, 0.5 * float(layer), 1);\n" +
                                     vertexBody + "\n}\n"}};
  DrawInputs& draw = editDrawInputs(scene, 0);
  draw.mesh = "quad";
  draw.instances = 2;
  return scene;
}

TEST_CASE("a finding in a vertex shader names its vertex and its step", "[scan][draws]") {
  const AnalysedRun subject = analysed(twoLayers("float a = 1.;\nfloat b = sqrt(layer == 1 ? position.x : a);", ""));
  const Scan scan = scanRun(subject, {}, {});
  REQUIRE(scan.findings.size() == 1);
  const Finding& finding = scan.findings[0];
  CHECK(finding.place.lineText() == "a.vert:4");
  CHECK(finding.message() == "sqrt of a negative number: sqrt(-1)");
  CHECK(finding.extent() == "2 vertices");
  CHECK(finding.first.instance == 1);
  const std::optional<StepPlace> place = stepOfFinding(subject, finding, {}, {});
  REQUIRE(place);
  CHECK(place->invocation == finding.first);
  CHECK(place->step == 3);
}

TEST_CASE("a position that is not finite is a finding at its last store", "[scan][draws]") {
  const AnalysedRun subject = analysed(twoLayers("float k = scale / scale;\nif (layer == 1) gl_Position.x *= k;", ""));
  const Scan scan = scanRun(subject, {.muted = {FaultKind::DivisionByZero}}, {});
  REQUIRE(scan.findings.size() == 1);
  const Finding& finding = scan.findings[0];
  CHECK(finding.check == FaultKind::NanOutput);
  CHECK(finding.place.line == 4);
  CHECK(finding.vertices == 4);
  CHECK_THAT(finding.problem, ContainsSubstring("from an operation at a.vert:3"));
  CHECK(finding.unsetUniforms == std::vector<std::string>{"scale"});
  CHECK(stepOfFinding(subject, finding, {}, {})->step == 4);
}

TEST_CASE("a fault that only hidden fragments commit is a note", "[scan][draws]") {
  const auto findingFor = [](const std::string& body, bool blends = false) {
    Scene scene = twoLayers("", body);
    if (blends) {
      editDrawInputs(scene, 0).state.blend.enabled = true;
      editDrawInputs(scene, 0).state.depth.test = false;
    }
    const Scan scan = scanRun(analysed(std::move(scene)), {}, {});
    REQUIRE(scan.findings.size() == 1);
    return scan.findings[0];
  };
  const Finding behind = findingFor("color.r = sqrt(float(-layer));");
  CHECK(behind.severity == Severity::Note);
  CHECK(behind.onlyHidden);
  CHECK(behind.first.instance == 1);

  // The helpers along the diagonal, and the layer behind, do not add to the count.
  const Finding both = findingFor("color.r = sqrt(gl_FragCoord.x - 1.);");
  CHECK(both.severity == Severity::Error);
  CHECK(both.pixels == 4);
  CHECK(both.where.contains({0, 3}));
  CHECK_FALSE(both.where.contains({1, 3}));

  const Finding blended = findingFor("color.r = sqrt(float(layer - 1));", true);
  CHECK(blended.severity == Severity::Error);
  CHECK(blended.pixels == 16);
}

TEST_CASE("a probe shows the visible fragment, or every vertex", "[probe][draws]") {
  const AnalysedRun subject = analysed(twoLayers("float k = position.x + 10. * float(layer);",
                                                 "if (gl_FragCoord.x < 1. && layer == 0) discard;\ncolor.r = 0.;"));
  const Probe ofFragments = probeFrame(subject, {{"a.frag", 4}, "layer"}, {});
  for (std::size_t pixel = 0; pixel < 16; ++pixel) CHECK(ofFragments.number(pixel, 0) == (pixel % 4 == 0 ? 1 : 0));

  const Probe ofVertices = probeFrame(subject.inStage(ir::Stage::Vertex), {{"a.vert", 3}, "k"}, {});
  const ProbeSummary summary = summarise(ofVertices);
  CHECK(summary.reached == 8);
  CHECK(summary.extremes.at(0) == ValueRange{-1, 11});
  CHECK(ofVertices.nameOf({5, 0}) == "vertex 1 of instance 1");
}

TEST_CASE("a profile counts vertices, and fragments without their helpers", "[profile][draws]") {
  const Profile profile = profileFrame(analysed(twoLayers("gl_Position.z += 0.1;", "color.r = sin(color.g);")), {});
  CHECK(profile.vertices == 8);
  CHECK(profile.fragments == 32);
  std::uint64_t cost = 0;
  for (const LineProfile& line : profile.lines) {
    cost += line.cost;
    if (line.place.line == 3) CHECK(line.hits == (line.place.file == "a.vert" ? 8 : 32));
  }
  CHECK(profile.lines.front().stage == ir::Stage::Vertex);
  CHECK(profile.vertexCost > 0);
  CHECK(cost == profile.cost);
}

TEST_CASE("two vertices are compared like two pixels", "[diff][draws]") {
  const AnalysedRun subject =
      analysed(twoLayers("if (layer == 1)\ngl_Position.w = 2.;", "")).inStage(ir::Stage::Vertex);
  const PixelDiff diff(subject, std::array{Invocation::ofVertex(0, 2, 0), Invocation::ofVertex(0, 2, 1)}, {});
  REQUIRE(diff.firstBranch());
  CHECK(diff.firstBranch()->place.lineText() == "a.vert:3");
  CHECK(diff.results().colours[0][3] == 1);
  CHECK(diff.results().colours[1][3] == 2);
}

}  // namespace
}  // namespace fragstep::testing
