#include <cstddef>
#include <string>
#include <vector>

#include "core/system/read_file.h"
#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

const char* const kSoundSky = "uniform float u_time;\nvoid main() {\n  gl_FragColor = vec4(0.2, 0.4, 0.8, 1);\n}\n";
// From time 4 on, the pixel 3,1 takes the root of a negative number.
const char* const kFaultySky =
    "uniform float u_time;\nvoid main() {\n  bool odd = gl_FragCoord.xy == vec2(3.5, 1.5);\n"
    "  gl_FragColor = vec4(0.2, 0.4, odd ? sqrt(3.5 - u_time) : 0.8, 1);\n}\n";

struct ShaderRepository : ScratchFolder {
  ShaderRepository() {
    write("shaders/sky.frag", kSoundSky);
    write("shaders/noise.glsl", "float noise() { return seed; }");
    write("shaders/blur.comp", "#version 430\nlayout(local_size_x = 8) in;\nvoid main() {}");
    write("shaders/two.js",
          "a = 'void main() { gl_FragColor = vec4(1); }'; b = 'void main() { gl_FragColor = vec4(0); }'");
    write("shaders/none.js", "load('sky.frag')");
    write("package.json", "{}");
    write("node_modules/bad.frag", "void main() { bad; }");
    write("third_party/bad.frag", "void main() { bad; }");
  }
  Outcome run(const std::string& line) const { return runLine(*this, "fragstep " + line); }
};

TEST_CASE_METHOD(ShaderRepository, "check goes through folders, past failures, to one summary", "[app][ci]") {
  const Outcome all = run("check .");
  CHECK(all.status == 1);
  CHECK_THAT(all.out, ContainsSubstring("shaders/two.js [b]: ok"));
  CHECK_THAT(all.out,
             ContainsSubstring("third_party/bad.frag: failed\n6 shaders: 3 passed, 1 failed, 2 skipped; 1 error,"));
  const nlohmann::json json = run("check third_party shaders/sky.frag shaders/sky.frag --json").json();
  CHECK(json["ok"] == false);
  REQUIRE(json["files"].size() == 2);
  CHECK(json["files"][0]["diagnostics"][0]["column"] == 15);
  CHECK(json["files"][1]["ok"] == true);
  CHECK(json["files"][1]["diagnostics"].empty());
  CHECK(run("check . --exclude 'third*/bad.frag'").status == 0);
  CHECK(run("check shaders/sky.frag shaders/blur.comp").status == 1);
  CHECK_THAT(run("check third_party --exclude '*.frag'").errors, ContainsSubstring("no shaders were found"));
  CHECK(run("check shaders --exclude '*.frag' --exclude '*.js'").status == 1);
  write("both.js",
        "c = `@compute fn f() {}`; s = `uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)); }`");
  const Outcome both = run("check both.js shaders/sky.frag");
  CHECK_THAT(both.out, ContainsSubstring("2 passed, 0 failed, 1 skipped"));
  CHECK(both.errors.empty());
  CHECK(run("check both.js shaders/sky.frag --strict").status == 1);
  CHECK(run("render shaders/sky.frag shaders/sky.frag -o a.png").status == 2);
}

TEST_CASE_METHOD(ShaderRepository, "scan over a range of times reports a fault once, at its first time", "[app][ci]") {
  write("a.frag", kFaultySky);
  CHECK(run("scan a.frag --size 4x2 --time 0..3 --fail-on note").status == 0);
  const nlohmann::json findings = run("scan a.frag --size 4x2 --time 0..5s:2 --json").json()["findings"];
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["time"] == 4);
  CHECK(findings[0]["times"] == 2);
  for (const std::string range : {"5..1", "0..1:0", "0..1e9:1", "0..", "0...5"})
    CHECK(run("scan a.frag --time " + range).status == 2);
}

TEST_CASE_METHOD(ShaderRepository, "a comment mutes the kinds that it names, on its own line", "[app][ci]") {
  const auto scanWith = [&](const std::string& comment) {
    write("a.frag", "void main() {\n  float a = sqrt(-gl_FragCoord.x); " + comment +
                        "\n  gl_FragColor = vec4(a, log(-gl_FragCoord.y), 0, 1);\n}");
    return run("scan a.frag --size 2x2");
  };
  for (const std::string comment :
       {"// fragstep: mute", "/* fragstep:mute overflow, Domain */", "// fragstep: mute - meant"})
    CHECK_THAT(scanWith(comment).out, ContainsSubstring("1 error, 0 warnings, 0 notes; 1 muted by comments"));
  CHECK_THAT(scanWith("// fragstep: mute overflow (not domain)").out, ContainsSubstring("2 errors"));
  CHECK_THAT(scanWith("// fragstep-ignore").errors, ContainsSubstring("a.frag:2: warning: this comment mutes nothing"));
  CHECK_THAT(scanWith("// fragstep: mute domian").errors,
             ContainsSubstring("a.frag:2: warning: there is no kind 'domian'"));
}

TEST_CASE_METHOD(ShaderRepository, "GitHub's annotations are escaped, and quote no source", "[app][ci]") {
  write("a,b.frag", "#line 50\nvoid main() {\n::error x = 5 % 0.0;\n}");
  const Outcome outcome = run("check a,b.frag --format github");
  CHECK(outcome.status == 1);
  CHECK(outcome.out.starts_with("::error file=a%2Cb.frag,line=3,col=1,title=fragstep compile::a,b.frag:3:1: "));
  CHECK((outcome.out + outcome.errors).find("::error x") == std::string::npos);
  write("a.frag", kFaultySky);
  CHECK_THAT(run("scan a.frag --size 4x2 --time 4 --format github").out,
             ContainsSubstring("%0A  in 1 pixel, such as 3,1%0A"));
  CHECK(run("check a.frag --format sarif --json").status == 2);
}

TEST_CASE_METHOD(ShaderRepository, "render --against names the worst pixel by a command that opens it", "[app][ci]") {
  write("it's.frag", kFaultySky);
  REQUIRE(run("render shaders/sky.frag --size 5x4 -o good.png").status == 0);
  CHECK(run("render shaders/sky.frag --against good.png --tolerance 0").status == 0);
  CHECK(read("good.diff.png").empty());
  // Blue is 204 in the reference, and sqrt(0.25), which is 128, here.
  const std::string faulty = "render \"it's.frag\" --time 3.25 --against good.png ";
  const Outcome outcome = run(faulty + "--json");
  CHECK(outcome.status == 3);
  CHECK(outcome.json()["against"]["differing"] == 1);
  CHECK(read("good.diff.png").starts_with("\x89PNG"));
  std::string command = outcome.json()["against"]["worst"]["command"];
  CHECK(command == "fragstep 'it'\\''s.frag' --size 5x4 --time 3.25 --pixel 3,1");
  CHECK_THAT(runLine(*this, command.replace(0, 8, "fragstep trace --format text")).out, ContainsSubstring("0.5"));
  CHECK(run(faulty + "--tolerance 75/255").status == 3);
  CHECK(run(faulty + "--tolerance 76/255").status == 0);
  CHECK(run(faulty + "--allow 5%").status == 0);
  CHECK(run(faulty + "--allow 4%").status == 3);
  CHECK(run(faulty + "-o good.png").status == 2);
  CHECK_THAT(run(faulty + "--size 2x2").errors, ContainsSubstring("the reference is 5x4"));
  REQUIRE(run("render \"it's.frag\" --time 9 --size 5x4 -o nan.exr").status == 0);
  CHECK(run("render \"it's.frag\" --time 8 --against nan.exr --tolerance 0").status == 0);
  CHECK(run("render \"it's.frag\" --time 1 --against nan.exr --tolerance 9").status == 3);
}

TEST_CASE_METHOD(ShaderRepository, "the documented CI job passes sound shaders and fails faulty ones", "[app][ci]") {
  const std::string page = readFile(FRAGSTEP_SOURCE_DIR "/docs/ci.md", 1 << 20, "a page");
  const auto linesAfter = [&](const std::string& mark) {
    std::vector<std::string> lines;
    for (std::size_t at = page.find(mark); at != std::string::npos; at = page.find(mark, at + 1))
      lines.push_back(page.substr(at + mark.size(), page.find('\n', at + mark.size()) - at - mark.size()));
    return lines;
  };
  const auto statuses = [&] {
    std::vector<int> all;
    for (const std::string& step : linesAfter(" run: ")) all.push_back(runLine(*this, step).status);
    return all;
  };
  write("references/README", "");
  REQUIRE(runLine(*this, "rm shaders/two.js && " + linesAfter("```sh\n").at(0)).status == 0);
  CHECK(statuses() == std::vector{0, 0, 0});
  write("shaders/sky.frag", kFaultySky);
  write("broken.frag", "void main() { bad; }");
  CHECK(statuses() == std::vector{1, 3, 3});
  CHECK(nlohmann::json::parse(read("scan.sarif"))["runs"][0]["results"][0]["ruleId"] == "domain");
  CHECK_FALSE(read("sky.diff.png").empty());
}

}  // namespace
}  // namespace fragstep
