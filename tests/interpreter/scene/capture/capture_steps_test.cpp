#include <algorithm>
#include <cmath>
#include <cstdint>

#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/capture/recorded_picture.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

// How a capture's steps become a frame, and the file that holds them.
namespace fragstep {
namespace {

Json clearStep(Json image, Json colour) {
  return {{"op", "clear"}, {"image", std::move(image)}, {"color", std::move(colour)}};
}

std::string refusalOfCapture(const std::string& file) {
  return refusalOf([&] { readCapture(file, "x.capture", ""); });
}

}  // namespace

TEST_CASE("a captured clear goes with the next draw, or else stands alone", "[capture]") {
  made::Capture capture;
  capture.step(clearStep({0, 0, 0}, {9, 9, 9, 9}));
  capture.step(clearStep({0, 0, 0}, {1, 2, 3, 4}));
  capture.draw(capture.program(
      "#define SHADER_NAME fragment:sky\nvoid main() { colour = vec4(5); }"))["state"]["scissor"] = {0, 0, 2, 1};
  Json& corner = capture.step(clearStep({0, 0, 0}, {7, 7, 7, 7}));
  corner["scissor"] = {1, 0, 1, 2};
  corner["color_mask"] = {true, false, false, false};

  const Scene scene = capture.scene();
  REQUIRE(scene.code.passes.size() == 2);
  CHECK(scene.code.passes[0].name == "sky #0");
  CHECK(scene.code.passes[0].source.name == "sky.frag");
  CHECK(scene.code.passes[1].name == "Clear #1");
  CHECK(capture.at({0, 0}) == Colour{5, 5, 5, 5});
  CHECK(capture.at({0, 1}) == Colour{1, 2, 3, 4});
  CHECK(capture.at({1, 1}) == Colour{7, 2, 3, 4});
}

TEST_CASE("a captured target starts with what was uploaded, also in mid-frame", "[capture]") {
  made::Capture capture({1, 1});
  const int program = capture.program("void main() { colour = vec4(1); }");
  const Json adding{0x8006, 1, 1, 0x8006, 1, 1};
  capture.upload({0, 0, 0}, {10, 20, 30, 40});
  capture.draw(program)["state"]["blend"] = adding;
  CHECK(capture.at({0, 0}) == Colour{11, 21, 31, 41});
  capture.upload({0, 0, 0}, {5, 5, 5, 5});
  capture.draw(program)["state"]["blend"] = adding;
  CHECK(capture.at({0, 0}) == Colour{6, 6, 6, 6});
}

TEST_CASE("a captured copy can flip and scale, and copies depths", "[capture]") {
  made::Capture capture({4, 1});
  const int source = capture.texture("source", made::Capture::kRgba32f, {2, 1});
  capture.upload({source, 0, 0}, {1, 0, 0, 0, 2, 0, 0, 0});
  capture.step({{"op", "copy"},
                {"from", {source, 0, 0}},
                {"image", {0, 0, 0}},
                {"from_rect", {2, 0, 0, 1}},
                {"to_rect", {0, 0, 4, 1}},
                {"scissor", {1, 0, 3, 1}}});
  CHECK(capture.at({0, 0})[0] == 0);
  CHECK(capture.at({1, 0})[0] == 2);
  CHECK(capture.at({2, 0})[0] == 1);

  const int first = capture.texture("first", 0x8CAC, {1, 1});  // DEPTH_COMPONENT32F
  const int second = capture.texture("second", 0x8CAC, {1, 1});
  capture.step({{"op", "clear"}, {"image", {first, 0, 0}}, {"depth", 0.25}});
  capture.step({{"op", "copy"},
                {"from", {first, 0, 0}},
                {"image", {second, 0, 0}},
                {"from_rect", {0, 0, 1, 1}},
                {"to_rect", {0, 0, 1, 1}}});
  const int program = capture.program("uniform sampler2D map; void main() { colour = texture(map, vec2(0.5)); }");
  capture.draw(program)["textures"] = Json::array({made::Capture::binding(second)});
  CHECK(capture.at({0, 0})[0] == 0.25F);
}

TEST_CASE("a captured cube is put together from drawn and uploaded faces", "[capture]") {
  made::Capture capture({2, 1});
  const int cube = capture.texture("sky", made::Capture::kRgba32f, {1, 1}, 0x8513, 6);
  capture.upload({cube, 0, 0}, {1, 1, 1, 1});
  capture.draw(capture.program("void main() { colour = vec4(2); }"), {cube, 0, 1});
  const int program = capture.program(
      "uniform samplerCube sky; void main() { colour = texture(sky, vec3(1.0 - gl_FragCoord.x, 0, 0)); }");
  capture.draw(program)["textures"] = Json::array({made::Capture::binding(cube)});
  CHECK(capture.at({0, 0})[0] == 1);
  CHECK(capture.at({1, 0})[0] == 2);
  const Player player = capture.player();
  CHECK_FALSE(player.writerOf({1}, 0, 0));
  CHECK(player.writerOf({1}, 0, 1) == PassRun{0});
}

TEST_CASE("captured mipmaps are those of the picture at the time that they were made", "[capture]") {
  made::Capture capture({1, 1});
  const int map = capture.texture("map", made::Capture::kRgba32f, {2, 2});
  capture.draw(capture.program("void main() { colour = vec4(gl_FragCoord.x); }"), {map, 0, 0});
  capture.step({{"op", "mipmaps"}, {"texture", map}});
  const int program = capture.program(
      "uniform sampler2D map; void main() { colour = vec4(texelFetch(map, ivec2(0), 0).r, texelFetch(map, ivec2(0), "
      "1).r, 0, 0); }");
  const Json binding = made::Capture::binding(map, 0x2700, made::Capture::kNearest, 2);
  capture.draw(program)["textures"] = Json::array({binding});
  CHECK(capture.at({0, 0}) == Colour{0.5F, 1, 0, 0});
  capture.step(clearStep({map, 0, 0}, {8, 8, 8, 8}));
  capture.draw(program)["textures"] = Json::array({binding});
  CHECK(capture.at({0, 0}) == Colour{8, 1, 0, 0});
}

TEST_CASE("what a capture does not replay is named with its draws", "[capture]") {
  made::Capture capture;
  const int program = capture.program("void main() { colour = vec4(1); }");
  capture.draw(program);
  for (int draw = 0; draw < 3; ++draw) capture.draw(program)["left_out"] = {"depth clamping"};
  const Scene scene = capture.scene();
  REQUIRE(scene.notes.size() == 1);
  CHECK(scene.notes[0].message == "not replayed at draws 1, 2 and 3: depth clamping");
  CHECK(recordedDrawOf(scene, 2)->leftOut == std::vector<std::string>{"depth clamping"});
  capture.index["textures"][0]["samples"] = 4;
  CHECK(capture.scene().notes.size() == 1);
  capture.index["textures"][0]["samples"] = 8;
  CHECK_THAT(capture.scene().notes.front().message, ContainsSubstring("8 samples a pixel, for which 4 stand"));
}

TEST_CASE("a replay never looks at the recorded picture", "[capture]") {
  made::Capture capture({1, 1});
  capture.draw(capture.program("void main() { colour = vec4(0.5); }"));
  CHECK_THAT(refusalOf([&] { recordedPictureOf(capture.player()); }), ContainsSubstring("holds no picture"));
  capture.index["picture"] = capture.blob<std::uint8_t>({255, 0, 0, 255});
  CHECK(capture.at({0, 0})[0] == 0.5F);
  CHECK(recordedPictureOf(capture.player()).at({0, 0}) == Colour{1, 0, 0, 1});
}

TEST_CASE("a scene names its capture, and keeps what the user set on it", "[capture]") {
  made::Capture capture;
  capture.draw(capture.program("uniform float gain; void main() { colour = vec4(gain); }"));
  const ScratchFolder folder;
  Scene scene = loadScene(folder.write("frame.capture", capture.file()));
  editDrawInputs(scene, 0).uniforms["gain"] = {3};
  saveScene(scene, folder.path("scene.json"));
  const Scene again = loadScene(folder.path("scene.json"));
  CHECK(Player(again, compileScene(again)).render({}).at({0, 0})[0] == 3);
  CHECK_THAT(refusalOf([&] { saveScene(scene, folder.path("frame.capture")); }), ContainsSubstring("its own capture"));
}

TEST_CASE("a damaged, oversized or later capture is refused", "[capture]") {
  made::Capture capture;
  capture.draw(capture.program("void main() {}"));
  std::string file = capture.file();
  CHECK(refusalOfCapture(file) == "accepted");
  CHECK_THAT(refusalOfCapture(file.substr(0, file.size() - 5)), ContainsSubstring("cut short"));
  file[file.size() - 20] ^= 1;
  CHECK_THAT(refusalOfCapture(file), ContainsSubstring("damaged"));
  CHECK_THAT(refusalOfCapture("fragstep capture 2 1 1\n"), ContainsSubstring("needs a later fragstep"));
  CHECK_THAT(refusalOfCapture("fragstep capture 1 1 9000000000\n"), ContainsSubstring("limit"));
  CHECK_THAT(refusalOfCapture("fragstep capture 1 1 900000000\nx"), ContainsSubstring("cut short"));
  CHECK_THAT(refusalOfCapture("fragstep capture one"), ContainsSubstring("first line"));

  capture.upload({0, 0, 0}, {1, 2, 3, 4});
  CHECK_THAT(refusalOfCapture(capture.file()), ContainsSubstring("an upload has 16 bytes, but needs 64"));
  capture.index["steps"][1] = clearStep({0, 2, 0}, {0, 0, 0, 0});
  CHECK_THAT(refusalOfCapture(capture.file()), ContainsSubstring("'image' must be"));
}

// Chromium made the sample from tests/app/capture/pages/features.html, and its own picture is inside.
TEST_CASE("the frozen capture of version 1 replays as its browser drew it", "[capture]") {
  const Scene scene = loadScene(FRAGSTEP_SOURCE_DIR "/tests/formats/capture-v1.capture");
  const Player player(scene, compileScene(scene));
  const Frame ours = player.render(player.chosen());
  const Frame& theirs = recordedPictureOf(player);
  REQUIRE(ours.size == Size{64, 32});
  float greatest = 0;
  for (std::size_t at = 0; at < ours.colours.size(); ++at) {
    for (std::size_t channel = 0; channel < 4; ++channel)
      greatest = std::max(greatest, std::abs(ours.colours[at][channel] - theirs.colours[at][channel]));
  }
  CHECK(greatest < 3.5F / 255);
}

}  // namespace fragstep
