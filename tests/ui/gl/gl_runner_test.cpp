#include "ui/gl/gl_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <thread>

#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/samples/samples.h"
#include "interpreter/scene/settings.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/gl/driver_scene.h"

namespace fragstep {
namespace {

Scene smallScene(std::string text, const std::string& name = "test.frag") {
  Scene scene = sceneFromText(std::move(text), name);
  scene.inputs.size = {8, 4};
  return scene;
}

// Buffer A counts frames, and Buffer B sums that count.
Scene countingScene() {
  const auto pass = [](const char* type, int id, const std::string& body, const std::vector<int>& reads) {
    nlohmann::json inputs = nlohmann::json::array();
    for (const int read : reads) {
      inputs.push_back({{"id", read}, {"ctype", "buffer"}, {"channel", inputs.size()}, {"src", ""}});
    }
    return nlohmann::json{
        {"type", type},
        {"name", ""},
        {"inputs", inputs},
        {"outputs", nlohmann::json::array({{{"id", id}, {"channel", 0}}})},
        {"code",
         "#define AT(c) texelFetch(c, ivec2(p), 0).x\nvoid mainImage(out vec4 o, vec2 p) { o = " + body + "; }"}};
  };
  const nlohmann::json passes{pass("image", 37, "vec4(AT(iChannel0), AT(iChannel1), iFrame, 1)", {257, 258}),
                              pass("buffer", 257, "vec4(AT(iChannel0) + 1.0)", {257}),
                              pass("buffer", 258, "vec4(AT(iChannel0) + AT(iChannel1))", {257, 258})};
  return smallScene(
      nlohmann::json{{"Shader", {{"ver", "0.1"}, {"info", {{"name", "count"}}}, {"renderpass", passes}}}}.dump(),
      "count.json");
}

}  // namespace

TEST_CASE("the driver runs a Shadertoy, and variables start at zero", "[gl]") {
  Scene scene = smallScene(R"(struct S { float a[2]; };
    float total;
    void mainImage(out vec4 o, vec2 p) { S s; float x, y[3]; o += vec4(p / iResolution.xy, iTime, s.a[1] + x + y[2] + total + 7.0); })");
  scene.inputs.time = -2.5;
  const GlRendering rendering = renderWithGl(playerOf(scene), 3);
  CHECK(rendering.frame.at({1, 2}) == Colour{1.5F / 8, 2.5F / 4, -2.5F, 7});
  CHECK(rendering.frameSeconds.size() == 3);
  CHECK_FALSE(rendering.driver.empty());
}

TEST_CASE("the driver runs lenient sources, with their includes and varyings", "[gl]") {
  const ScratchFolder folder;
  folder.write("half.glsl", "float round(float sample) { return sample / 2.0; }");
  Scene scene = loadScene(folder.write("old.frag", R"(precision mediump float;
    #include "half.glsl"
    uniform sampler2D texture;
    varying lowp vec2 vUv;
    varying float depth;
    vec2 doubled = 2.0 * vUv;
    void main() { float filter = round(3.0); gl_FragColor = vec4(doubled.x, depth, filter, texture2D(texture, vUv).a); })"));
  scene.inputs.size = {8, 4};
  setInput(scene, "depth=uv.y + 1.0");
  CHECK(driverColour(scene, {1, 0}) == Colour{0.375F, 1.125F, 1.5F, 1});
}

TEST_CASE("the driver gets uniforms, blocks and the chosen output", "[gl]") {
  Scene scene = smallScene(R"(#version 450
    struct Light { vec2 at; bool on; };
    layout(std140, binding = 1) uniform Loose { Light lights[2]; layout(row_major) mat2x3 m; };
    layout(push_constant) uniform Named { uint count; } named;
    uniform int given = 4;
    in Varyings { flat vec2 uv; } inputs;
    layout(location = 0) out vec4 first;
    layout(location = 1) out vec3 second;
    void main() {
      first = vec4(lights[1].on ? lights[1].at.y : 0.0, m[1][2], named.count, given);
      second = vec3(inputs.uv, 9);
    })");
  for (const char* text : {"lights[1].at=1,2", "lights[1].on=true", "m=1,2,3,4,5,6", "named.count=3"})
    setUniform(scene, text);
  CHECK(driverColour(scene) == Colour{2, 6, 3, 4});
  scene.code.options.output = "second";
  CHECK(driverColour(scene) == Colour{0.0625F, 0.125F, 9, 1});
}

TEST_CASE("the driver's discarded pixels are marked and zero", "[gl]") {
  const Frame frame =
      renderWithGl(playerOf(smallScene("void main() { gl_FragColor = vec4(2); if (gl_FragCoord.x > 3.0) discard; }")))
          .frame;
  CHECK(frame.at({2, 1}) == Colour{2, 2, 2, 2});
  CHECK(frame.at({3, 1}) == Colour{});
  CHECK(std::ranges::count(frame.discarded, 1) == 5 * 4);
}

TEST_CASE("the driver plays buffers forwards and backwards, from any thread", "[gl]") {
  Scene scene = countingScene();
  const Player first = playerOf(scene);
  GlRunner runner;
  for (const int frame : {0, 1, 2, 2, 6, 3, 4}) {
    scene.view.frame = frame;
    const Player player(scene, first.compiled(), &first);
    Frame picture;
    std::jthread([&] {
      runner.load(player);
      picture = runner.render(player.chosen());
    }).join();
    const auto n = static_cast<float>(frame);
    CHECK(picture.at({}) == Colour{n + 1, (n + 1) * (n + 2) / 2, n, 1});
  }
  CHECK(runner.render({.pass = 0, .frame = 4}).at({})[0] == 5);

  std::stop_source cancelled;
  cancelled.request_stop();
  CHECK_THROWS_AS(runner.render({.pass = 2, .frame = 9}, cancelled.get_token()), Cancelled);
  CHECK(runner.render({.pass = 2, .frame = 9}).at({})[1] == 55);
}

TEST_CASE("what the driver cannot run gets a reason", "[gl]") {
  CHECK_THROWS_WITH(driverColour(smallScene("half4 main(float2 p) { return half4(1); }", "a.sksl")),
                    ContainsSubstring("SkSL"));
  const Scene vulkan = smallScene(R"(#version 450
    uniform texture2D picture; uniform sampler bilinear; out vec4 colour;
    void main() { colour = texture(sampler2D(picture, bilinear), vec2(0)); })");
  CHECK_THROWS_WITH(driverColour(vulkan),
                    ContainsSubstring("refused the shader at test.frag:2:") && !ContainsSubstring("error:"));
}

TEST_CASE("the interpreter samples textures as the driver does", "[gl]") {
  struct Case {
    const char* sampler;
    const char* call;
  };
  const auto [sampler, call] = GENERATE(
      Case{"sampler2D", "textureLod(t, p.xy, p.z + 2.0)"}, Case{"sampler2D", "textureOffset(t, p.xy, ivec2(3, -2))"},
      Case{"sampler2D", "textureGather(t, p.xy, 2)"}, Case{"sampler2D", "texelFetch(t, ivec2(gl_FragCoord) % 3, 1)"},
      Case{"sampler2D", "textureGrad(t, p.xy, vec2(0.25, 0), vec2(0))"}, Case{"sampler3D", "textureLod(t, p, p.x)"},
      Case{"sampler2DArray", "textureLod(t, p, p.x)"}, Case{"samplerCube", "textureLod(t, p, p.x)"},
      Case{"samplerCube", "textureGather(t, p)"}, Case{"sampler2DShadow", "vec4(textureLod(t, vec3(p.xy, 0.5), 0.0))"});
  const ScratchFolder folder;
  std::minstd_rand random(1);
  // Six square layers; floats, because drivers blend bytes coarsely.
  Picture picture{.size = {8, 48}, .pixels = std::vector<Colour>(8 * 48), .linear = true};
  for (Colour& pixel : picture.pixels)
    std::ranges::generate(pixel, [&] { return static_cast<float>(random() % 1000) / 1000; });
  writePicture(folder.path("noise.exr"), picture);

  Scene scene = smallScene(fmt::format(R"(#version 450
    uniform {} t; out vec4 colour;
    void main() {{ vec3 p = vec3(gl_FragCoord.xy * 0.173 - 2.1, dot(gl_FragCoord.xy, vec2(0.071, -0.113))); colour = {}; }})",
                                       sampler, call));
  scene.inputs.size = {24, 24};
  for (const char* options : {"filter=mipmap,wrap=repeat", "filter=mipmap,wrap=mirror", "filter=mipmap,wrap=clamp"}) {
    CAPTURE(sampler, call, options);
    setTexture(scene, fmt::format("t={},{}", folder.path("noise.exr"), options));
    CHECK(shareThatDiffers(scene, 0.004F) < 0.01);
  }
}

TEST_CASE("the GLSL samples look the same on the driver", "[gl]") {
  for (const Sample& sample : samples()) {
    if (!sample.fileName.ends_with(".frag") && !sample.fileName.ends_with(".json")) continue;
    CAPTURE(sample.name);
    Scene scene = loadScene("sample:" + std::string(sample.name));
    scene.inputs.size = {64, 36};
    scene.view.frame = 2;
    CHECK(shareThatDiffers(scene, 0.02F) < 0.05);
  }
}

TEST_CASE("the driver draws each face of a cubemap pass in its own direction", "[gl]") {
  Scene scene = smallScene("void mainImage(out vec4 c, vec2 p) { c = vec4(0); }");
  const std::string text = "void mainCubemap(out vec4 c, vec2 p, vec3 origin, vec3 ray) { c = vec4(ray, 1); }";
  scene.code.passes.insert(scene.code.passes.begin(),
                           {"Cube A", PassKind::Cubemap, {.name = "Cube A", .text = text}, {}});
  scene.view.pass = "Cube A";
  scene.inputs.cubeSide = 4;
  scene.view.face = GENERATE(range(0, 6));
  CHECK(driverColour(scene)[scene.view.face / 2] * (scene.view.face % 2 == 0 ? 1.0F : -1.0F) > 0.5F);
  CHECK(shareThatDiffers(scene, 1e-5F) == 0);
}

}  // namespace fragstep
