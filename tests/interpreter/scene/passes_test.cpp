#include <fmt/format.h>

#include <stop_token>

#include "interpreter/scene/play/frame_cache.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

// iChannelN reads the Nth of `reads`, as at(N) does at this pixel.
Pass toyPass(const std::string& name, const std::string& body, std::initializer_list<const char*> reads = {}) {
  Pass pass{name, name == "Image" ? PassKind::Image : PassKind::Buffer, {}, {}};
  pass.source = {.name = name,
                 .text =
                     "#define at(n) texelFetch(iChannel##n, ivec2(p), 0)\n"
                     "void mainImage(out vec4 c, vec2 p) { " +
                     body + " }"};
  for (const char* read : reads) {
    pass.textures[fmt::format("iChannel{}", pass.textures.size())] = {.kind = TextureInput::Kind::Pass, .name = read};
  }
  return pass;
}

Scene sceneOfPasses(std::vector<Pass> passes, int frame) {
  Scene scene;
  scene.code.passes = std::move(passes);
  scene.inputs.size = {4, 2};
  scene.view.frame = frame;
  return scene;
}

Scene counterScene(int frame) {
  return sceneOfPasses({toyPass("Buffer A", "c = at(0) + 1.0;", {"A"}), toyPass("Image", "c = at(0);", {"A"})}, frame);
}

int framesPlayed(const Player& player, int frame) {
  int played = 0;
  const PlayOptions options{.progress = [&](int, int) { ++played; }};
  CHECK(player.render({1, frame}, options).at({})[3] == static_cast<float>(frame + 1));
  return played;
}

TEST_CASE("a pass sees this frame of earlier buffers, and the last of the others", "[scene][passes]") {
  Scene scene = sceneOfPasses({toyPass("Buffer A", "c = vec4(iFrame, at(0).x, at(1).x, iTime);", {"A", "B"}),
                               toyPass("Buffer B", "c = vec4(at(0).x * 10.0);", {"A"}),
                               toyPass("Image", "c = vec4(at(0).yzw, at(1).x);", {"A", "B"})},
                              30);
  scene.inputs.time = 2;
  CHECK(playedColour(scene) == Colour{29, 290, 2.5F, 300});
  scene.view.pass = "buf b";
  CHECK(playedColour(scene)[0] == 300);

  const Player player = playerFor(scene);
  CHECK(player.writerOf({0, 5}, 1) == PassRun{1, 4});
  CHECK(player.writerOf({1, 5}, 0) == PassRun{0, 5});
  CHECK_FALSE(player.writerOf({0, 0}, 0));
  CHECK_FALSE(player.writerOf({1, 5}, 3));
}

TEST_CASE("a missing buffer reads zero, and an unbound channel opaque black", "[scene][passes]") {
  const Scene scene =
      sceneOfPasses({toyPass("Image", "c = vec4(at(0).a, at(1).a, iChannelResolution[0].xy);", {"Buffer C"})}, 0);
  CHECK(playedColour(scene) == Colour{0, 1, 4, 2});
  CHECK_THAT(playerNotes(scene), ContainsSubstring("there is no pass 'Buffer C'"));
}

TEST_CASE("one buffer can be read in two ways, and its mipmaps are fresh", "[scene][passes]") {
  Scene scene = sceneOfPasses(
      {toyPass("Buffer A", "c = vec4(floor(p.x) + float(iFrame));"),
       toyPass("Image", "c = vec4(texture(iChannel0, vec2(0.45)).x, textureLod(iChannel1, vec2(0.1), 9.0).x, 0, 0);",
               {"A", "A"})},
      10);
  scene.code.passes[1].textures["iChannel0"].sampler.filter = Filter::Nearest;
  scene.code.passes[1].textures["iChannel1"].sampler.filter = Filter::Mipmap;
  CHECK(playedColour(scene) == Colour{11, 11.5F, 0, 0});
}

TEST_CASE("a discarded pixel of a buffer keeps its value", "[scene][passes]") {
  CHECK(playedColour(sceneOfPasses({toyPass("Buffer A", "if (iFrame > 1) discard; c = vec4(iFrame + 5);"),
                                    toyPass("Image", "c = at(0);", {"A"})},
                                   4))[0] == 6);
}

TEST_CASE("the keyboard has rows for held, pressed and toggled", "[scene][passes]") {
  Scene scene = sceneOfPasses(
      {toyPass(
          "Image",
          "for (int row = 0; row < 3; ++row) c[row] = texelFetch(iChannel0, ivec2(32, row), 0).x; c.a = at(0).a;")},
      0);
  setTexture(scene, "iChannel0=keyboard");
  CHECK(playedColour(scene) == Colour{0, 0, 0, 1});
  scene.inputs.keys = {32};
  CHECK(playedColour(scene) == Colour{1, 1, 1, 1});
  scene.view.frame = 1;
  CHECK(playedColour(scene) == Colour{1, 0, 1, 1});
}

TEST_CASE("a cubemap pass is sampled in the directions that it was drawn for", "[scene][passes]") {
  const Pass cube{"Cube A",
                  PassKind::Cubemap,
                  {.name = "Cube A",
                   .text = "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, iResolution.x); }"},
                  {}};
  Scene scene = sceneOfPasses({cube, toyPass("Image",
                                             "vec3 d = vec3(0.5, -0.2, 0.3); d[int(p.x) % 3] = p.y < 1.0 ? 1.0 : -1.0;"
                                             "c = texture(iChannel0, d) - vec4(normalize(d), 16);",
                                             {"Cube A"})},
                              0);
  scene.inputs.cubeSide = 16;
  for (const Colour& difference : playerFor(scene).render({1}).colours) {
    for (const float channel : difference) CHECK(channel == Approx(0).margin(0.01));
  }
}

TEST_CASE("earlier frames are cached for as long as they stay right", "[scene][passes]") {
  Scene scene = counterScene(0);
  const Player first = playerFor(scene);
  CHECK(framesPlayed(first, 20) == 20);
  CHECK(framesPlayed(first, 22) == 1);
  CHECK(framesPlayed(first, 7) == 0);

  scene.code.passes[1] = toyPass("Image", "c = at(0).aaaa;", {"A"});
  CHECK(framesPlayed(playerFor(scene, &first), 20) == 0);
  scene.inputs.time = 1;
  CHECK(framesPlayed(playerFor(scene, &first), 20) == 20);
  scene.inputs.time = 0;
  scene.code.passes[0] = toyPass("Buffer A", "c = 1.0 + at(0);", {"A"});
  CHECK(framesPlayed(playerFor(scene, &first), 20) == 20);
}

TEST_CASE("a long run can be cancelled and taken up again", "[scene][passes]") {
  const Player player = playerFor(counterScene(0));
  std::stop_source stop;
  const PlayOptions options{.run = {.stop = stop.get_token()}, .progress = [&](int done, int) {
                              if (done == 5) stop.request_stop();
                            }};
  CHECK_THROWS_AS(player.bindings({1, 1000}, options), Cancelled);
  CHECK(framesPlayed(player, 8) == 3);
}

TEST_CASE("the frame cache stays within its size and keeps frames all along the run", "[scene][passes]") {
  FrameCache cache(16);
  for (int frame = 0; frame < 1000; ++frame) cache.store(frame, {}, {});
  CHECK(cache.size() == 16);
  for (const int frame : {1000, 999, 990, 900, 500})
    CHECK(frame - cache.wholeBefore(frame, {TargetVersion{}}).first <= 2 * (1001 - frame));
}

TEST_CASE("an error in shared code is reported once", "[scene][passes]") {
  Scene scene = counterScene(0);
  scene.code.common = {.name = "Common", .text = "float f() { return nothing; }"};
  const std::vector<std::string> messages = compileScene(scene)->messages();
  REQUIRE(messages.size() == 1);
  CHECK(messages[0].starts_with("Common:1:20: error"));
}

}  // namespace
}  // namespace fragstep
