#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "interpreter/analysis/scan/scan.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/settings.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/scratch_folder.h"

namespace fragstep::testing {
namespace {

// "pixels message; " for each error.
std::string errorsOf(const Scan& scan) {
  std::string text;
  for (const Finding& finding : scan.findings) {
    if (finding.severity == Severity::Error) text += fmt::format("{} {}; ", finding.pixels, finding.problem);
  }
  return text;
}

Scene sceneWithNanInputs(const std::string& body, const ScratchFolder& folder) {
  Scene scene = sceneOfMain(body, "uniform float bad, list[2]; uniform sampler2D t; in float v;");
  writePicture(folder.path("a.exr"), {{1, 1}, {{std::numeric_limits<float>::quiet_NaN(), 0, 0, 1}}});
  setTexture(scene, "t=" + folder.path("a.exr"));
  for (const char* setting : {"bad=nan", "list=1,nan"}) setUniform(scene, setting);
  setInput(scene, "v=uv.x < 0.5 ? bad : 1.0");
  return scene;
}

TEST_CASE("NaN in the output has an error that names its origin", "[analysis][scan]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"color.r = bad * x + bad;", "16 the output holds NaN from the uniform 'bad'; "},
      {"color.a = list[int(x) / 3];", "4 the output holds NaN from the uniform 'list[1]'; "},
      {"if (y > 2.) color = texture(t, vec2(0));", "4 the output holds NaN from a texel of 't'"},
      {"color.r = v;", "8 the output holds NaN from the input 'v', and before that from the uniform 'bad'; "},
      {"color.r = uintBitsToFloat(x > 0. ? 0u : 0x7fc00000u);", "4 the output holds NaN from a bit cast; "},
      {"color.r = unpackHalf2x16(0x7e00u).x;", "16 the output holds NaN from a bit cast; "},
      {"color.r = x > 2. ? bad : sqrt(x - 1.);",
       "4 the output holds NaN from the uniform 'bad'; 4 sqrt of a negative number; "},
      // The NaN that is hidden has its own finding, and does not excuse the NaN that is shown.
      {"color.r = bad + float(sqrt(-1. - x) > 0.);", "16 the output holds NaN from the uniform 'bad'; 16 sqrt"},
  }));
  const ScratchFolder folder;
  CAPTURE(body);
  CHECK_THAT(errorsOf(scanRun(analysed(sceneWithNanInputs(body, folder)), {}, {})), ContainsSubstring(expected));
}

TEST_CASE("a NaN that is kept from the output, or is reported already, adds no finding", "[analysis][scan]") {
  const ScratchFolder folder;
  const auto errors = [&](const std::string& body, const ScanRequest& request = {}) {
    return errorsOf(scanRun(analysed(sceneWithNanInputs(body, folder)), request, {}));
  };
  CHECK(errors("color.r = isnan(bad) ? 0. : bad; color.g = texture(t, vec2(0)).g;").empty());
  CHECK(errors("if (x > 1.) { color.r = bad; discard; }").empty());
  CHECK(errors("color.r = dFdx(sqrt(x - 1.));") == "4 sqrt of a negative number; ");
  CHECK(errors("color.r = (isnan(bad) ? 0. : bad) + sqrt(x - 1.);") == "4 sqrt of a negative number; ");
  CHECK(errors("color.r = sqrt(x - 1.);", {.muted = checksNamed("domain")}).empty());
  CHECK(errors("color.r = bad;", {.muted = checksNamed("nan-output")}).empty());
}

TEST_CASE("a NaN from an earlier frame is followed to the operation that made it", "[analysis][scan]") {
  const Scan scan = scanPasses(playerOfScene(sceneWithNanInBuffer(3)), {}, {});
  REQUIRE(scan.findings.size() == 1);
  CHECK(scan.findings[0].firstPixel == Pixel{0, 2});
  CHECK_THAT(scan.findings[0].message(), ContainsSubstring("the pass 'Buffer A' in frame 3") &&
                                             ContainsSubstring("Buffer A:4 in frame 1: sqrt(-2)"));
  CHECK(scanPasses(playerOfScene(sceneWithNanInBuffer(40)), {}, {}).countAtLeast(Severity::Error) == 1);
}

TEST_CASE("a finding of NaN in the output leads to the step that reads the NaN", "[analysis][scan]") {
  const ScratchFolder folder;
  const AnalysedRun subject = analysed(sceneWithNanInputs("for (int i = 0; i < 2; i++)\ncolor.r += list[i];", folder));
  const Scan scan = scanRun(subject, {}, {});
  REQUIRE(scan.findings.size() == 1);
  const auto session = sessionAt(subject, stepOfFinding(subject, scan.findings[0], {1, 0}, {}).value());
  CHECK(whereIs(*session) == "main:4");
  CHECK(shown(session->inspector().evaluate("i")) == "1");
}

TEST_CASE("a finding names the unset uniforms only if it follows from their zeros", "[analysis][scan]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"color.r = 1. / a;", "a"},
      {"color.r = b + 1. / a;", "a"},
      {"color.r = 1. / (a - b);", "a b"},
      {"color.r = sqrt(a - 1.5);", "a"},
      {"color.r = inverse(m)[0][0];", "m"},
      {"float total = 0.; for (int i = 0; i < n; i++) total += 1.; color.r = 1. / total;", "n"},
      {"if (n == 0) color.r = 1. / a;", "a"},
      {"color.r = sqrt(-1. - a * a);", ""},
      {"color.r = a / x;", ""},
      {"color.r = a + 1. / given;", ""},
      {"if (n == 0) { float d = x - 2.; color.r = sqrt(d); }", ""},
  }));
  Scene scene = sceneOfMain(body, "uniform float a, b, given; uniform int n; uniform mat2 m;");
  setUniform(scene, "given=0");
  const Scan scan = scanRun(analysed(scene), {}, {});
  CAPTURE(body);
  REQUIRE(scan.findings.size() == 1);
  CHECK(fmt::to_string(fmt::join(scan.findings[0].unsetUniforms, " ")) == expected);
}

}  // namespace
}  // namespace fragstep::testing
