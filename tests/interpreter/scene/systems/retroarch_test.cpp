#include <algorithm>
#include <string>
#include <vector>

#include "interpreter/scene/systems/readers.h"
#include "interpreter/scene/target_plan.h"
#include "tests/interpreter/scene/played.h"
#include "tests/interpreter/scene/systems/player_shaders.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

std::string retroGlsl(const std::string& colour, const std::string& globals = "") {
  return R"(#pragma parameter GAIN "The gain" 0.25 -1 2.0f .5
varying vec2 uv;
#if defined(VERTEX)
attribute vec4 VertexCoord, TexCoord;
uniform mat4 MVPMatrix;
void main() { gl_Position = MVPMatrix * VertexCoord; uv = TexCoord.xy; }
#elif defined(FRAGMENT)
#ifdef PARAMETER_UNIFORM
uniform float GAIN;
#endif
uniform sampler2D Texture;
)" + globals +
         "\nvoid main() { gl_FragColor = " + colour + "; }\n#endif\n";
}

struct PresetFolder : ScratchFolder {
  PresetFolder() { write("copy.slang", slangShader("texture(Source, uv)")); }

  // The input is 2x2, with red 1 and 2 in its top row and 3 and 4 below.
  Scene open(const std::string& text, const std::string& name = "a.slangp") const {
    Scene scene = loadScene(write(name, text));
    scene.inputs.size = {4, 2};
    scene.textures["Source"] = {.paths = {writeCountingPicture(*this, "in.exr", {2, 2})}};
    return scene;
  }
};

TEST_CASE_METHOD(PresetFolder, "A RetroArch GLSL shader gets its sizes, and v = 0 at the top", "[scene][retroarch]") {
  Scene scene = open(retroGlsl("vec4(texture2D(Texture, uv).r, GAIN, TextureSize.x + OutputSize.x, FrameCount)",
                               "uniform vec2 TextureSize, OutputSize; uniform int FrameCount;"),
                     "a.glsl");
  scene.view.frame = 5;
  // The screen counts its rows from the bottom.
  CHECK(playedColour(scene, {3, 0}) == Colour{4, 0.25F, 6, 5});
  const Player player = playerFor(scene);
  const std::vector<UniformInfo> uniforms = player.uniforms(player.chosen());
  const ShaderParameter gain = std::ranges::find(uniforms, "GAIN", &UniformInfo::name)->parameter.value();
  CHECK(gain ==
        ShaderParameter{
            .name = "GAIN", .label = "The gain", .initial = {0.25}, .least = {-1}, .greatest = {2}, .step = 0.5});
}

TEST_CASE_METHOD(PresetFolder, "A GLSL preset names earlier passes by age, number and alias", "[scene][retroarch]") {
  write("double.glsl", retroGlsl("2.0 * texture2D(Texture, uv)"));
  write("last.glsl", retroGlsl("vec4(texture2D(OrigTexture, uv).r, texture2D(PassPrev2Texture, uv).r,"
                               "texture2D(Pass2Texture, uv).r, OneTextureSize.x)",
                               "uniform sampler2D OrigTexture, PassPrev2Texture, Pass2Texture;\n"
                               "#ifdef One_ALIAS\nuniform vec2 OneTextureSize;\n#endif"));
  const Scene scene = open(
      "shaders = 3\nshader0 = double.glsl\nalias0 = One\nfloat_framebuffer0 = true\nscale_type0 = source\n"
      "scale0 = 1.9\nshader1 = double.glsl\nfloat_framebuffer1 = true\nshader2 = last.glsl",
      "a.glslp");
  CHECK(playedColour(scene, {0, 0}) == Colour{3, 6, 12, 3});
}

TEST_CASE_METHOD(PresetFolder, "A GLSL sampler that RetroArch does not know reads the pass's input",
                 "[scene][retroarch]") {
  write("double.glsl", retroGlsl("2.0 * texture2D(Texture, uv)"));
  const std::string shader =
      retroGlsl("vec4(texture2D(first, uv).r, texture2D(second, uv).r, texture2D(mask, uv).r, 1)",
                "uniform sampler2D first,second; // Two.\n  uniform\tsampler2D mask;");
  write("last.glsl", shader);
  writeCountingPicture(*this, "mask.exr", {1, 1}, 10);
  const Scene scene = open(
      "shaders = 2\nshader0 = double.glsl\nfloat_framebuffer0 = true\nshader1 = last.glsl\n"
      "textures = mask\nmask = mask.exr\nmask_linear = false",
      "a.glslp");
  CHECK(playedColour(scene, {0, 0}) == Colour{6, 6, 10, 1});
  // Opened alone, the shader waits for its lookup textures.
  CHECK(playedColour(open(shader, "a.glsl"), {0, 0}) == Colour{0, 0, 0, 1});
}

TEST_CASE_METHOD(PresetFolder, "A GLSL shader may call its input by any name", "[scene][retroarch]") {
  std::string shader = retroGlsl("vec4(texture2D(decal, uv).r, TextureSize, 1)", "uniform vec2 TextureSize;");
  const std::string usual = "sampler2D Texture";
  shader.replace(shader.find(usual), usual.size(), "sampler2D decal");
  Scene scene = open(shader, "a.glsl");
  CHECK(playedColour(scene, {0, 0}) == Colour{3, 2, 2, 1});
  scene.textures = {{"decal", {.paths = {writeCountingPicture(*this, "wide.exr", {4, 1}, 10)}}}};
  CHECK(playedColour(scene, {3, 0}) == Colour{13, 4, 1, 1});
}

TEST_CASE_METHOD(PresetFolder, "A RetroArch shader with too many samplers is refused", "[scene][retroarch]") {
  std::string samplers;
  for (int index = 1; index < 1024; ++index) samplers += "uniform sampler2D s" + std::to_string(index) + ";\n";
  CHECK_FALSE(open(retroGlsl("vec4(1)", samplers), "a.glsl").system.value().failure);
  CHECK_THAT(playerNotes(open(retroGlsl("vec4(1)", samplers + "uniform sampler2D last;"), "b.glsl")),
             ContainsSubstring("more samplers than the limit of 1024"));
}

TEST_CASE_METHOD(PresetFolder, "VertexCoord runs up on the screen, and down in a framebuffer", "[scene][retroarch]") {
  std::string shader = retroGlsl("vec4(uv, 0, 1)");
  const std::string usual = "uv = TexCoord";
  shader.replace(shader.find(usual), usual.size(), "uv = VertexCoord");
  CHECK(playedColour(open(shader, "place.glsl"), {0, 0}) == Colour{0.125F, 0.25F, 0, 1});
  write("copy.glsl", retroGlsl("texture2D(Texture, uv)"));
  const Scene scene =
      open("shaders = 2\nshader0 = place.glsl\nfloat_framebuffer0 = true\nshader1 = copy.glsl", "a.glslp");
  CHECK(playedColour(scene, {0, 0}) == Colour{0.25F, 0.75F, 0, 1});
}

TEST_CASE_METHOD(PresetFolder, "A slang shader is GLSL, with nearest sampling and a border", "[scene][retroarch]") {
  const std::string shader =
      slangShader("vec4(texture(Source, uv).r, texture(Source, uv - 1.0).a, block.SourceSize.z, gl_FragCoord.y)",
                  "vec4 SourceSize;");
  CHECK(playedColour(open(shader, "a.slang"), {1, 0}) == Colour{1, 0, 0.5F, 0.5F});
  write("stages.inc", shader.substr(shader.find('\n')));
  CHECK(playedColour(open("#version 450\n#include \"stages.inc\"\n", "b.slang"), {2, 1})[0] == 4);
  CHECK_THAT(compileMessages(open("#version 450\n#include \"lost.inc\"\n", "c.slang")),
             ContainsSubstring("cannot find the include 'lost.inc'"));
  CHECK_THAT(refusalOf([&] { open("vec3 tint() { return vec3(1); }", "d.slang"); }),
             ContainsSubstring("open a shader that includes it"));
  CHECK_FALSE(open("[shader(\"fragment\")] float4 main() : SV_Target { return 1; }", "e.slang").system);
}

TEST_CASE_METHOD(PresetFolder, "A preset sizes each pass, and keeps 8 bits unless told", "[scene][retroarch]") {
  const std::string passes =
      "shaders = 4\nshader0 = copy.slang\nshader1 = copy.slang\nshader2 = copy.slang\nshader3 = copy.slang\n"
      "scale_type_x1 = absolute\nscale_x1 = 7\nscale_type_y1 = viewport\nscale_y1 = 3\n"
      "scale_type2 = source\nscale2 = 0.5\n";
  const Scene scene = open(passes);
  CHECK(sizeOfPass(scene, 0) == Size{2, 2});
  CHECK(sizeOfPass(scene, 1) == Size{7, 6});
  CHECK(sizeOfPass(scene, 2) == Size{4, 3});
  CHECK(sizeOfPass(scene, 3) == Size{4, 2});
  CHECK(playedColour(scene, {3, 1})[0] == 1);
  write("copy.slang", slangShader("texture(Source, uv)", "", "", "#pragma format R16_SFLOAT"));
  CHECK(playedColour(open(passes), {3, 1})[0] == 4);
}

TEST_CASE_METHOD(PresetFolder, "A last pass with a size of its own is stretched", "[scene][retroarch]") {
  write("size.slang", slangShader("block.OutputSize.zwzw", "vec4 OutputSize;"));
  const Player player = playerFor(open("shaders = 1\nshader0 = size.slang\nscale_type0 = absolute\nscale0 = 5"));
  const Frame frame = player.render(player.chosen());
  CHECK(frame.size == Size{4, 2});
  CHECK(frame.at({3, 1})[0] == 51 / 255.0F);
}

TEST_CASE_METHOD(PresetFolder, "A slang pass reads pictures, aliases and last frames", "[scene][retroarch]") {
  writeCountingPicture(*this, "mask.exr", {3, 1}, 10);
  write("sum.slang", slangShader("texture(SumFeedback, uv) + float(block.FrameCount)", "uint FrameCount;",
                                 "layout(binding = 2) uniform sampler2D SumFeedback;", "#pragma name Sum"));
  write("show.slang",
        slangShader(
            "vec4(texture(Sum, uv).r, texture(PassFeedback0, uv).r, texture(Mask, vec2(1.4)).r, block.MaskSize.x)",
            "vec4 MaskSize;", "uniform sampler2D Sum, PassFeedback0, Mask;"));
  Scene scene = open(
      "shaders = 2\nshader0 = sum.slang\nscale_type0 = source\nfloat_framebuffer0 = true\nframe_count_mod0 = 3\n"
      "shader1 = show.slang\ntextures = \"Mask;Lost\"\nMask = mask.exr\nMask_linear = false\nMask_wrap_mode = repeat");
  scene.view.frame = 4;
  CHECK(playedColour(scene) == Colour{0 + 1 + 2 + 0 + 1, 0 + 1 + 2 + 0, 11, 3});
}

TEST_CASE_METHOD(PresetFolder, "A preset as RetroArch saves it replaces the values of another", "[scene][retroarch]") {
  write("shaders/crt/gain.slang",
        slangShader("vec4(block.GAIN)", "float GAIN;", "", "#pragma parameter GAIN \"\" 1 0 9"));
  write("shaders/base.slangp",
        "\xEF\xBB\xBF# é\r\nshaders = \"1\"\r\nshader0 = \"crt\\gain.slang\"\r\nGAIN = 2 # two\r\n");
  CHECK(playedColour(open("#reference \"shaders/base.slangp\""))[0] == 2);
  Scene scene = open("#reference \":/shaders/base.slangp\"\nGAIN = \"3.000000\"", "config/core/game.slangp");
  CHECK(playedColour(scene)[0] == 3);

  scene.inputs.uniforms["GAIN"] = {4};
  saveScene(scene, path("saved.json"));
  CHECK(playedColour(loadScene(path("saved.json")))[0] == 4);
  CHECK(loadScene(path("saved.json")).system == scene.system);
  CHECK_THAT(refusalOf([&] { saveScene(scene, path("shaders/base.slangp")); }), ContainsSubstring("would replace"));
}

TEST_CASE_METHOD(PresetFolder, "A preset with a mistake opens, and says where it is", "[scene][retroarch]") {
  const auto notes = [&](const std::string& text) { return playerNotes(open(text)); };
  const std::string one = "shaders = 1\nshader0 = copy.slang\n";
  CHECK_THAT(notes("shaders = 2\nshader0 = copy.slang"), ContainsSubstring("a.slangp:1:1: error: the preset has 2"));
  CHECK_THAT(notes("shaders = 1\nshader0 = lost.slang"), ContainsSubstring(":2:1: error: there is no shader"));
  CHECK_THAT(notes(one + "scale_type0 = screen"), ContainsSubstring(":3:1: error: expected source, viewport or"));
  CHECK_THAT(notes(one + "scale_type0 = source\nscale0 = 1e9"), ContainsSubstring("cannot be drawn"));
  CHECK_THAT(notes("shaders = 65"), ContainsSubstring("from 1 to 64 shaders"));
  CHECK_THAT(notes("GAIN = \"2\""), ContainsSubstring("open a preset that refers to it"));
  CHECK_THAT(notes("#reference a.slangp"), ContainsSubstring("goes in a circle"));
  CHECK_THAT(refusalOf([&] { open("shaders = 1\nshader0 = a.cg"); }), ContainsSubstring("preset of Cg shaders"));

  const Scene mended = withFreshPasses(open("shaders = 1"), {{path("a.slangp"), one}});
  CHECK(playedColour(mended, {3, 1})[0] == 4);
  const Scene spoilt = withFreshPasses(mended, {{path("a.slangp"), "shaders = x"}});
  CHECK(spoilt.code == mended.code);
  CHECK_THAT(playerNotes(spoilt), ContainsSubstring("expected a number"));
}

}  // namespace
}  // namespace fragstep
