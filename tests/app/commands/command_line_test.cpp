#include "tests/app/command_line.h"

#include "interpreter/scene/pictures/picture.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

constexpr std::string_view kRamp =
    "uniform float gain;\n"
    "void mainImage(out vec4 c, vec2 p) {\n"
    "  c = vec4(p * gain, iTime, 0.25);\n"
    "}\n";
constexpr std::string_view kEndless =
    "void main() {\n  float x = 0.0;\n  while (x < 1.0) x *= 2.0;\n  gl_FragColor = vec4(x);\n}\n";

struct Shell : ScratchFolder {
  Shell() { write("a.frag", kRamp); }
  Outcome run(const std::string& line) const { return runLine(*this, line); }

  // The top left pixel.
  Colour render(const std::string& arguments) const {
    const Outcome outcome = run("fragstep render -o out.exr " + arguments);
    CAPTURE(outcome.errors);
    REQUIRE(outcome.status == 0);
    return readPicture(path("out.exr")).pixels[0];
  }
};

TEST_CASE_METHOD(Shell, "options take values and choices as people type them", "[app]") {
  write("b.frag", "uniform vec3 tint; uniform float u_time; void main() { gl_FragColor = vec4(tint, u_time); }");
  CHECK(render("b.frag --size 2,2 --time 1500ms --uniform 'tint=float3(.5f)' --backend CPU --host GlslViewer") ==
        Colour{0.5F, 0.5F, 0.5F, 1.5F});
  CHECK(run("fragstep trace b.frag --pixel 1.5,0.5 --format TEXT").out ==
        run("fragstep trace b.frag --pixel 1,0 --format text").out);
  CHECK(run("fragstep scan b.frag --size 2x2 --fail-on Error --mute Reversed-Edges").status == 0);
  CHECK(run("fragstep probe b.frag --size 2x2 --line 1 --expr tint --hit First --range Signed").status == 0);
  const Outcome comma = run("fragstep check b.frag --time 1,5");
  CHECK(comma.status == 2);
  CHECK_THAT(comma.errors, ContainsSubstring("comma"));
}

TEST_CASE_METHOD(Shell, "help and the version go to standard output", "[app]") {
  CHECK_THAT(run("fragstep --help").out,
             ContainsSubstring("fragstep render FILE -o OUT") && ContainsSubstring("--uniform"));
  CHECK_THAT(run("fragstep trace --help").out, ContainsSubstring("--format json|skia|text"));
  CHECK(run("fragstep --version").out.starts_with("fragstep 0."));
}

TEST_CASE_METHOD(Shell, "bad usage exits with 2 and bad input with 1, with one object under --json", "[app]") {
  const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
      {"rendr a.frag", 2, "did you mean 'render'?"},
      {"check", 2, "FILE is required"},
      {"draws a.frag b.frag", 2, "unexpected argument 'b.frag'"},
      {"check a.frag --szie=1x1", 2, "did you mean '--size'?"},
      {"check a.frag --size 0x4", 2, "--size: "},
      {"check a.frag --frame -1", 2, "--frame: expected a whole number"},
      {"check a.frag --mediump 8", 2, "one of 16, 32"},
      {"check a.frag --uniform gain", 2, "NAME=VALUES"},
      {"check a.frag --pass B", 2, "the passes are: Image"},
      {"render a.frag -o a.gif", 2, ".png, .exr or .npy"},
      {"trace a.frag", 2, "--pixel X,Y is required"},
      {"trace a.frag --pixel 640,0", 2, "outside the picture of 640x360"},
      {"trace a.frag --pixel 0,0 -o ./a.frag", 2, "would replace the input"},
      {"check none.frag", 1, "none.frag: error: cannot read the file"},
      {"render a.frag --size 1x1 -o no/a.png", 1, "no/a.png: error: cannot write the file"},
      {"render a.frag --texture iChannel0=none.png -o a.png", 1, "none.png: cannot read the file"},
      {"render a.frag --output depth -o a.png", 1, "there is no output 'depth'"},
  }));
  CAPTURE(arguments);
  const Outcome outcome = run("fragstep " + arguments + " --json");
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.errors, ContainsSubstring(message));
  CHECK(outcome.json()["ok"] == false);
  CHECK_THAT(outcome.json()["error"].get<std::string>(), ContainsSubstring(message));
  CHECK(read("a.frag") == kRamp);
}

TEST_CASE_METHOD(Shell, "an option without its value is bad usage", "[app]") {
  CHECK_THAT(run("fragstep check a.frag --size").errors, ContainsSubstring("--size needs a value"));
  CHECK(run("fragstep render a.frag").status == 2);
}

TEST_CASE_METHOD(Shell, "check shows an error's place, line and caret", "[app]") {
  CHECK(run("fragstep check a.frag").out.starts_with("a.frag: ok (GLSL ES 3.00, Shadertoy)\n"));
  write("bad {0}%s.frag", "void main() {\n  float x = y;\n}\n");
  const Outcome outcome = run("fragstep check 'bad {0}%s.frag' --json");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.starts_with("bad {0}%s.frag:2:13: error: "));
  CHECK_THAT(outcome.errors, ContainsSubstring("  float x = y;\n") && ContainsSubstring("            ^"));
  CHECK(outcome.json()["diagnostics"][0]["line"] == 2);
  CHECK(outcome.json()["diagnostics"][0]["column"] == 13);
}

TEST_CASE_METHOD(Shell, "render writes the output untouched, or as the host shows it", "[app]") {
  CHECK(render("a.frag --size 2x2 --time -3 --uniform gain=2 --threads 1") == Colour{1, 3, -3, 0.25F});
  REQUIRE(run("fragstep render --uniform gain=2 a.frag --size=2x2 -o /dev/stdout > a.png").status == 0);
  CHECK(readPicture(path("a.png")).pixels[0] == Colour{1, 1, 0, 1});

  const Outcome timed = run("cat a.frag | fragstep render - --size 2x2 --json --repeat 3 --uniform gian=1");
  CHECK(timed.status == 0);
  CHECK(timed.json()["frame_seconds"].size() == 3);
  CHECK(timed.json()["compile_seconds"].is_number());
  CHECK_THAT(timed.errors, ContainsSubstring("warning: the shader has no uniform 'gian'; did you mean 'gain'?"));
}

TEST_CASE_METHOD(Shell, "includes, macros, inputs, entry and output are chosen by options", "[app]") {
  write("lib/k.glsl", "const float k = 7.0;");
  write(
      "b.frag",
      "#version 330\n#include <k.glsl>\nin float f; layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
      "void other() { a = vec4(0); b = vec4(k, ONE, TWO, f); }");
  CHECK(render("b.frag --size 1x1 -I lib -DONE -D TWO=2 --input 'f=max(uv.x, 0.1)' --entry other --output b") ==
        Colour{7, 1, 2, 0.5F});
}

TEST_CASE_METHOD(Shell, "SkSL has options for its colours and for Android's limits", "[app]") {
  write("f.rtcf", "half4 main(half4 c) { return c.bgra; }");
  write("b.rtb", "half4 main(half4 s, half4 d) { return s + d; }");
  CHECK(render("f.rtcf --size 1x1 --input-color 1,0.5,0") == Colour{0, 0.5F, 1, 1});
  CHECK(render("b.rtb --size 1x1 --src-color 1,0,0,1 --dst-color 0,1,0,0.5") == Colour{1, 1, 0, 1.5F});
  write("loop.agsl", "half4 main(float2 p) { while (p.x < 1) p.x += 1; return p.xyxy; }");
  CHECK(run("fragstep check loop.agsl").status == 0);
  CHECK(run("fragstep check loop.agsl --strict-es2").status == 1);
  CHECK(run("fragstep check loop.agsl --lang glsl").status == 1);
}

TEST_CASE_METHOD(Shell, "an endless loop is an error at its line", "[app]") {
  write("loop.frag", kEndless);
  for (const char* command : {"render -o a.png", "trace --pixel 0,0"}) {
    const Outcome outcome = run(std::string("fragstep ") + command + " loop.frag --size 2x2 --max-steps 1e4");
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with("loop.frag:3:"));
    CHECK_THAT(outcome.errors, ContainsSubstring("while (x < 1.0)"));
  }
  const Outcome start = run("fragstep trace loop.frag --pixel 0,0 --max-events 200 --max-steps 1e6");
  CHECK(start.status == 0);
  CHECK_THAT(start.errors, ContainsSubstring("warning: The trace stops at its limit of 200 events: this is still"));
  CHECK(start.json()["events"].size() > 10);
}

TEST_CASE_METHOD(Shell, "trace records a pixel, and converts a trace without its shader", "[app]") {
  const Outcome traced = run("fragstep trace a.frag --pixel 3,4 --uniform gain=2 --json");
  CHECK(traced.json()["result"]["color"] == nlohmann::json{7, 9, 0, 0.25});
  REQUIRE(run("fragstep trace a.frag --pixel 3,4 --uniform gain=2 -o t.json && rm a.frag").status == 0);
  CHECK(run("fragstep trace t.json").json()["events"] == traced.json()["events"]);
  CHECK(run("fragstep trace t.json --pixel 2,4").json()["result"]["color"][0] == 5);
  CHECK(run("fragstep trace t.json --pixel 9,9").status == 2);
  CHECK(run("fragstep trace t.json --format skia").json()["version"] == "20220209");
  CHECK_THAT(run("fragstep trace t.json --format text").out, ContainsSubstring("mainImage"));
  CHECK(run("fragstep render t.json -o a.png").status == 1);
}

TEST_CASE_METHOD(Shell, "a reader that leaves early is no error", "[app]") {
  const Outcome outcome = run("{ fragstep trace sample:orbs --pixel 320,180; echo $? >&2; } | head -c 1");
  CHECK(outcome.out == "{");
  CHECK(outcome.errors == "0\n");
}

TEST_CASE_METHOD(Shell, "disasm lists the bytecode or the IR", "[app]") {
  CHECK_THAT(run("fragstep disasm a.frag").out,
             ContainsSubstring("trace_line") && ContainsSubstring("c = vec4(p * gain"));
  CHECK_THAT(run("fragstep disasm a.frag --stage ir --json").json()["listing"].get<std::string>(),
             ContainsSubstring("mainImage") && !ContainsSubstring("trace_line"));
}

TEST_CASE_METHOD(Shell, "a saved scene stands for its options, which can still be overridden", "[app]") {
  REQUIRE(run("mkdir s && fragstep scene a.frag --size 2x2 --time 5 --uniform gain=2 --pixel 1,0 -o s/a.json").status ==
          0);
  CHECK(render("s/a.json") == Colour{1, 3, 5, 0.25F});
  CHECK(render("s/a.json --time 6")[2] == 6);
  CHECK(run("cd s && fragstep trace a.json").json()["result"]["color"][0] == 3);
  CHECK(run("fragstep scene s/a.json --time 7 -o s/a.json").status == 0);
  CHECK(render("s/a.json")[2] == 7);
}

TEST_CASE_METHOD(Shell, "the window says when it cannot open", "[app]") {
  const Outcome outcome = run("fragstep a.frag");
  CHECK(outcome.status > 0);
  CHECK_THAT(outcome.errors, ContainsSubstring("display") || ContainsSubstring("built without the window"));
}

}  // namespace
}  // namespace fragstep
