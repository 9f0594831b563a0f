#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct TintFolder : ScratchFolder {
  TintFolder() {
    write("a.frag",
          "#version 330\n"
          "uniform vec3 tint; uniform int count; uniform float u_time, spare[2], preset = 2.0;\n"
          "uniform sampler2D photo, spareMap; in vec2 st; out vec3 colour;\n"
          "void main() { colour = tint * texture(photo, st).a + float(count) + u_time * preset; }\n");
  }
  Outcome run(const std::string& line) const { return runLine(*this, "fragstep " + line); }
};

TEST_CASE_METHOD(TintFolder, "check lists the interface and where each value comes from", "[app][interface]") {
  const std::string line = "check a.frag --uniform count=3 --time 1.5";
  CHECK(run(line).out ==
        "a.frag: ok (GLSL 3.30, glslViewer)\n"
        "  uniform  vec3       tint      unset            (0, 0, 0)\n"
        "  uniform  int        count     given            3\n"
        "  uniform  float      u_time    from the host    1.5\n"
        "  uniform  float[2]   spare     unset, unused    [0, 0]\n"
        "  uniform  float      preset    initialiser      2\n"
        "  sampler  sampler2D  photo     unbound\n"
        "  sampler  sampler2D  spareMap  unbound, unused\n"
        "  input    vec2       st        default          uv\n"
        "  output   vec3       colour    the picture\n");
  const nlohmann::json pass = run(line + " --input st=uv.yx --json").json()["interface"][0];
  CHECK(pass["uniforms"][0]["source"] == "unset");
  CHECK(pass["uniforms"][1]["value"] == nlohmann::json::array({3}));
  CHECK(pass["samplers"][1]["used"] == false);
  CHECK(pass["inputs"][0] == nlohmann::json{{"name", "st"}, {"type", "vec2"}, {"source", "given"}, {"value", "uv.yx"}});
  CHECK(pass["outputs"][0]["picture"] == true);
}

TEST_CASE_METHOD(TintFolder, "render notes the unset uniforms that the picture depends on", "[app][interface]") {
  const Outcome outcome = run("render a.frag --size 2x2 --uniform count=0 -o a.png");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, ContainsSubstring("a.frag:2:14: note: ") && ContainsSubstring("--uniform tint=") &&
                                 !ContainsSubstring("'count'") && !ContainsSubstring("'spare'"));
}

TEST_CASE_METHOD(TintFolder, "scan names the uniform behind a NaN or a zero", "[app][interface]") {
  const Outcome nan = run("scan a.frag --size 2x2 --uniform tint=nan,0,0 --fail-on error");
  CHECK(nan.status == 3);
  CHECK_THAT(nan.out, ContainsSubstring("error: the output holds NaN from the uniform 'tint' [nan-output]"));
  write("b.frag", "uniform float scale;\nvoid main() { gl_FragColor = vec4(1.0 / scale); }\n");
  CHECK_THAT(run("scan b.frag --size 2x2").out, ContainsSubstring("only because the uniform 'scale' is unset"));
  CHECK(run("scan b.frag --size 2x2 --json").json()["findings"][0]["unset_uniforms"] ==
        nlohmann::json::array({"scale"}));
}

TEST_CASE_METHOD(TintFolder, "--strict fails on a slip in the inputs", "[app][interface]") {
  const std::string bound = " a.frag --size 2x2 --texture photo=keyboard ";
  for (const char* slip : {"--uniform tnit=1", "--uniform count=3000000000", "--uniform tint=1", "--uniform photo=1",
                           "--texture foto=keyboard", "--texture photo=pass:Nowhere", "--input ts=uv"}) {
    CAPTURE(slip);
    CHECK(run("check" + bound + slip).status == 0);
    const Outcome outcome = run("check --strict" + bound + slip);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("error: "));
  }
  for (const std::string command :
       {"check", "render -o a.png", "trace --pixel 0,0", "disasm", "scene", "scan", "profile"}) {
    CAPTURE(command);
    const std::string strictly = command + " --strict";
    CHECK(run(strictly + bound).status == 0);
    CHECK(run(strictly + " a.frag --size 2x2").status == 1);
  }
}

}  // namespace
}  // namespace fragstep
