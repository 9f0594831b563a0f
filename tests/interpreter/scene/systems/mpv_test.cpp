#include <cmath>
#include <string>

#include "tests/interpreter/scene/played.h"
#include "tests/interpreter/scene/systems/player_shaders.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

std::string onMain() { return "//!HOOK MAIN\n//!BIND HOOKED"; }

struct HookFolder : ScratchFolder {
  // Red counts the input's pixels from 1.
  Scene open(const std::string& text, Size input = {4, 2}) const {
    Scene scene = sceneFromText(text, "a.glsl");
    scene.inputs.size = {4, 2};
    scene.textures["MAIN"] = {.paths = {writeCountingPicture(*this, "in.exr", input)}};
    return scene;
  }
};

TEST_CASE_METHOD(HookFolder, "An mpv hook reads by offset from the top left, clamped", "[scene][mpv]") {
  const Scene scene =
      open(mpvHook(onMain(), "vec4(HOOKED_texOff(vec2(-5, 1)).r, MAIN_pos.y, HOOKED_size.x + HOOKED_pt.y, 0)"));
  CHECK(playedColour(scene, {1, 0}) == Colour{5, 0.25F, 4.5F, 1});  // MAIN has three components.
  CHECK(playerNotes(scene).empty());
}

TEST_CASE_METHOD(HookFolder, "mpv's hooks save textures, and run in the order of their points", "[scene][mpv]") {
  const Scene scene = open(mpvHook("//!HOOK OUTPUT\n//!BIND HOOKED\n//!BIND WIDE",
                                   "vec4(HOOKED_texOff(0).r, WIDE_texOff(0).a, WIDE_size.x, 1)") +
                           mpvHook(onMain() + "\n//!SAVE WIDE\n//!WIDTH HOOKED.w 2 * 1 -\n//!COMPONENTS 4", "vec4(9)") +
                           mpvHook(onMain(), "HOOKED_texOff(0) + 10.0"));
  CHECK(playedColour(scene) == Colour{11, 9, 7, 1});
}

TEST_CASE_METHOD(HookFolder, "An mpv hook is skipped where its condition is false", "[scene][mpv]") {
  const std::string upscaler = mpvHook(
      onMain() + "\n//!WHEN OUTPUT.w MAIN.w / 1.2 >\n//!WIDTH MAIN.w 2 *\n//!HEIGHT MAIN.h 2 *", "vec4(HOOKED_size.x)");
  CHECK(playedColour(open(upscaler, {2, 1}))[0] == 2);
  CHECK(playedColour(open(upscaler), {2, 0})[0] == 3);
  CHECK_THAT(playerNotes(open(upscaler)), ContainsSubstring("every pass is skipped"));
  CHECK_THAT(playerNotes(smallScene(upscaler)), ContainsSubstring("a stand-in of 2x1"));
}

TEST_CASE_METHOD(HookFolder, "An mpv hook on luma changes the brightness of BT.709", "[scene][mpv]") {
  const Colour colour = playedColour(open(mpvHook("//!HOOK LUMA\n//!BIND HOOKED", "LUMA_texOff(0) + 0.25"), {1, 1}));
  CHECK(std::abs(colour[0] - 1.25F) < 0.005F);
  CHECK(std::abs(colour[1] - 0.25F) < 0.005F);
  CHECK(std::abs(colour[2] - 0.25F) < 0.005F);
}

TEST_CASE_METHOD(HookFolder, "mpv's parameters and textures reach the code, and are saved", "[scene][mpv]") {
  Scene scene = open(
      "//!PARAM gain\n//!TYPE float\n//!MINIMUM 0\n//!MAXIMUM 4\n0.5\n\n//!PARAM mode\n//!TYPE ENUM "
      "DEFINE\nSOFT\nHARD\n\n"
      "//!TEXTURE RAMP\n//!SIZE 2 1\n//!FORMAT r16hf\n003c0042\n" +
      mpvHook("//!HOOK MAIN\n//!BIND RAMP",
              "vec4(gain, texture(RAMP, vec2(0.6)).r,\n#if mode == HARD\n8\n#else\n7\n#endif\n, 1)"));
  CHECK(playedColour(scene) == Colour{0.5F, 3, 7, 1});
  CHECK(scene.system->parameterNamed("gain")->greatest.at(0) == 4);
  CHECK(scene.system->parameterNamed("mode")->choices.at(1).label == "HARD");
  scene.inputs.uniforms = {{"gain", {2}}, {"mode", {1}}};
  saveScene(scene, path("saved.json"));
  CHECK(playedColour(loadScene(path("saved.json"))) == Colour{2, 3, 8, 1});
}

TEST_CASE_METHOD(HookFolder, "A mistake in mpv's commands or code has the file's line", "[scene][mpv]") {
  const auto notes = [&](const std::string& commands) { return playerNotes(open(mpvHook(commands, "vec4(1)"))); };
  CHECK_THAT(notes("//!HOOK MIAN"), ContainsSubstring("a.glsl:1:1: error: mpv has no hook point 'MIAN'"));
  CHECK_THAT(notes("//!HOOK MAIN\n//!BINDS X"), ContainsSubstring(":2:1: error: this block takes no '//!BINDS'"));
  CHECK_THAT(notes("//!HOOK MAIN\n//!WIDTH 2 *"), ContainsSubstring(":2:1: error: '*' lacks a value"));
  CHECK_THAT(notes("//!TEXTURE T\n//!SIZE 9999 9999 9999\n//!FORMAT r8\n00\n//!HOOK MAIN"),
             ContainsSubstring("but has 2"));
  CHECK_THAT(compileMessages(open(mpvHook(onMain(), "vec4(1)") + mpvHook(onMain(), "lost"))),
             ContainsSubstring("a.glsl:9:10"));
  CHECK_THAT(open(mpvHook("//!HOOK MAIN\n//!BIND LOST", "vec4(1)")).notes.at(0).message,
             ContainsSubstring("nothing has saved 'LOST'"));
  CHECK_THAT(open(mpvHook("//!HOOK ALPHA", "vec4(1)")).notes.at(0).message, ContainsSubstring("never runs"));
  CHECK_THAT(refusalOf([&] { open("//!HOOK MAIN\n//!COMPUTE 8 8\n"); }), ContainsSubstring("is a compute shader"));
  std::string many;
  for (int count = 0; count < 513; ++count) many += "//!HOOK MAIN\n\n";
  CHECK_THAT(playerNotes(open(many)), ContainsSubstring("limit of 512"));
}

}  // namespace
}  // namespace fragstep
