#include <initializer_list>
#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct RenumberedShader : ScratchFolder {
  // The directive is on line 4, so the statements that follow are on the physical lines 5 to 7.
  void writeWith(const std::string& directive, const std::string& first = "") const {
    write("a.frag", "#version 330\nout vec4 c; void main() {\n" + first + "\n" + directive + R"(
  float x = gl_FragCoord.x - 2.;
  float r = sqrt(x);
  c = vec4(r);
}
)");
  }
  Outcome run(const std::string& arguments) const {
    return runLine(*this, "fragstep " + arguments + " a.frag --size 4x4");
  }
  Outcome probe(const std::string& line) const { return run("probe --json --expr 1 --line " + line); }
};

TEST_CASE_METHOD(RenumberedShader, "every command prints lines as #line numbers them", "[app][line]") {
  writeWith("#line 200 \"lib/b.glsl\"");
  CHECK_THAT(run("scan").out, ContainsSubstring("lib/b.glsl:201:13: error"));
  CHECK_THAT(run("probe --line 201 --expr r").out, ContainsSubstring("lib/b.glsl:201: float r"));
  CHECK_THAT(run("profile").out, ContainsSubstring("lib/b.glsl\n") && ContainsSubstring("\n   201 "));
  CHECK_THAT(run("why --pixel 0,0").out, ContainsSubstring("lib/b.glsl:201: float r") &&
                                             ContainsSubstring("lines that mattered in lib/b.glsl: 200, 201, 202") &&
                                             ContainsSubstring("begins at lib/b.glsl:201 "));
  CHECK_THAT(run("diff --pixel 0,0 --pixel 3,0").out, ContainsSubstring("* lib/b.glsl:201 "));
  CHECK_THAT(run("disasm").out, ContainsSubstring("; lib/b.glsl:200: ") && ContainsSubstring("; 201: "));
  const std::string text = run("trace --pixel 0,0 --format text").out;
  CHECK_THAT(text, ContainsSubstring("in lib/b.glsl\n") && ContainsSubstring("  201 | "));
  REQUIRE(run("trace --pixel 0,0 -o t.json").status == 0);
  CHECK(runLine(*this, "fragstep trace t.json --format text").out == text);
}

TEST_CASE_METHOD(RenumberedShader, "JSON keeps its lines and gains the mapped place", "[app][line]") {
  writeWith("#line 200 \"b.glsl\"");
  const nlohmann::json mapped{{"file", "b.glsl"}, {"line", 201}};
  for (const nlohmann::json& entry :
       {run("scan --json").json()["findings"][0], probe("201").json(), run("profile --json").json()["lines"][1],
        run("why --json --pixel 0,0").json()["nan_origin"],
        run("diff --json --pixel 0,0 --pixel 3,0").json()["rows"][1]}) {
    CAPTURE(entry.dump());
    CHECK((entry.at("file") == "a.frag" && entry.at("line") == 6 && entry.at("mapped") == mapped));
  }
  writeWith("#line 201 \"b.glsl\"\n?");
  const nlohmann::json error = run("check --json").json()["diagnostics"][0];
  CHECK((error.at("line") == 201 && error.at("mapped") == mapped && error.at("physical").at("line") == 5));
}

TEST_CASE_METHOD(RenumberedShader, "--line takes the printed line, or else the physical line", "[app][line]") {
  const auto expectLineSix = [&](const std::string& directive, std::initializer_list<const char*> spellings) {
    writeWith(directive);
    for (const char* spelling : spellings) {
      CAPTURE(directive, spelling);
      const Outcome outcome = probe(spelling);
      CHECK(outcome.errors.empty());
      CHECK(outcome.json()["line"] == 6);
    }
  };
  expectLineSix("#line 200", {"201", "a.frag:201", "a.frag:201:13", "Image:201", "6", "@6", "a.frag:@6"});
  expectLineSix("#line 200 3", {"201", "a.frag:201"});
  expectLineSix("#line 200 \"C:/lib/b.glsl\"", {"201", "C:/lib/b.glsl:201", "b.glsl:201:13", "a.frag:6"});
  CHECK(run("why --pixel 0,0 --line b.glsl:201 --var r --json").json()["tree"]["line"] == 6);
  CHECK_THAT(probe("203").errors, ContainsSubstring("b.glsl:203: error: there is no statement on this line; the "
                                                    "nearest is on line 202 (physical line 7)"));
  writeWith("#line 0");
  CHECK(probe("0").json()["line"] == 5);
}

TEST_CASE_METHOD(RenumberedShader, "an ambiguous line gets a message that says how to choose", "[app][line]") {
  writeWith("#line 6");
  const Outcome shifted = probe("7");
  CHECK(shifted.json()["line"] == 6);
  CHECK_THAT(run("why --pixel 0,0 --var r --line 7").errors,
             ContainsSubstring("for the physical line, write a.frag:@7"));
  CHECK(shifted.errors.find("a.frag:@7") != std::string::npos);
  CHECK(probe("a.frag:@7").json()["line"] == 7);

  writeWith("#line 2 1", "float y = 1.;");
  const Outcome twice = probe("3");
  CHECK(twice.status == 2);
  CHECK_THAT(twice.errors, ContainsSubstring("choose one by its physical line: a.frag:@3, a.frag:@6"));
}

}  // namespace
}  // namespace fragstep
