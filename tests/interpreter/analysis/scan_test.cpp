#include "interpreter/analysis/scan/scan.h"

#include <fmt/format.h>

#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"
#include "tests/support/refusal.h"

namespace fragstep::testing {
namespace {

// "check severity line pixels; " for each.
std::string findingsOf(const Scan& scan) {
  std::string text;
  for (const Finding& finding : scan.findings) {
    text += fmt::format("{} {} {} {}; ", info(finding.check).name, nameOf(finding.severity), finding.place.line,
                        finding.pixels);
  }
  return text;
}

std::string scanned(Scene scene) { return findingsOf(scanRun(analysed(std::move(scene)), {}, {})); }

TEST_CASE("each kind of finding is raised by its fault and not by a near miss", "[analysis]") {
  const auto [fault, expected, nearMiss] = GENERATE(table<std::string, std::string, std::string>({
      {"color.r = sqrt(x - 2.);", "domain error 3 8", "color.r = sqrt(x);"},
      {"color.r = max(inversesqrt(x - 1.), 0.);", "domain error 3 8", "color.r = inversesqrt(x + 1.);"},
      {"color.r = pow(x - 1., 2.5);", "domain error 3 4", "color.r = pow(x, 2.5);"},
      {"color.r = pow(x - 1., 2.);", "domain warning 3 4", "color.r = pow(abs(x - 1.), 2.);"},
      {"color.r = pow(x, y);", "domain warning 3 1", "color.r = pow(x, y + 1.);"},
      {"color.r = log(x);", "domain warning 3 4", "color.r = log(x + 1.);"},
      {"color.r = log2(x - .5);", "domain error 3 4", "if (x > .5) color.r = log2(x - .5);"},
      {"color.r = asin(x / 2.);", "domain error 3 4", "color.r = asin(x / 3.);"},
      {"color.r = acos(-x / 2.);", "domain error 3 4", "color.r = acos(-x / 3.);"},
      {"color.r = acosh(x);", "domain error 3 4", "color.r = acosh(x + 1.);"},
      {"color.r = atanh(x / 3.);", "domain error 3 4", "color.r = atanh(x / 4.);"},
      {"color.r = atan(y, x);", "domain warning 3 1", "color.r = atan(y, x + 1.);"},
      {"color.rg = normalize(vec2(x, y));", "domain error 3 1", "color.rg = normalize(vec2(x, 1));"},
      {"color.r = clamp(y, x, 2.);", "domain warning 3 4", "color.r = clamp(y, x, 3.);"},
      {"color.r = inverse(mat2(x))[0][0];", "domain error 3 4", "color.r = inverse(mat2(x + 1.))[0][0];"},
      {"color.r = smoothstep(x + .5, 3., y);", "reversed-edges note 3 4", "color.r = smoothstep(x + .5, 4., y);"},
      {"color.r = 1. / x;", "division-by-zero warning 3 4", "color.r = x > 0. ? 1. / x : 0.;"},
      {"color.r = y / x;", "division-by-zero error 3 4", "color.r = y / (x + 1.);"},
      {"color.r = 6 / int(x);", "division-by-zero error 3 4", "color.r = 6 / max(int(x), 1);"},
      {"color.r = mod(y, x);", "division-by-zero error 3 4", "color.r = mod(x, y + 1.);"},
      {"color.r = exp(30. * x) * 2.;", "overflow warning 3 4", "color.r = exp(29. * x) * 2.;"},
      {"color.r = int(x * 1e9);", "conversion-overflow warning 3 4", "color.r = int(x * 7e8);"},
      {"vec2 v; v.x = 1.; color.r = v.y * 2.;", "uninitialized warning 3 16", "vec2 v; v.x = 1.; color.r = v.x * 2.;"},
      {"float v; if (x > 0.) v = 1.; color.r = v;", "uninitialized warning 3 4",
       "float v; if (x > 0.) v = 1.; if (x > 1.) color.r = v;"},
      {"float v; give(v, x); color.r = v;", "uninitialized warning 3 4", "float v; give(v, x + 1.); color.r = v;"},
      {"color.r = positive(x);", "missing-return error 3 4", "color.r = positive(x + 1.);"},
      {"color.r = vec3(1)[int(x)];", "out-of-range error 3 4", "color.r = vec4(1)[int(x)];"},
      {"color = texelFetch(picture, textureSize(picture, 0) - int(x > 0.), 0);", "out-of-range warning 3 4",
       "color = texelFetch(picture, textureSize(picture, 0) - 1, 0);"},
      {"color.r = 1 << int(x + 29.);", "bad-shift warning 3 4", "color.r = 1 << int(x + 28.);"},
      {"color.r = int(x - 1.) % 3;", "negative-remainder warning 3 4", "color.r = int(x) % 3;"},
      {"if (x > 0.) color.r = dFdx(y);", "divergent-derivative warning 3 4", "if (x > 1.) color.r = dFdx(y);"},
      {"if (x < 1.) discard; color.r = fwidth(y);", "divergent-derivative warning 3 4",
       "color.r = fwidth(y); if (x < 1.) discard;"},
      // Only column 0 makes the NaN; column 1 gets it through the derivative, which is no overflow.
      {"color.r = max(dFdx(sqrt(x - 1.)), 0.);", "domain error 3 4", "color.r = dFdx(sqrt(x));"},
      {"assert(x < 3.);", "assertion error 3 4", "assert(x < 4.);"},
  }));
  const std::string globals =
      "uniform sampler2D picture; float positive(float v) { if (v > 0.) return v; } void give(out float o, float v) { "
      "if (v > 0.) o = v; }";
  CAPTURE(fault);
  CHECK(scanned(sceneOfMain(fault, globals)) == expected + "; ");
  CHECK(scanned(sceneOfMain(nearMiss, globals)).empty());
}

TEST_CASE("a mip level in divergent flow is a finding only for a mipmapped texture", "[analysis]") {
  Scene scene = sceneWithNanInBuffer(0);
  scene.code.passes[1].source.text =
      "void mainImage(out vec4 c, vec2 p) { c = vec4(0); if (p.x > 1.) c = texture(iChannel0, p); }";
  CHECK(scanned(scene).empty());
  scene.code.passes[1].textures["iChannel0"].sampler.filter = Filter::Mipmap;
  CHECK(scanned(scene) == "divergent-derivative warning 1 4; ");
}

TEST_CASE("16-bit overflow is found only at phone precision", "[analysis]") {
  const auto overflows = [](const std::string& type, bool mediump16) {
    Scene scene = analysedScene("half4 main(float2 p) {\n" + type + " v = p.x * 100;\nreturn half4(v * v > 1);\n}",
                                {4, 4}, "a.sksl");
    scene.code.options.mediump16 = mediump16;
    return scanned(scene);
  };
  CHECK(overflows("half", true) == "mediump-overflow error 3 4; ");  // 350 * 350, but not 250 * 250.
  CHECK(overflows("half", false).empty());
  CHECK(overflows("float", true).empty());
}

TEST_CASE("a finding names its operands, counts a pixel once, and leads to its step", "[analysis]") {
  const AnalysedRun subject =
      analysed(sceneOfMain("for (float i = 0.; i < 5.; i++)\ncolor.r += twice(1.) + sqrt(y + 2. - i * x);",
                           "float twice(float v) { return 2. * v; }"));
  const Scan scan = scanRun(subject, {}, {});
  REQUIRE(findingsOf(scan) == "domain error 4 10; ");  // 4x > y + 2 for x = 1 and y < 2, and for all of x = 2 and 3.
  const Finding& finding = scan.findings[0];
  CHECK(finding.message() == "sqrt of a negative number: sqrt(-1)");
  CHECK(finding.firstPixel == Pixel{1, 0});
  CHECK((finding.where.contains({1, 1}) && !finding.where.contains({1, 2}) && scan.nanPixels == 10));
  const auto session = sessionAt(subject, *stepOfFinding(subject, finding, {1, 0}, {}));
  CHECK(whereIs(*session) == "main:4");
  CHECK(shown(session->inspector().evaluate("i")) == "3");
  CHECK(!stepOfFinding(subject, finding, {0, 0}, {}));
}

TEST_CASE("what WebGL defines is a note, and a fault in a host's wrapper is placed in the user's code", "[analysis]") {
  CHECK(scanned(analysedScene("void mainImage(out vec4 c, vec2 p) {\nfloat t;\nc = vec4(t + 1.);\n}")) ==
        "uninitialized note 3 16; ");
  const Scan scan =
      scanRun(analysed(analysedScene("\nvoid mainImage(out vec4 c, vec2 p) {\nif (p.x > 1.) c = vec4(1);\n}")), {}, {});
  REQUIRE(findingsOf(scan) == "uninitialized warning 2 4; ");
  CHECK(scan.findings[0].message() == "'mainImage' returns without setting all of its out parameter 'c'");
}

TEST_CASE("a scan is the same on any number of threads, can be muted, and bounds its pixel sets", "[analysis]") {
  const AnalysedRun subject =
      analysed(sceneOfMain("color.r = (y - 20.) / (x - 37.) + smoothstep(1., 0., x);", "", {50, 30}));
  for (const int threads : {1, 2, 7}) {
    const Scan scan = scanRun(subject, {}, {.run = {.threads = threads}});
    REQUIRE(findingsOf(scan) == "division-by-zero error 3 30; reversed-edges note 3 1500; ");
    CHECK(scan.findings[0].firstPixel == Pixel{37, 20});  // Only 0 / 0 is an error.
    CHECK(scan.findings[0].operands == "0 / 0");
  }
  const Scan scan = scanRun(subject, {.muted = checksNamed("domain"), .pixelSetBytes = 50}, {});
  CHECK(findingsOf(scan) == "division-by-zero error 3 30; ");
  CHECK(!scan.hasPixelSets);
  CHECK_THAT(refusalOf([] { checksNamed("nan"); }), ContainsSubstring("reversed-edges"));
}

TEST_CASE("a scan covers every pass, reports progress and can be cancelled", "[analysis]") {
  const Player player = playerOfScene(sceneWithNanInBuffer(1));
  const Scan scan = scanPasses(player, {}, {});
  REQUIRE(findingsOf(scan) == "domain error 4 1; ");
  CHECK(scan.findings[0].place.file == "Buffer A");

  std::stop_source stop;
  int rows = 0;
  const AnalysisOptions options{{.threads = 1, .stop = stop.get_token()}, [&](std::string_view, int done, int) {
                                  rows = done;
                                  stop.request_stop();
                                }};
  CHECK_THROWS_AS(scanRun(analysed(sceneOfMain("color.r = x;", "", {4, 40})), {}, options), Cancelled);
  CHECK(rows == kTileHeight);
}

}  // namespace
}  // namespace fragstep::testing
