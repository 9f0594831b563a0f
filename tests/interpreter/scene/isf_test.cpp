#include <cmath>
#include <string>
#include <vector>

#include "interpreter/analysis/scan/scan.h"
#include "interpreter/scene/calendar_time.h"
#include "interpreter/scene/hosts/isf_header.h"
#include "interpreter/scene/systems/readers.h"
#include "interpreter/scene/texture_edits.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

std::string isfShader(const std::string& members, const std::string& body) {
  return "/*{\"ISFVSN\": \"2\",\n" + members + "}*/\nvoid main() { " + body + " }";
}

constexpr const char* kEveryIsfInput = R"("INPUTS": [
    {"NAME": "time", "TYPE": "float", "LABEL": "Time", "DEFAULT": 0.25, "MIN": -1, "MAX": "2"},
    {"NAME": "on", "TYPE": "bool", "DEFAULT": 1.0}, {"NAME": "reset", "TYPE": "event"},
    {"NAME": "mode", "TYPE": "long", "VALUES": [3, 7], "LABELS": ["three", "seven"], "DEFAULT": 7},
    {"NAME": "at", "TYPE": "point2D", "DEFAULT": [5, 6], "MIN": [0, 1], "MAX": [8, 9]},
    {"NAME": "tint", "TYPE": "color", "DEFAULT": [0.5, 0, 0]},
    {"NAME": "inputImage", "TYPE": "image"}, {"NAME": "fft", "TYPE": "audioFFT", "MAX": 16}])";

TEST_CASE("ISF declares its inputs with their defaults, ranges and choices", "[scene][isf]") {
  const Scene scene = smallScene(isfShader(
      kEveryIsfInput,
      "gl_FragColor = vec4(on && !reset ? time : 0., float(mode) + at.y, tint.r + tint.a, IMG_SIZE(fft).x);"));
  CHECK(playedColour(scene) == Colour{0.25F, 13, 1.5F, 16});
  const Player player = playerFor(scene);
  const CompiledPass& pass = player.pass(0);
  CHECK(pass.parameterOf("time")->label == "Time");
  CHECK(pass.parameterOf("time")->greatest == std::vector<double>{2});
  CHECK(pass.parameterOf("at")->least == std::vector<double>{0, 1});
  CHECK(pass.parameterOf("mode")->choices.at(1).label == "seven");
  CHECK(pass.parameterOf("tint")->colour);
}

TEST_CASE("ISF reads a picture by its own pixels, and supplies its uniforms", "[scene][isf]") {
  const ScratchFolder folder;
  Scene scene = smallScene(isfShader(kEveryIsfInput, R"(gl_FragColor = vec4(IMG_PIXEL(inputImage, vec2(1.5, 0.5)).r,
      IMG_THIS_PIXEL(inputImage).r, IMG_SIZE(inputImage).x + RENDERSIZE.x + TIMEDELTA, DATE.y + vv_FragNormCoord.y);)"));
  scene.textures["inputImage"] = {.paths = {writeCountingPicture(folder, "in.exr", {2, 2})}};
  scene.inputs.date = parseCalendarTime("2020-01-05");
  CHECK(playedColour(scene) == Colour{4, 3, 6, 1.25F});
}

TEST_CASE("ISF's passes have their own sizes and formats", "[scene][isf]") {
  Scene scene = smallScene(isfShader(R"json("INPUTS": [{"NAME": "n", "TYPE": "float", "DEFAULT": 3}], "PASSES": [
      {"TARGET": "exact", "FLOAT": true, "WIDTH": "$WIDTH * $n / 8.0", "HEIGHT": "max($HEIGHT, 7)"},
      {"TARGET": "depth"}, {}])json",
                                     R"(if (PASSINDEX < 2) gl_FragColor = vec4(RENDERSIZE, 0, 0);
      else gl_FragColor = vec4(IMG_THIS_PIXEL(exact).xy, IMG_THIS_PIXEL(depth).x, IMG_SIZE(exact).y);)"));
  CHECK(playedColour(scene) == Colour{1, 7, 1, 7});
  CHECK_FALSE(playerFor(scene).hasHistory());
  scene.inputs.uniforms["n"] = {10};
  CHECK(playedColour(scene)[0] == 5);
}

TEST_CASE("ISF's persistent buffers last from frame to frame in both versions", "[scene][isf]") {
  for (const char* members : {R"("PASSES": [{"TARGET": "sum", "PERSISTENT": true, "FLOAT": 1}])",
                              R"("PERSISTENT_BUFFERS": ["sum"], "PASSES": [{"TARGET": "sum", "FLOAT": "true"}])",
                              R"("PERSISTENT_BUFFERS": {"sum": {"FLOAT": true}}, "PASSES": [{"TARGET": "sum"}])"}) {
    Scene scene = smallScene(isfShader(members, "gl_FragColor = IMG_THIS_PIXEL(sum) + float(FRAMEINDEX);"));
    scene.view.frame = 3;
    CHECK(playedColour(scene) == Colour{6, 6, 6, 6});
  }
}

TEST_CASE("an ISF target that is not persistent starts each frame blank", "[scene][isf]") {
  Scene scene =
      smallScene(isfShader(R"("PASSES": [{"TARGET": "a", "FLOAT": 1}, {"TARGET": "a", "FLOAT": 1, "WIDTH": 1}, {}])",
                           "gl_FragColor = vec4(IMG_THIS_PIXEL(a).x + 1.0, IMG_SIZE(a), 1.0);"));
  scene.view.frame = 2;
  CHECK(playedColour(scene) == Colour{3, 1, 2, 1});
}

TEST_CASE("ISF stretches a last target of another size, the right way up", "[scene][isf]") {
  const Scene scene = smallScene(isfShader(R"("PASSES": [{"TARGET": "screen", "FLOAT": 1, "WIDTH": "1"}])",
                                           "gl_FragColor = vec4(gl_FragCoord.xy, 0.0, 0.25);"));
  CHECK(playedColour(scene, {3, 1}) == Colour{0.5F, 1.5F, 0, 0.25F});
  const Player player = playerFor(scene);
  CHECK(player.pass(player.chosen().pass).module->origin == ir::Origin::BottomLeft);
}

TEST_CASE("a picture that is bound in one of ISF's passes is bound in all", "[scene][isf]") {
  const ScratchFolder folder;
  Scene scene = smallScene(
      isfShader(R"("INPUTS": [{"NAME": "in1", "TYPE": "image"}], "PASSES": [{"TARGET": "a", "FLOAT": 1}, {}])",
                "gl_FragColor = IMG_THIS_PIXEL(in1) + IMG_THIS_PIXEL(a);"));
  const Player player = playerFor(scene);
  const SamplerInfo* awaiting = samplerAwaitingPicture(scene, 1, player.samplers(1));
  REQUIRE(awaiting != nullptr);
  bindPicture(scene, 1, *awaiting, writeCountingPicture(folder, "in.exr", {1, 1}, 3));
  CHECK(playedColour(scene)[0] == 6);
}

TEST_CASE("ISF's passes follow an edit, and outlast a half-typed header", "[scene][isf]") {
  const auto edited = [](const Scene& scene, const std::string& members) {
    return withFreshPasses(scene, {{"a.frag", isfShader(members, "")}});
  };
  const Scene two = edited(smallScene(isfShader(R"("INPUTS": [])", "")), R"("PASSES": [{"TARGET": "a"}, {}])");
  CHECK(two.code.passes.size() == 2);
  CHECK(edited(two, R"("PASSES": [{"TARGET": "a)").code.passes.size() == 2);
  CHECK_FALSE(edited(two, R"("INPUTS": [])").system);
}

TEST_CASE("ISF finds its vertex shader and its pictures beside it", "[scene][isf]") {
  const ScratchFolder folder;
  writeCountingPicture(folder, "lut é.exr", {1, 1}, 0.2F);
  const std::string fragment = folder.write(
      "a b.fs", isfShader(R"("INPUTS": [{"NAME": "gain", "TYPE": "float", "DEFAULT": 4}],
          "IMPORTED": {"lut": {"PATH": "lut é.exr"}, "lost": {"PATH": "lost.png"}})",
                          "gl_FragColor = vec4(scaled(), IMG_THIS_PIXEL(lut).r, IMG_THIS_PIXEL(lost).r, 1);")
                    .insert(0, "\xEF\xBB\xBF\r\n"));
  std::string text = folder.read("a b.fs");
  folder.write("a b.fs", text.insert(text.find("void"), "varying float x; float scaled() { return x; }\n"));
  const std::string vertex =
      folder.write("a b.vs", "varying float x; void main() { isf_vertShaderInit(); x = isf_FragNormCoord.x * gain; }");
  for (const std::string& path : {fragment, vertex}) {
    Scene scene = loadScene(path);
    scene.inputs.size = {4, 2};
    const Colour colour = playedColour(scene);
    CHECK(std::abs(colour[0] - 0.5F) < 0.003F);
    CHECK(std::abs(colour[1] - 0.2F) < 0.003F);
    CHECK_THAT(playerNotes(scene), ContainsSubstring("lost.png, which is not on disk"));
  }
}

TEST_CASE("an ISF header may have trailing commas", "[scene][isf]") {
  const Scene scene = smallScene(isfShader(R"("INPUTS": [
      {"NAME": "at", "LABEL": "http://a\",]", "TYPE": "point2D", "DEFAULT": [5, 6,],}, // It's the "last.
      ],)",
                                           "gl_FragColor = at.xyxy;"));
  CHECK(playedColour(scene) == Colour{5, 6, 5, 6});
  CHECK(playerFor(scene).pass(0).parameterOf("at")->label == "http://a\",]");
}

TEST_CASE("ISF's IMG_NORM_PIXEL takes a bias", "[scene][isf]") {
  const ScratchFolder folder;
  Scene scene = smallScene(isfShader(kEveryIsfInput, R"(vec2 at = vec2(0.75, 0.25);
      gl_FragColor = vec4(IMG_NORM_PIXEL(inputImage, at).r, IMG_NORM_PIXEL(inputImage, at, -100.).r, 0, 1);)"));
  scene.textures["inputImage"] = {.paths = {writeCountingPicture(folder, "in.exr", {2, 2})}};
  CHECK(playedColour(scene) == Colour{4, 4, 0, 1});
}

TEST_CASE("a fault in the text of all of ISF's passes is one finding", "[scene][isf]") {
  const Scene scene = smallScene(isfShader(R"("PASSES": [{"TARGET": "a"}, {"TARGET": "b"}, {}])",
                                           "gl_FragColor = vec4(max(sqrt(-gl_FragCoord.x), 0.));"));
  const std::vector<Finding> findings = scanPasses(playerFor(scene), {}, {}).findings;
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].pixels == 3 * scene.inputs.size.pixels());
}

TEST_CASE("a mistake in an ISF header is an error at its place", "[scene][isf]") {
  const auto messagesOf = [](const std::string& members) {
    return compileMessages(smallScene(isfShader(members, "")));
  };
  CHECK_THAT(messagesOf(R"("INPUTS": [}])"), ContainsSubstring("a.frag:2:12: error"));
  CHECK_THAT(messagesOf(R"("INPUTS": [{"NAME": "a", "TYPE": "vec3"}])"),
             ContainsSubstring("a.frag:2:") && ContainsSubstring("point2D"));
  CHECK_THAT(messagesOf(R"("INPUTS": [{"NAME": "a; int b", "TYPE": "long"}])"),
             ContainsSubstring("cannot be the name"));
  CHECK_THAT(messagesOf(R"("INPUTS": [{"NAME": "a", "TYPE": "point2D", "DEFAULT": [1]}])"),
             ContainsSubstring("2 numbers"));
  CHECK_THAT(messagesOf(R"("PASSES": [{"TARGET": "a", "WIDTH": "$WIDHT / 2"}])"),
             ContainsSubstring("a.frag:2:28: error") && ContainsSubstring("'$WIDHT' is unknown"));
  std::string passes = R"("PASSES": [{})";
  for (std::size_t count = 0; count < limits::kIsfPasses; ++count) passes += ", {}";
  CHECK_THAT(messagesOf(passes + "]"), ContainsSubstring("limit of 64"));
}

TEST_CASE("another program's JSON in a first comment is no ISF header", "[scene][isf]") {
  CHECK_FALSE(startsWithIsfHeader("/*{\"pixelRatio\": 1, \"PASSES\": []}*/ uniform float time; void main() {}"));
  CHECK(startsWithIsfHeader("// Licence\n/* {\"PASSES\": []} */ void main() { RENDERSIZE; }"));
}

}  // namespace
}  // namespace fragstep
