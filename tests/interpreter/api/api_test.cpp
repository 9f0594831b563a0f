#include <fragstep/fragstep.h>

#include <algorithm>
#include <future>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

// Only the installed header is used here, so a change that breaks this file breaks users' programs.
namespace fragstep::api {
namespace {

constexpr const char* kScaled = R"(#version 330
uniform float gain = 2.0;
out vec4 colour;
float scaled(float value) {
  float product = value * gain;
  return product;
}
void main() {
  if (gl_FragCoord.x > 3.0) discard;
  float sum = 0.0;
  for (int i = 1; i <= 3; ++i)
    sum += scaled(float(i));
  colour = vec4(gl_FragCoord.xy, sum, OFFSET);
}
)";

Shader scaledShader() { return Shader::compileText(kScaled, "scaled.frag", {.defines = {{"OFFSET", "7.0"}}}); }

}  // namespace

TEST_CASE("The API renders with the inputs given", "[api]") {
  const Shader shader = scaledShader();
  const Image image = shader.render({.width = 4, .height = 2});
  CHECK(image.width() == 4);
  CHECK(image.height() == 2);
  CHECK(image.colour(2, 1) == Colour{2.5, 1.5, 12, 7});
  CHECK_FALSE(image.discarded(2, 1));
  CHECK(image.discarded(3, 1));
  CHECK(shader.render({.width = 1, .height = 1, .uniforms = {{"gain", {10}}}}).colour(0, 0)[2] == 60);

  const Shader toy = Shader::compileText("void mainImage(out vec4 c, vec2 p) { c = vec4(iTime, iFrame, iMouse.xy); }");
  const Inputs inputs{.width = 1, .height = 1, .time = 1.5, .frame = 3, .mouse = {{4, 5, 0, 0}}};
  CHECK(toy.render(inputs).colour(0, 0) == Colour{1.5, 3, 4, 5});
}

TEST_CASE("The API reads includes, textures and varyings", "[api]") {
  const ScratchFolder folder;
  const std::string plain = "void main() { gl_FragColor = vec4(0.25, 0.5, 0.75, 1); }";
  Shader::compileText(plain).render({.width = 2, .height = 2}).save(folder.path("plain.exr"));
  folder.write("lib/two.glsl", "const float TWO = 2.0;\n");
  const std::string path = folder.write("a.frag", R"(#include "two.glsl"
    uniform sampler2D picture; varying float ramp;
    void main() { gl_FragColor = vec4(texture2D(picture, vec2(0.5)).rgb * TWO, ramp); })");
  const Shader shader = Shader::compileFile(path, {.includeFolders = {folder.path("lib")},
                                                   .textures = {{"picture", folder.path("plain.exr,filter=nearest")}},
                                                   .varyings = {{"ramp", "uv.x * 8.0"}}});
  CHECK(shader.render({.width = 2, .height = 1}).colour(1, 0) == Colour{0.5, 1, 1.5, 6});
}

TEST_CASE("The API names its own remedies, and the outside files of a trace", "[api]") {
  const ScratchFolder folder;
  folder.write("lib/two.glsl", "const float TWO = 2.0;\n");
  const std::string main = "\nvoid main() { gl_FragColor = vec4(TWO); }";
  const std::string byName = folder.write("shaders/a.frag", "#include \"two.glsl\"" + main);
  CHECK_THROWS_WITH(Shader::compileFile(byName), ContainsSubstring("CompileOptions::includeFolders"));
  CHECK(Shader::compileFile(byName, {.includeFolders = {folder.path("lib")}}).trace(0, 0).outsideFiles().empty());

  const std::string byPath = folder.write("shaders/b.frag", "#include \"../lib/two.glsl\"" + main);
  const std::vector<std::string> outside = Shader::compileFile(byPath).trace(0, 0).outsideFiles();
  REQUIRE(outside.size() == 1);
  CHECK(outside[0].ends_with("/lib/two.glsl"));
}

TEST_CASE("The API replays a trace in both directions", "[api]") {
  const Trace trace = scaledShader().trace(1, 0);
  CHECK(trace.complete());
  CHECK(trace.colour() == Colour{1.5, 0.5, 12, 7});
  Replay replay(trace);
  CHECK_FALSE(replay.stepInto(Replay::Direction::Backwards));
  CHECK(replay.stack().front().line == 9);

  std::vector<double> products;
  while (replay.runTo(6)) products.push_back(replay.evaluate("product").numbers.at(0));
  CHECK(products == std::vector<double>{2, 4, 6});
  const std::vector<Call> stack = replay.stack();
  REQUIRE(stack.size() == 2);
  CHECK(stack[0].function == "scaled");
  CHECK(stack[1].file == "scaled.frag");
  CHECK(stack[1].line == 12);
  CHECK(replay.evaluate("ivec2(i, sum)", 1).numbers == std::vector<double>{3, 6});
  const std::vector<Value> variables = replay.variables();
  const auto parameter = std::ranges::find(variables, "value", &Value::name);
  REQUIRE(parameter != variables.end());
  CHECK(parameter->type == "float");
  CHECK(parameter->text == "3");

  CHECK(replay.stepOver(Replay::Direction::Backwards));
  CHECK(replay.stack().front().line == 5);
  CHECK(replay.stepOut());
  CHECK(replay.stack().size() == 1);
  while (replay.stepOver()) continue;
  CHECK(replay.atEnd());
  replay.restart();
  CHECK(replay.stack().front().line == 9);
}

TEST_CASE("The API saves a trace and loads it", "[api]") {
  const ScratchFolder folder;
  scaledShader().trace(0, 0).save(folder.path("trace.json"));
  const Trace loaded = Trace::load(folder.path("trace.json"));
  CHECK(loaded.colour() == Colour{0.5, 0.5, 12, 7});
  Replay replay(loaded);
  REQUIRE(replay.runTo(13, "scaled.frag"));
  CHECK(replay.evaluate("sum").numbers == std::vector<double>{12});

  const Trace discarded = scaledShader().trace(5, 0);
  CHECK(discarded.discarded());
  CHECK_FALSE(discarded.colour());
}

TEST_CASE("The API's failures are its own Error, with their place", "[api]") {
  const Shader shader = scaledShader();
  const auto failureOf = [](const auto& work) -> std::string {
    try {
      work();
    } catch (const Error& error) {
      return error.what();
    }
    return "no failure";
  };
  CHECK_THAT(failureOf([] { Shader::compileText(kScaled, "b.frag"); }), ContainsSubstring("b.frag:13:39: error"));
  CHECK_THAT(failureOf([] { Shader::compileFile("absent.frag"); }), ContainsSubstring("absent.frag"));
  CHECK_THAT(failureOf([] { Trace::load("absent.json"); }), ContainsSubstring("absent.json"));
  CHECK_THAT(failureOf([&] { shader.render({.width = -1}); }), ContainsSubstring("no pixels"));
  CHECK_THAT(failureOf([&] { shader.render({.width = 1 << 30}); }), ContainsSubstring("limit"));
  CHECK_THAT(failureOf([&] { shader.render({.frame = -1}); }), ContainsSubstring("frame -1"));
  CHECK_THAT(failureOf([&] { shader.render({.pass = "Buffer Q"}); }), ContainsSubstring("Buffer Q"));
  CHECK_THAT(failureOf([&] { shader.render({.width = 2, .height = 2}).colour(2, 0); }), ContainsSubstring("outside"));
  CHECK_THAT(failureOf([&] { shader.trace(-1, 0); }), ContainsSubstring("outside"));
  CHECK_THAT(failureOf([&] { Replay(shader.trace(0, 0)).evaluate("nothing"); }), ContainsSubstring("nothing"));
  CHECK_THAT(failureOf([&] { Replay(shader.trace(0, 0)).variables(1); }), ContainsSubstring("no call 1"));
  const Shader endless = Shader::compileText("void main() {\n  for (;;) gl_FragColor += 1.0;\n}", "loop.frag");
  CHECK_THAT(failureOf([&] { endless.render({.maxSteps = 1000}); }), ContainsSubstring("loop.frag:2:"));

  CHECK(shader.warnings().empty());
  CHECK_THAT(shader.warnings({.uniforms = {{"gian", {1}}}}).at(0), ContainsSubstring("gian"));
}

TEST_CASE("Threads may share one of the API's shaders", "[api][threads]") {
  const Shader shader = scaledShader();
  const auto sumWith = [&](double gain) {
    return shader.render({.width = 40, .height = 40, .uniforms = {{"gain", {gain}}}}).colour(0, 0)[2];
  };
  std::future<float> other = std::async(std::launch::async, sumWith, 3);
  CHECK(sumWith(5) == 30);
  CHECK(other.get() == 18);
}

}  // namespace fragstep::api
