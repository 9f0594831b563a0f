#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

constexpr const char* kQuadAtDepth =
    "in vec3 position; uniform float z; void main() { gl_Position = vec4(position.xy, z, 1); }";
constexpr const char* kPaint = "uniform vec4 paint; out vec4 c; void main() { c = paint; }";

// Adds a draw of the quad, or without `vertex` one that covers its target.
DrawInputs& addDraw(Scene& scene, const std::string& fragment, const char* vertex = kQuadAtDepth) {
  const std::size_t index = scene.code.passes.size();
  const std::string name = fmt::format("Draw {}", index);
  Pass pass{.name = name, .source = {.name = name + ".frag", .text = fragment}};
  if (vertex != nullptr) pass.vertex = VertexCode{SceneSource{.name = name + ".vert", .text = vertex}};
  scene.code.passes.push_back(pass);
  scene.inputs.size = {4, 2};
  return editDrawInputs(scene, index);
}

UniformInfo uniformNamed(const Player& player, const std::string& name) {
  const std::vector<UniformInfo> uniforms = player.uniforms(player.chosen());
  REQUIRE(std::ranges::count(uniforms, name, &UniformInfo::name) == 1);
  return *std::ranges::find(uniforms, name, &UniformInfo::name);
}

std::string unsetNotesOf(const Scene& scene) {
  std::string text;
  for (const Problem& note : playerFor(scene).problems(Player::Notes::OnUnsetUniforms)) {
    text += problemLine(note, noRemedy) + "\n";
  }
  return text;
}

TEST_CASE("a vertex shader that stretches a unit square over the picture gets that square", "[scene][draws]") {
  const auto sceneWith = [](const std::string& placed) {
    const std::string vertex =
        "in vec3 aPosition; in vec2 aTexCoord; out vec2 at;\n"
        "void main() { at = aTexCoord; gl_Position = vec4(" +
        placed + ", 0, 1); }";
    Scene scene;
    addDraw(scene, "in vec2 at; out vec4 c; void main() { c = vec4(at, 0, 1); }", vertex.c_str());
    return scene;
  };
  // The first of 4x2 pixels has its centre at 1/8 and 1/4 of the picture.
  CHECK(playedColour(sceneWith("aPosition.xy * 2.0 - 1.0")) == Colour{0.125F, 0.25F, 0, 1});
  CHECK(playedColour(sceneWith("aPosition.xy")) == Colour{0.125F, 0.25F, 0, 1});

  // A quad that was asked for runs from -1 to 1, so the picture shows its upper right quarter.
  Scene asked = sceneWith("aPosition.xy * 2.0 - 1.0");
  editDrawInputs(asked, 0).mesh = "quad";
  CHECK(playedColour(asked) == Colour{0.5625F, 0.625F, 0, 1});
}

TEST_CASE("draws share the screen and its depths, each with its own uniforms and state", "[scene][draws]") {
  Scene scene;
  scene.inputs.uniforms = {{"paint", {1, 0, 0, 1}}, {"z", {0}}};
  addDraw(scene, kPaint);
  addDraw(scene, kPaint).uniforms = {{"paint", {0, 1, 0, 1}}, {"z", {0.5}}};
  DrawInputs& glass = addDraw(scene, kPaint);
  glass.uniforms = {{"paint", {0, 0, 1, 0.25}}, {"z", {-0.5}}};
  glass.state.blend = parseBlend("alpha");
  CHECK(playedColour(scene) == Colour{0.75F, 0, 0.25F, 1});

  const Player player = playerFor(scene);
  CHECK(player.render({1}).at({}) == Colour{1, 0, 0, 1});
  CHECK(player.targetsBefore({2}).at({}).colours[0] == Colour{1, 0, 0, 1});
  CHECK(player.writersOfShown(2) == std::vector<std::size_t>{0, 1, 2});
  CHECK_FALSE(player.hasHistory());

  editDrawInputs(scene, 1).clear = {.colour = Colour{}, .depth = 1.0F};
  CHECK(playedColour(scene) == Colour{0, 0.75F, 0.25F, 1});
  CHECK(playerFor(scene).writersOfShown(2) == std::vector<std::size_t>{1, 2});
}

TEST_CASE("a draw samples earlier targets in their own formats and sizes", "[scene][draws]") {
  Scene scene;
  const char* vertex = GENERATE(true, false) ? kQuadAtDepth : nullptr;
  DrawInputs& layers = addDraw(
      scene,
      "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b; void main() { a = b = vec4(1.5, 0.2, 3, 4); }",
      vertex);
  layers.colourTargets = {"bytes", "halves"};
  scene.inputs.targets = {{"bytes", {.colour = {Encoding::Unorm8}, .size = Size{8, 6}}},
                          {"halves", {.colour = {Encoding::Float16, 1}, .size = Size{8, 6}}}};
  addDraw(scene,
          "uniform sampler2D a, b; out vec4 c; void main() { vec4 half_ = texelFetch(b, ivec2(7, 5), 0);"
          "c = vec4(texelFetch(a, ivec2(7, 5), 0).r, half_.rg, textureSize(a, 0).x); }",
          nullptr);
  setTexture(scene, "a=target:bytes");
  setTexture(scene, "b=target:halves");
  CHECK(playedColour(scene) == Colour{1, 1.5F, 0, 8});
  CHECK(playerFor(scene).writerOf({1}, 1) == PassRun{0});

  setViewedTarget(scene, "halves");
  CHECK(playerFor(scene).chosen().pass == 0);
  CHECK(playedColour(scene, {7, 5}) == Colour{1.5F, 0, 0, 1});
  CHECK_THAT(refusalOf([&] { setViewedTarget(scene, "none"); }), ContainsSubstring("the targets are: bytes, halves"));
}

TEST_CASE("only a persistent target keeps what the last frame drew", "[scene][draws]") {
  Scene scene;
  DrawInputs& draw = addDraw(scene, kPaint);
  draw.uniforms = {{"paint", {1, 2, 3, 4}}};
  draw.state.blend = parseBlend("add");
  scene.view.frame = 2;
  CHECK(playedColour(scene) == Colour{1, 2, 3, 4});
  scene.inputs.targets["screen"].persistent = true;
  const Player player = playerFor(scene);
  CHECK(player.hasHistory());
  for (const int frame : {2, 2, 0, 5, 3}) CHECK(player.render({0, frame}).at({})[0] == static_cast<float>(frame + 1));
}

TEST_CASE("a draw on a persistent target is previewed over the exact frames before it", "[scene][draws]") {
  Scene scene;
  addDraw(scene, "out vec4 c; void main() { c = floor(gl_FragCoord); }").state.blend = parseBlend("add");
  scene.inputs.size = {32, 32};
  scene.inputs.targets["screen"].persistent = true;
  std::vector<RenderedPicture> shown;
  PictureRenderer renderer([&] { shown.push_back(renderer.latest()); });
  renderer.request(std::make_shared<const Player>(playerFor(scene)), {0, 2}, {});
  renderer.wait();
  const auto coarse =
      std::ranges::find_if(shown, [](const RenderedPicture& picture) { return picture.frame != nullptr; });
  REQUIRE(coarse != shown.end());
  CHECK(coarse->frame->at({21, 5})[0] == 3 * 16);  // Three frames, at the corner of its block of 8x8.
  CHECK(shown.back().frame->at({21, 5})[0] == 3 * 21);
}

TEST_CASE("a change to one draw does not rerun the draws before it", "[scene][draws]") {
  Scene scene;
  addDraw(scene, "uniform int n; out vec4 c; void main() { c = vec4(0); for (int i = 0; i < n; ++i) c += 1.0; }");
  addDraw(scene, kPaint).state = {.blend = parseBlend("add")};
  addDraw(scene, kPaint).state = {.blend = parseBlend("add")};
  scene.inputs.uniforms = {{"n", {500}}, {"paint", {1, 1, 1, 1}}};
  const Player first = playerFor(scene);
  CHECK(first.render({2}).at({})[0] == 502);

  // The first draw cannot run within this budget.
  const PlayOptions brief{.run = {.maxSteps = 200}};
  setUniform(scene, "Draw 1:paint=10,10,10,10");
  const Player second(scene, first.compiled(), &first);
  CHECK(second.render({2}, brief).at({})[0] == 511);
  CHECK(first.render({2}, brief).at({})[0] == 502);
  scene.inputs.camera.yaw = 0;
  scene.code.passes[2].source.text = "out vec4 c; void main() { c = vec4(7); }";
  CHECK(playerFor(scene, &second).render({2}, brief).at({})[0] == 517);

  scene.view.pass = "Draw 1";
  setUniform(scene, "paint=20,20,20,20");
  CHECK(playerFor(scene, &second).render({2}, brief).at({})[0] == 527);
  setUniform(scene, "paint=10,10,10,10");

  setUniform(scene, "n=400");
  CHECK_THROWS_AS(playerFor(scene, &second).render({2}, brief), OutOfSteps);
  CHECK(playerFor(scene, &second).render({2}).at({})[0] == 417);
}

TEST_CASE("in a long frame, a draw whose file is in the editor, or that changed before, starts from just before itself",
          "[scene][draws]") {
  const int changed = GENERATE(30, 31, 32);
  Scene scene;
  for (int draw = 0; draw < 60; ++draw) {
    const char* slow = "uniform int n; out vec4 c; void main() { c = vec4(0); for (int i = 0; i < n; ++i) c += 1.0; }";
    addDraw(scene, draw < changed ? slow : kPaint).state = {.blend = parseBlend("add")};
  }
  scene.inputs.uniforms = {{"n", {500}}, {"paint", {0, 0, 0, 0}}};
  const Player first = playerFor(scene);
  first.render({59});
  const bool isInEditor = GENERATE(false, true);
  if (!isInEditor) setUniform(scene, fmt::format("Draw {}:paint=1,1,1,1", changed));
  const auto second = std::make_shared<const Player>(scene, first.compiled(), &first);
  PictureRenderer renderer(nullptr);
  renderer.request(second, {59}, {});
  if (isInEditor) renderer.prepareForEditOf(fmt::format("Draw {}.frag", changed), second, {59}, {});
  renderer.wait();
  setUniform(scene, fmt::format("Draw {}:paint=2,2,2,2", changed));
  const Player third(scene, first.compiled(), second.get());
  CHECK(third.render({59}, {.run = {.maxSteps = 200}}).at({})[0] == static_cast<float>(500 * changed + 2));
}

TEST_CASE("the first edit to a file reruns no earlier draw, even on another target", "[scene][draws]") {
  const std::size_t edited = GENERATE(30, 31, 32);
  Scene scene;
  scene.inputs.uniforms = {{"paint", {1, 1, 1, 1}}};
  for (std::size_t draw = 0; draw < 60; ++draw) {
    const char* adding = "uniform sampler2D side; out vec4 c; void main() { c = texelFetch(side, ivec2(0), 0); }";
    DrawInputs& inputs = addDraw(scene, draw == edited + 1 ? adding : kPaint);
    inputs.state = {.blend = parseBlend("add")};
    if (draw == edited) inputs.colourTargets = {"side"};
  }
  setTexture(scene, "side=target:side");
  Debugger debugger({.renderPicture = true});
  debugger.open(scene);
  debugger.wait();
  const std::string file = scene.code.passes[edited].source.name;
  debugger.expectEditOf(file);
  debugger.wait();
  REQUIRE(debugger.picture().frame->at({})[0] == 59);

  scene.code.passes[edited].source.text = "out vec4 c; void main() { c = vec4(0); }";
  std::size_t earlierDraws = 0;
  const PlayOptions counting{.drawsDone = [&](int, int total) { earlierDraws = static_cast<std::size_t>(total); }};
  CHECK(playerFor(scene, debugger.program().player().get()).render({59}, counting).at({})[0] == 58);
  CHECK(earlierDraws == 59 - edited);
}

TEST_CASE("a draw's rows are final when they are reported, and begin at the row of interest", "[scene][draws]") {
  Scene scene;
  addDraw(scene, kPaint);
  const char* const vertex = GENERATE(as<const char*>{}, kQuadAtDepth, nullptr);
  addDraw(scene, "out vec4 c; void main() { c = floor(gl_FragCoord); }", vertex).state.depth.test = false;
  scene.inputs.size = {300, 90};
  const Player player = playerFor(scene);
  REQUIRE(!player.showsOwnOutput(1));
  std::vector<int> rows;
  const ShownRows watch{.done =
                            [&](const Frame& picture, int begin, int end) {
                              for (int y = begin; y < end; ++y) {
                                if (picture.at({299, y})[1] == static_cast<float>(y) && picture.at({1, y})[0] == 1)
                                  rows.push_back(y);
                              }
                            },
                        .rowOfInterest = [] { return 64; }};
  player.render({1}, {.run = {.threads = 1}}, watch);
  REQUIRE(rows.size() == 90);
  CHECK(rows.front() == 64);
  CHECK(rows.back() < 16);
}

TEST_CASE("a long frame gives each draw's picture in any order", "[scene][draws]") {
  Scene scene;
  scene.inputs.uniforms = {{"paint", {1, 1, 1, 1}}};
  addDraw(scene, kPaint).state = {.blend = parseBlend("add")};
  for (int index = 1; index < 100; ++index) {
    scene.code.passes.push_back(scene.code.passes.front());
    scene.code.passes.back().name = std::to_string(index);
    scene.inputs.draws[std::to_string(index)] = drawInputsOf(scene, 0);
  }
  const Player player = playerFor(scene);
  CHECK(player.pass(99).program == player.pass(0).program);
  for (const std::size_t draw : {99U, 3U, 50U, 51U, 49U, 0U, 99U}) {
    CHECK(player.render({draw}).at({})[0] == static_cast<float>(draw + 1));
  }
}

TEST_CASE("one pixel of a draw's targets is what the whole targets hold there", "[scene][draws]") {
  Scene scene;
  for (int draw = 0; draw < 4; ++draw) {
    DrawInputs& inputs =
        addDraw(scene, fmt::format("out vec4 c; void main() {{ c = gl_FragCoord / {}.0; }}", 5 + draw));
    inputs.state.scissor = Rect{draw, 0, 2, 2};
    inputs.state.depth.test = true;
    if (draw % 2 == 1) inputs.clear = {.colour = Colour{1, 0, 1, 1}, .depth = 0.75F, .scissor = Rect{1, 1, draw, 1}};
  }
  const Player player = playerFor(scene);
  for (std::size_t index = 0; index < scene.inputs.size.pixels(); ++index) {
    const Pixel pixel = scene.inputs.size.pixelAt(index);
    PixelAfterDraws known;
    for (std::size_t draw = 0; draw < 4; ++draw) {
      const PixelState whole = player.targetsBefore({draw}).at(pixel);
      CHECK(player.pixelBefore({draw}, pixel, {}, {}) == whole);
      CHECK(player.pixelBefore({draw}, pixel, known, {}) == whole);
      known[draw] = player.targetsAfter({draw}).at(pixel);
    }
  }
}

TEST_CASE("the stages share uniforms and samplers, even in structs", "[scene][draws]") {
  const ScratchFolder folder;
  Scene scene;
  addDraw(scene,
          "struct Material { float gain; sampler2D diffuse; }; uniform sampler2D other; uniform Material material;"
          "uniform float preset; in vec2 v; out vec4 c;"
          "void main() { c = vec4(v, texture(material.diffuse, vec2(0)).r * material.gain, preset); }",
          "struct Material { float gain; sampler2D diffuse; }; uniform sampler2D own; uniform Material material;"
          "uniform float preset = 9.0; in vec4 position; out vec2 v; void main() { gl_Position = position;"
          "v = vec2(texture(own, vec2(0)).r, texture(material.diffuse, vec2(0)).r + material.gain); }");
  setTexture(scene, "material.diffuse=" + writeCountingPicture(folder, "a.exr", {1, 1}, 2));
  setTexture(scene, "own=" + writeCountingPicture(folder, "b.exr", {1, 1}, 4));
  setUniform(scene, "material.gain=6");
  CHECK(playedColour(scene) == Colour{4, 8, 12, 9});
  CHECK(playerNotes(scene).empty());
  const Player player = playerFor(scene);
  CHECK(uniformNamed(player, "material.gain").source == UniformInfo::Source::Scene);
  REQUIRE(player.samplers(0).size() == 3);
  CHECK(player.samplers(0).back().stage == ir::Stage::Vertex);

  Scene changed = scene;
  setTexture(changed, "own=" + folder.path("a.exr"));
  setMesh(changed, 0, "cube");
  CHECK_FALSE(needsRecompile(scene, changed));
}

TEST_CASE("the host's matrices follow the mesh, unless they are given", "[scene][draws]") {
  Scene scene;
  addDraw(scene, kPaint,
          "in vec4 aPos; uniform mat4 model, view, projection; uniform vec4 shift;\n"
          "void main() { gl_Position = projection * view * model * aPos + shift; }");
  const auto element = [&](const std::string& name, std::size_t slot) {
    return std::bit_cast<float>(uniformNamed(playerFor(scene), name).value[slot]);
  };
  CHECK(playerFor(scene).meshName(0) == "sphere");
  CHECK(element("view", 14) == Approx(-3));
  CHECK(element("projection", 11) == -1);
  setMesh(scene, 0, "quad");
  CHECK(element("view", 14) == 0);
  CHECK(element("projection", 15) == 1);
  setUniform(scene, "view=mat4(2)");
  CHECK(element("view", 0) == 2);
  CHECK_THAT(unsetNotesOf(scene),
             ContainsSubstring("Draw 0.vert:1:66: note: the picture depends on the uniform 'shift'") &&
                 ContainsSubstring("Draw 0.frag:1:14: note: the picture depends on the uniform 'paint'"));
}

TEST_CASE("stand-ins light an object, are marked, and never replace a given value", "[scene][draws]") {
  Scene scene = smallScene(R"(#version 330
    struct Light { vec3 position, diffuse; float constant; };
    uniform Light lights[2]; uniform sampler2D albedoMap; uniform float mystery;
    in vec3 FragPos, Normal; out vec4 c;
    void main() {
      float lit = max(dot(normalize(Normal), normalize(lights[0].position - FragPos)), 0.0) / lights[0].constant;
      c = vec4(lit * lights[0].diffuse * texture(albedoMap, vec2(0.3)).rgb + mystery, 1);
    })");
  CHECK_THAT(unsetNotesOf(scene), ContainsSubstring("look like the varyings of a mesh"));
  scene.inputs.size = {9, 9};
  setMesh(scene, 0, "sphere");
  CHECK_THAT(unsetNotesOf(scene), ContainsSubstring("stand-ins can fill"));

  scene.inputs.standIns = true;
  CHECK(playedColour(scene, {4, 4})[0] > 0.2F);
  CHECK_THAT(unsetNotesOf(scene),
             ContainsSubstring("shows stand-ins for lights, albedoMap") && ContainsSubstring("'mystery'"));
  setUniform(scene, "lights[0].diffuse=0,0,0");
  const Player player = playerFor(scene);
  CHECK(player.render({}).at({4, 4}) == Colour{0, 0, 0, 1});
  CHECK(uniformNamed(player, "lights[0].position").source == UniformInfo::Source::StandIn);
  CHECK(uniformNamed(player, "mystery").source == UniformInfo::Source::Zero);
  CHECK(player.samplers(0)[0].standIn);
}

TEST_CASE("a mesh is read again only when its file changes, and a vertex shader takes unsaved text", "[scene][draws]") {
  const ScratchFolder folder;
  Scene scene = smallScene("out vec4 c; void main() { c = vec4(1); }");
  const std::string vertex = folder.write("a.vert", kQuadAtDepth);
  const std::string mesh = folder.write("a.obj", "v -1 -1 0\nv 9 -1 0\nv -1 9 0\nf 1 2 3\n");
  setVertexShader(scene, 0, vertex);
  setMesh(scene, 0, mesh);
  const Player first = playerFor(scene);
  CHECK(first.render({}).at({})[0] == 1);
  CHECK(first.dependencies() == std::vector{mesh, vertex});
  CHECK(Player(scene, first.compiled(), &first).mesh(0) == first.mesh(0));
  const Overlay away{{vertex, "void main() { gl_Position = vec4(9); }"}};
  CHECK(Player(scene, compileScene(scene, away)).render({}).at({})[0] == 0);

  folder.write("a.obj", "v 5 5 0\nv 9 5 0\nv 5 9 0\nf 1 2 3\n");
  CHECK(Player(scene, first.compiled(), &first).render({}).at({})[0] == 0);
  std::filesystem::remove(mesh);
  CHECK_THAT(playerNotes(scene), ContainsSubstring("a.obj: error"));
}

TEST_CASE("a buffer of version 1 may have the name of one of the screen's targets", "[scene][draws]") {
  const Scene scene = smallScene(R"({"passes": [
    {"name": "screen", "shader": {"code": "void main() { gl_FragColor = vec4(3); }"}},
    {"shader": {"code": "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)) + 1.0; }"},
     "textures": {"t": {"pass": "screen"}}}]})");
  CHECK(playedColour(scene)[0] == 4);
  CHECK(nlohmann::json::parse(writeSceneJson(scene, ""))["version"] == 1);
}

TEST_CASE("a scene of version 2 opens, and saves without loss", "[scene][load]") {
  const ScratchFolder folder;
  std::filesystem::copy_file(FRAGSTEP_SOURCE_DIR "/tests/formats/scene-2.json", folder.path("a.json"));
  const std::string frozen = folder.read("a.json");
  const Scene scene = loadScene(folder.path("a.json"));
  // A byte holds at most 1; two instances each add half of 3; z = -1 is the start of the depth range, which 0.5
  // exceeds.
  CHECK(playedColour(scene) == Colour{1, 3, 0.25F, 1});
  saveScene(scene, folder.path("a.json"));
  CHECK(nlohmann::json::parse(folder.read("a.json")) == nlohmann::json::parse(frozen));
}

TEST_CASE("a mistake in a scene's draws is reported at its place", "[scene][load]") {
  const auto refusal = [](const std::string& keys, const std::string& top = "") {
    return refusalOf(
        [&] { sceneFromText("{\"draws\": [\n{\"shader\": \"a.frag\",\n" + keys + "}]\n" + top + "}", "s.json"); });
  };
  CHECK_THAT(refusal(R"("blend": "add")"), ContainsSubstring("s.json:3:") && ContainsSubstring(R"(needs a "mesh")"));
  CHECK_THAT(refusal(R"("mesh": "cube", "cull": "rear")"),
             ContainsSubstring("s.json:3:") && ContainsSubstring("none, back"));
  CHECK_THAT(refusal(R"("mesh": "cube", "instances": 1e9)"), ContainsSubstring("16777216"));
  CHECK_THAT(refusal(R"("color_targets": ["a", "a"])"),
             ContainsSubstring("s.json:2:") && ContainsSubstring("'a' twice"));
  CHECK_THAT(refusal(R"("color_targets": ["a", "b"])", R"(, "targets": {"b": {"size": "8x8"}})"),
             ContainsSubstring("'a' is 640x360 and 'b' is 8x8"));
  CHECK_THAT(refusal(R"("color_targets": "a")", R"(, "targets": {"a": "depth24"})"), ContainsSubstring("holds depths"));
  CHECK_THAT(refusal(R"("textures": {"t": {"target": "scren"}})"),
             ContainsSubstring("s.json:3:") && ContainsSubstring("'screen'"));
  CHECK_THAT(refusal(R"("name": "A")", R"(, "targets": {"a": "rgba9"})"), ContainsSubstring("s.json:4:"));
  CHECK_THAT(refusal(R"("name": "A")", R"(, "camera": {"fov": 0})"), ContainsSubstring("field of view"));
  CHECK_THAT(refusal(R"("name": "A")", R"(, "mesh": "cube")"), ContainsSubstring("outside them"));
}

}  // namespace
}  // namespace fragstep
