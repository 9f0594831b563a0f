#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/portability/behaviour_survey.h"
#include "interpreter/analysis/scan/scan.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep::testing {
namespace {

constexpr Size kRoundedSize{32, 16};
constexpr const char* kSineHash = "float h = fract(sin(x * 12.9898 + y * 78.233) * 43758.5453);\n";

std::vector<Finding> findingsOfRounded(const std::string& body, Size size = kRoundedSize,
                                       const ScanRequest& request = {}) {
  return scanRun(analysed(sceneOfMain(body, "", size)), request, {}).findings;
}

TEST_CASE("a sine hash is one note, where its error grows", "[scan][unstable]") {
  const AnalysedRun subject = analysed(sceneOfMain(
      std::string("float a = x / 3.;\n") + kSineHash + "color = vec4(h * 0.9 + a * 0.001);", "", kRoundedSize));
  const std::vector<Finding> findings = scanRun(subject, {}, {}).findings;
  REQUIRE(findings.size() == 1);
  const Finding& finding = findings[0];
  CHECK(finding.check == FaultKind::Unstable);
  CHECK(finding.severity == Severity::Note);
  CHECK(finding.place.line == 4);
  CHECK_THAT(finding.operands, ContainsSubstring("with other rounding"));
  CHECK_THAT(finding.cure, ContainsSubstring("hash integers"));
  CHECK(finding.where.count() == finding.pixels);
  CHECK(finding.where.contains(finding.firstPixel));
  for (const Pixel pixel : {finding.firstPixel, Pixel{1, 1}}) {
    const std::optional<StepPlace> place = stepOfFinding(subject, finding, pixel, {});
    REQUIRE(place);
    CHECK(place->step == 3);  // After the two statements of line 2, and line 3.
  }
  CHECK(scanRun(subject, {.muted = {FaultKind::Unstable}}, {}).findings.empty());
}

TEST_CASE("the blame goes to the error that shows, past a hash that does not", "[scan][unstable]") {
  const std::vector<Finding> findings = findingsOfRounded(std::string(kSineHash) +
                                                          "float v = (x + y * 32. + 0.5) / 513.;\n"
                                                          "for (int i = 0; i < 60; ++i)\n"
                                                          "  v = 3.99 * v * (1. - v);\n"
                                                          "color = vec4(min(v, h + 5.) + h * 0.001);");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].place.line == 6);
  CHECK_THAT(findings[0].problem, ContainsSubstring("loop"));
}

TEST_CASE("an error is followed through the branch that it turns", "[scan][unstable]") {
  const std::vector<Finding> findings =
      findingsOfRounded(std::string(kSineHash) +
                        "float sum = 0.;\nfor (int i = 0; i < 9; ++i) {\nif (float(i) > h * 9.) break;\n"
                        "sum += 0.125; }\ncolor = vec4(sum);");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].place.line == 3);
}

TEST_CASE("a threshold that decides the whole picture is a warning", "[scan][unstable]") {
  // 0.1f * 10 is a little over 1, which it rounds to, but may round up.
  const std::vector<Finding> findings = findingsOfRounded("float tenth = 0.1;\ncolor = vec4(tenth * 10. == 1.);");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].severity == Severity::Warning);
  CHECK(findings[0].place.line == 4);
  CHECK_THAT(findings[0].operands, ContainsSubstring("1 == 1 is true"));
}

TEST_CASE("what only looks unstable has no finding", "[scan][unstable]") {
  const std::string body =
      GENERATE(as<std::string>(),
               // Edges that run exactly through pixels.
               "color = vec4(step(x * 0.1 * 3., y * 0.3));", "color = vec4(fract((x + y) / 3. * 0.3));",
               "uint h = uint(x) * 2654435761u ^ uint(y) * 40503u; color = vec4(float(h >> 8) / 16777216.);",
               std::string(kSineHash) + "color = vec4(x / 32. + h / 255.);",  // A dither.
               std::string(kSineHash) + "color = vec4(h + 1.);",              // Too bright to show.
               "float v = x / 33.; for (int i = 0; i < 60; ++i) v = 2.5 * v * (1. - v); color = vec4(v);");
  CAPTURE(body);
  CHECK(findingsOfRounded(body).empty());
}

TEST_CASE("a hash is a finding where it makes the picture, and not where it is a detail", "[scan][unstable]") {
  CHECK(findingsOfRounded(std::string(kSineHash) + "color = vec4(x < 16. ? h : 0.);").size() == 1);
  CHECK(findingsOfRounded(std::string(kSineHash) + "color = vec4(x < 4. ? h : 0.);").empty());
}

TEST_CASE("lost precision is not also called unstable", "[scan][unstable]") {
  // A quad's neighbours decide the derivative, so the error reaches a pixel whose own sum has not moved.
  const std::string use = GENERATE("sin(w * 4.)", "sin(w * 4.) * 0.1 + dFdx(w) * 8.");
  const std::vector<Finding> findings = findingsOfRounded("float w = x / 33. + 1048576.;\ncolor = vec4(" + use + ");");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].check == FaultKind::PrecisionLoss);
}

TEST_CASE("a large picture is sampled, unless its pixels are asked for", "[scan][unstable]") {
  const std::string body = std::string(kSineHash) + "color = vec4(x < 64. ? h : 0.);";
  const std::vector<Finding> sampled = findingsOfRounded(body, {128, 64}, {.pixelSetBytes = 0});
  const std::vector<Finding> whole = findingsOfRounded(body, {128, 64});
  REQUIRE(sampled.size() == 1);
  REQUIRE(whole.size() == 1);
  CHECK(sampled[0].extent().starts_with("about "));
  CHECK(sampled[0].span == whole[0].span);
  CHECK(whole[0].pixels > 64 * 32);
  CHECK(whole[0].pixels <= 64 * 64);
}

TEST_CASE("a hash on a mesh is blamed in the stage that has it", "[scan][unstable][draws]") {
  const bool inVertex = GENERATE(true, false);
  Scene scene = inVertex ? layersScene("lifted = -fract(sin(place.x * 1234.567 + place.y * 7654.321) * 43758.5453);")
                         : layersScene("", "colour.r = fract(sin(lifted * 1234.567) * 43758.5453);");
  scene.inputs.size = {128, 64};
  const std::vector<Finding> findings = scanRun(analysed(scene), {.pixelSetBytes = 0}, {}).findings;
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].check == FaultKind::Unstable);
  CHECK(findings[0].place.lineText() == (inVertex ? "a.vert:10" : "a.frag:6"));
}

TEST_CASE("a survey tells which behaviours change which pixels", "[behaviours]") {
  const Player player = playerOfScene(
      sceneOfMain("float unset; color = vec4(x < 4. ? unset : x < 12. ? max(sqrt(-x), 0.5) : 1.);", "", kRoundedSize));
  const BehaviourSurvey survey(player, {}, {});
  std::vector<std::size_t> changed;
  for (const AllowedBehaviour& behaviour : kAllowedBehaviours)
    changed.push_back(kRoundedSize.pixels() - survey.outcomeOf(behaviour, {}).changes.count(ChangedPixels::Mark::Same));
  CHECK(changed == std::vector<std::size_t>{0, 0, 0, 4 * 16, 8 * 16, 0});
}

TEST_CASE("behaviours are chosen by name", "[behaviours]") {
  CompileOptions options;
  addBehaviours(options, "keep-nan,none,FMA, rounding=7,16-bit");
  CHECK(options.behaviours == Behaviours{.otherRounding = true, .fusedMultiplyAdd = true, .seed = 7});
  CHECK(options.mediump16);
  CHECK(namesOf(options.behaviours) == std::vector<std::string>{"rounding=7", "fma"});
  for (const char* bad :
       {"", "fma,", "fast", "fma=2", "rounding=0", "rounding=-1", "rounding=1x", "rounding=9999999999"})
    CHECK_THROWS_AS(addBehaviours(options, bad), InputError);
}

}  // namespace
}  // namespace fragstep::testing
