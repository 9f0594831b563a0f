#include <cmath>

#include "interpreter/scene/pictures/picture.h"
#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct AnalysisShell : ScratchFolder {
  AnalysisShell() {
    write("a.frag", R"(void mainImage(out vec4 c, vec2 p) {
  float r = sqrt(p.x - 2.);
  float edge = smoothstep(1., 0., p.y);
  if (p.x > 3.)
    r = 1.;
  c = vec4(max(r, 0.));
#ifdef FRAGSTEP
  printf("r is %f", r);
#endif
}
)");
  }
  Outcome run(const std::string& arguments) const {
    return runLine(*this, "fragstep " + arguments + " a.frag --size 4x4");
  }
};

TEST_CASE_METHOD(AnalysisShell, "scan reports findings and trips on a severity", "[app][analysis]") {
  const nlohmann::json finding = run("scan --json").json()["findings"][0];
  CHECK((finding["kind"] == "domain" && finding["severity"] == "error" && finding["file"] == "a.frag"));
  CHECK((finding["line"] == 2 && finding["column"] == 13 && finding["pixels"] == 8 &&
         finding["first_pixel"] == nlohmann::json{0, 0}));
  CHECK_THAT(run("scan").out, ContainsSubstring("a.frag:2:13: error: sqrt of a negative number: sqrt(-1.5)") &&
                                  ContainsSubstring("cure: "));
  CHECK(run("scan --fail-on error").status == 3);
  CHECK(run("scan --fail-on note --mute overflow,domain").status == 0);
  CHECK(run("scan --mute reversed-edges --json").json()["findings"].size() == 1);
}

TEST_CASE_METHOD(AnalysisShell, "render takes an allowed behaviour", "[app][behaviours]") {
  // Column 0 takes max(NaN, 0).
  REQUIRE(run("render -o usual.exr").status == 0);
  REQUIRE(run("render --behaviour keep-nan -o other.exr").status == 0);
  CHECK(readPicture(path("usual.exr")).pixels[0][0] == 0);
  CHECK(std::isnan(readPicture(path("other.exr")).pixels[0][0]));
  CHECK_THAT(run("render --behaviour fast -o bad.exr").errors, ContainsSubstring("flush-denormals"));
}

TEST_CASE_METHOD(AnalysisShell, "probe and profile give figures and pictures", "[app][analysis]") {
  const nlohmann::json probe = run("probe --line a.frag:2 --expr 'vec2(p.y, r)' -o p.exr --json").json();
  CHECK((probe["reached"] == 16 && probe["nan"] == 8 && probe["min"][0] == 0.5 && probe["max"][0] == 3.5));
  CHECK(readPicture(path("p.exr")).pixels[0][0] == 3.5F);
  CHECK(run("probe --line 5 --expr 'p.y > 1.' --json").json()["true"] == 3);
  CHECK(run("profile -o cost.png --json").json()["lines"][3]["hits"] == 4);
  CHECK(readPicture(path("cost.png")).size == Size{4, 4});
}

TEST_CASE_METHOD(AnalysisShell, "why, diff and printf answer for single pixels", "[app][analysis]") {
  const nlohmann::json why = run("why --pixel 0,0 --json").json();
  CHECK((why["lines"] == nlohmann::json{2, 6} && why["tree"]["operands"][0]["value"] == "nan" &&
         why["nan_origin"]["line"] == 2));
  CHECK(
      run("why --pixel 3,0 --line 6 --var r").out.starts_with("r = 1    line 5: r = 1.;\n  because p.x > 3. is true"));
  const nlohmann::json diff = run("diff --pixel 0,0 --pixel 1,3 --json").json();
  CHECK((diff["first_branch"].is_null() && diff["first_value"]["line"] == 3 && diff["first_value"]["name"] == "edge"));
  CHECK_THAT(run("trace --pixel 3,0 --format text").out, ContainsSubstring("r is 1.0"));
}

TEST_CASE_METHOD(AnalysisShell, "the analyses refuse bad usage and bad input apart", "[app][analysis]") {
  const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
      {"scan --mute nothing", 2, "the kinds are"},
      {"probe --line 2", 2, "--expr"},
      {"probe --line x --expr r", 2, "expected N, FILE:N or PASS:N"},
      {"probe --line 2 --expr r --range 2,1", 2, "--range"},
      {"probe --line 2 --expr edge", 1, "cannot evaluate 'edge' here"},
      {"why", 2, "--pixel X,Y is required"},
      {"why --pixel 0,0 --line 2", 2, "go together"},
      {"why --pixel 0,0 --line 5 --var r", 1, "does not run this line"},
      {"diff --pixel 0,0", 2, "twice"},
      {"diff --pixel 0,0 --pixel 4,0", 2, "outside the picture"},
      {"compare --fail-above -1", 2, "--fail-above"},
  }));
  const Outcome outcome = run(arguments);
  CAPTURE(arguments);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.errors, ContainsSubstring(message));
}

}  // namespace
}  // namespace fragstep
