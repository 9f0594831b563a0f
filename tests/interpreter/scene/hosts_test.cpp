#include "interpreter/scene/display.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/prelude.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

std::string hostFor(const std::string& text) {
  return std::string(compileScene(smallScene(text))->passes[0].host->name);
}

Scene toyScene(const std::string& body, const std::string& before = "") {
  return smallScene(before + "\nvoid mainImage(out vec4 c, in vec2 p) { " + body + " }");
}

TEST_CASE("the host is told from the text", "[scene][hosts]") {
  CHECK(hostFor("void mainImage(out vec4 c, vec2 p) {}") == "shadertoy");
  CHECK(hostFor("uniform vec2 a, u_resolution; void main() {}") == "glslviewer");
  CHECK(hostFor("uniform float time; void main() {}") == "sandbox");
  CHECK(hostFor("varying vec2 vUv; uniform float time; void main() {}") == "three");
  CHECK(hostFor("uniform float time; void main() { gl_FragColor = sRGBTransferOETF(vec4(time)); }") == "three");
  CHECK(hostFor("uniform mat4 viewMatrix; void main() {}") == "plain");
  CHECK(hostFor("varying vec2 vTexCoord; void main() {}") == "p5");
  CHECK(hostFor("in vec2 vTextureCoord; void main() {}") == "pixi");
  CHECK(hostFor("#version 330\nin vec2 fragTexCoord; void main() {}") == "raylib");
  CHECK(hostFor("#include <flutter/runtime_effect.glsl>\nvoid main() {}") == "flutter");
  CHECK(hostFor("half4 main(float2 p) { return half4(1); }") == "skia");
  CHECK(hostFor("vec4 main(vec2 p) { return vec4(1); }") == "skia");
  CHECK(hostFor("// mainImage iTime\nvoid main() { float a, time = 1.0; }") == "plain");
}

TEST_CASE("at phone precision a file without a version is on OpenGL ES", "[scene][hosts]") {
  Scene scene = smallScene(
      "#ifdef GL_ES\nprecision mediump float;\n#endif\nvoid main() { float x = 2049.0; gl_FragColor = vec4(x); }");
  CHECK(playedColour(scene)[0] == 2049);
  scene.code.options.mediump16 = true;
  CHECK(playedColour(scene)[0] == 2048);  // Sixteen bits hold eleven of mantissa.
}

TEST_CASE("Shadertoy supplies its uniforms", "[scene][hosts]") {
  Scene scene = toyScene("c = vec4(iResolution, iTime);");
  scene.inputs.time = 2.5;
  scene.view.frame = 60;
  CHECK(playedColour(scene) == Colour{4, 2, 1, 2.5F});
  scene.code.passes = toyScene("c = vec4(iFrame, iGlobalTime, HW_PERFORMANCE, iTimeDelta);").code.passes;
  CHECK(playedColour(scene) == Colour{60, 2.5F, 1, 1 / 60.0F});
  scene.code.passes =
      toyScene("c = vec4(iFrameRate, iSampleRate, iChannelTime[3], iDate.w + iChannelResolution[0].x);").code.passes;
  CHECK(playedColour(scene) == Colour{60, 44100, 2.5F, 0});
  scene.code.passes = toyScene("c = iMouse + p.xyxy;").code.passes;
  setMouse(scene, "1,2,3,4");
  CHECK(playedColour(scene, {3, 1}) == Colour{4.5F, 3.5F, 6.5F, 5.5F});
}

TEST_CASE("pasted Shadertoy code is read generously", "[scene][hosts]") {
  const std::string before =
      GENERATE("uniform vec3 iResolution; uniform float iTime;", "#version 330", "#version 120",
               "#version 100\nprecision mediump float;", "#if 0\nvoid main() {}\n#endif",
               "layout(std140) uniform Block { vec3 iResolution; };\n#define iResolution vec2(4)",
               "#define iGlobalTime iTime", "float iGlobalTime;", "#extension GL_OES_standard_derivatives : enable");
  CAPTURE(before);
  CHECK(playedColour(toyScene("c = texture2D(iChannel0, p) + iResolution.x + iTime;", before)) == Colour{4, 4, 4, 5});
}

TEST_CASE("a file with its own main is not wrapped", "[scene][hosts]") {
  CHECK(playedColour(smallScene("void mainImage(out vec4 c, vec2 p) { c = vec4(iResolution.x); }\n"
                                "void main() { mainImage(gl_FragColor, vec2(0)); gl_FragColor *= 2.0; }"))[0] == 8);
}

TEST_CASE("mainImage may be a macro, or have another name", "[scene][hosts]") {
  CHECK(playedColour(smallScene("#define main() mainImage(out vec4 c, vec2 p)\nvoid main() { c = vec4(3); }"))[0] == 3);
  CHECK(playedColour(smallScene(
            "#define gl_FragCoord p\nvoid mainImage(out vec4 c, vec2 p) { c = gl_FragCoord.xxxx; }"))[0] == 0.5F);
  CHECK(playedColour(smallScene("#define mainImage(c, p) c = vec4(p.x)"))[0] == 0.5F);
  Scene scene = toyScene("c = vec4(1);", "void other(out vec4 c, vec2 p) { c = vec4(7); }");
  scene.code.options.entry = "other";
  CHECK(playedColour(scene)[0] == 7);
}

TEST_CASE("errors never point into a host's own text", "[scene][hosts]") {
  CHECK_THAT(compileMessages(smallScene("\nvoid mainImage(out vec3 c) {}")), ContainsSubstring("a.frag:2:6: error: "));
  CHECK(compileMessages(smallScene("void mainImage(out vec4 c, vec2 p) {\n  c = vec4(1);\n")).starts_with("a.frag:"));
  Scene scene = smallScene("float f() { return 1.0; }");
  scene.code.options.host = "shadertoy";
  CHECK_THAT(compileMessages(scene), ContainsSubstring("a.frag:1:1: error: ") && ContainsSubstring("mainImage"));
}

TEST_CASE("a channel that is sampled with a direction is a cube", "[scene][hosts]") {
  const Player player = playerFor(toyScene("c = texture(iChannel0, p) + texture(iChannel2, vec3(p, 1));"));
  CHECK(player.samplers(0)[0].type.name() == "sampler2D");
  CHECK(player.samplers(0)[2].type.name() == "samplerCube");
}

TEST_CASE("glslViewer and GLSL Sandbox supply their uniforms", "[scene][hosts]") {
  const ScratchFolder folder;
  Scene viewer = smallScene(
      "uniform vec2 u_resolution, u_mouse, u_tex0Resolution; uniform float u_time; uniform sampler2D u_tex0;\n"
      "void main() { gl_FragColor = vec4(u_resolution.x, u_mouse.y, u_time, u_tex0Resolution.y); }");
  viewer.inputs.time = 9;
  setMouse(viewer, "1,2");
  setTexture(viewer, "u_tex0=" + writeCountingPicture(folder, "a.exr", {3, 5}));
  CHECK(playedColour(viewer) == Colour{4, 2, 9, 5});

  Scene sandbox = smallScene(
      "uniform vec2 mouse; varying vec2 surfacePosition;\n"
      "void main() { gl_FragColor = vec4(mouse, surfacePosition); }");
  setMouse(sandbox, "1,2");
  CHECK(playedColour(sandbox) == Colour{0.25F, 1, -0.75F, -0.25F});
}

TEST_CASE("the backbuffer is the last frame, in eight bits", "[scene][hosts]") {
  Scene scene = smallScene(
      "uniform sampler2D backbuffer; uniform float time;\n"
      "void main() { vec4 b = texture2D(backbuffer, vec2(0.5)); gl_FragColor = vec4(b.r + 0.2, b.g + 5.0, time, 1); }");
  scene.view.frame = 3;
  const Colour colour = playedColour(scene);
  CHECK(colour[0] == Approx(0.8));
  CHECK(colour[1] == 6);
  CHECK(colour[2] == Approx(0.05));
}

TEST_CASE("hosts declare what their shaders leave out", "[scene][hosts]") {
  CHECK(playedColour(toyScene("st_assert(p.x > 0.0); c = vec4(2);"))[0] == 2);
  CHECK(playedColour(smallScene("half4 main(float2 p) { return iResolution.xyz1; }")) == Colour{4, 2, 1, 1});
  CHECK(playedColour(
            smallScene("#include <common>\nvoid main() { gl_FragColor = vec4(vUv, pow2(3.0), viewMatrix[1][1]);\n"
                       "#include <colorspace_fragment>\n}")) == Colour{0.125F, 0.25F, 9, 1});
  CHECK(playedColour(smallScene("in vec2 vTextureCoord; void main() { finalColor = uInputSize; }")) ==
        Colour{4, 2, 0.25F, 0.5F});
  CHECK(
      playedColour(smallScene("varying vec2 vTexCoord; void main() { gl_FragColor = vec4(canvasSize, texelSize); }")) ==
      Colour{4, 2, 0.25F, 0.5F});
  CHECK(playedColour(smallScene("void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {\n"
                                "  outputColor = vec4(uv, aspect, inputColor.a); }")) == Colour{0.125F, 0.25F, 2, 1});
}

Scene effectScene(const std::string& colour, const std::string& before = "") {
  return smallScene(before + "\nvoid mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {\n" +
                    "outputColor = vec4(" + colour + "); }");
}

void checkNear(const Colour& colour, const Colour& expected) {
  for (std::size_t channel = 0; channel < 4; ++channel)
    CHECK(colour[channel] == Approx(expected[channel]).margin(1e-5));
}

TEST_CASE("a filter of p5.js or PixiJS has v = 0 at the top", "[scene][hosts]") {
  const ScratchFolder folder;
  const auto [declarations, coordinate, sampler, v] = GENERATE(table<std::string, std::string, std::string, float>({
      {"uniform vec2 canvasSize;", "vTexCoord", "tex0", 0.75F},
      {"uniform vec2 texelSize;", "vTexCoord", "tex0", 0.75F},
      {"", "vTextureCoord", "uTexture", 0.75F},
      {"", "vTexCoord", "tex0", 0.25F},
  }));
  Scene scene = smallScene(declarations + "void main() { vec2 at = " + coordinate +
                           "; gl_FragColor = vec4(at.y, gl_FragCoord.y, texture2D(" + sampler + ", at).r, texture2D(" +
                           sampler + ", at - vec2(1, 0)).r); }");
  setTexture(scene, sampler + "=" + writeCountingPicture(folder, "a.exr", {4, 2}));
  // Pixel 1,0 is in the bottom row, whose texels count 5 to 8. The host clamps the picture that it filters.
  CHECK(playedColour(scene, {1, 0}) == Colour{v, 0.5F, 6, 5});
}

TEST_CASE("an effect gets what postprocessing and three.js always supply", "[scene][hosts]") {
  const auto [colour, expected] = GENERATE(table<std::string, Colour>({
      {"cameraNear, cameraFar, PI2 / PI, saturate(3.0)", {0.3F, 1000, 2, 1}},
      {"luminance(vec3(0, 1, 0)), average(vec3(1, 2, 6)), getViewZ(0.0), whiteComplement(0.25)",
       {0.7152F, 3, -0.3F, 0.75F}},
      {"sRGBTransferOETF(vec4(0.001, 0.2140411, 1, 0.25))", {0.01292F, 0.5F, 1, 0.25F}},
      {"sRGBToLinear(vec4(0.01292, 0.5, 1, 0.25))", {0.001F, 0.2140411F, 1, 0.25F}},
      {"RGBToHSL(vec3(0.25, 0.5, 0.75)), 0", {7 / 12.0F, 0.5F, 0.5F, 0}},
      {"HSLToRGB(vec3(7.0 / 12.0, 0.5, 0.5)), 0", {0.25F, 0.5F, 0.75F, 0}},
      {"HueToRGB(11.0 / 12.0), RGBToHCV(vec3(1, 0, 0.5)).x", {1, 0, 0.5F, 11 / 12.0F}},
      // 0x0.80402080 in base 256.
      {"255.0 * packDepthToRGBA(float(0x804020) / 16777216.0)", {128, 64, 32, 0}},
      {"unpackRGBAToFloat(packFloatToRGBA(0.3)), unpackRGBAToDepth(vec4(1)), unpackRGBATo2Half(pack2HalfToRGBA(uv))",
       {0.3F, 1, 0.125F, 0.25F}},
  }));
  CAPTURE(colour);
  checkNear(playedColour(effectScene(colour)), expected);
}

TEST_CASE("an effect's depth comes from depthBuffer", "[scene][hosts]") {
  const ScratchFolder folder;
  Scene scene = smallScene(
      "void mainImage(const in vec4 inputColor, const in vec2 uv, const in float depth, out vec4 result) {\n"
      "  result = vec4(depth, readDepth(uv), getViewZ(depth), 0); }");
  setTexture(scene, "depthBuffer=" + writeCountingPicture(folder, "a.exr", {1, 1}, 0.5F));
  for (const char* setting : {"cameraNear=1", "cameraFar=3"}) setUniform(scene, setting);
  CHECK(playedColour(scene) == Colour{0.5F, 0.5F, -2, 0});
  scene.code.options.defines["PERSPECTIVE_CAMERA"] = "1";
  CHECK(playedColour(scene)[2] == -1.5F);  // Depth is linear in 1 / z, and 2/3 lies midway between 1 and 1/3.
}

TEST_CASE("an effect may define a name that its host supplies", "[scene][hosts]") {
  const auto [before, colour] = GENERATE(table<std::string, std::string>({
      {"#define PI 7.0", "PI"},
      {"const float PI = 7.0;", "PI + 0.0 * rand(uv)"},
      {"float rand(vec2 p) { return 7.0; }", "rand(uv)"},
      {"float saturate(float x) { return 7.0; }", "saturate(0.0) * whiteComplement(0.0)"},
      {"float readDepth(sampler2D s) { return 7.0; }", "readDepth(inputBuffer)"},
      {"const int cameraNear = 7;", "float(cameraNear) * getViewZ(0.0) / -0.3"},
      {"#include <common>\n#include <packing>", "max3(vec3(7)) * getViewZ(0.0) / -0.3"},
      {"#version 300 es", "pow2(2.0) + 3.0 + readDepth(uv)"},
  }));
  CAPTURE(before);
  CHECK(playedColour(effectScene(colour, before))[0] == Approx(7));
}

TEST_CASE("three.js supplies its colour functions", "[scene][hosts]") {
  checkNear(
      playedColour(smallScene("varying vec2 vUv; void main() { gl_FragColor = sRGBTransferOETF(vec4(0.2140411)); }")),
      {0.5F, 0.5F, 0.5F, 0.2140411F});
}

TEST_CASE("every declaration of every prelude compiles", "[scene][hosts]") {
  for (const Host& host : allHosts()) {
    Survey usesAll;
    for (const std::string_view file : host.preludes) {
      replaceWords(hostFileText(file), [&](std::string_view word) { return *usesAll.mentioned.emplace(word).first; });
    }
    std::string text;
    for (const PreludeDeclaration& one : pickDeclarations(host.preludes, usesAll, {}, "")) text += one.text;
    CAPTURE(host.name);
    CHECK(text.empty() == host.preludes.empty());
    text += !host.wrappers.empty() ? "shader_type canvas_item;"
            : host.setsPrecision   ? "void main() {}"
                                   : "half4 main(float2 p) { return half4(0); }";
    Scene scene = smallScene(text);
    scene.code.options.host = host.name;
    CHECK(compileMessages(scene).empty());
  }
}

TEST_CASE("Flutter counts from the top left and premultiplies", "[scene][hosts]") {
  const Player player = playerFor(
      smallScene("#version 460 core\n#include <flutter/runtime_effect.glsl>\nuniform vec2 uSize; out vec4 c;\n"
                 "void main() { c = vec4(FlutterFragCoord() / uSize, 0, 0.5); }"));
  CHECK(shownPicture(player.render({}), player.pass(0)).pixels[0] == Colour{0.25F, 0.5F, 0, 0.5F});
}

TEST_CASE("a host decides what alpha shows", "[scene][hosts]") {
  CHECK(shownColour({2, -1, 0.25F, 0}, AlphaMode::Ignored) == Colour{1, 0, 0.25F, 1});
  CHECK(shownColour({2, -1, 0.25F, 0.5F}, AlphaMode::Straight) == Colour{1, 0, 0.25F, 0.5F});
  CHECK(shownColour({1, 0, 0.25F, 0.5F}, AlphaMode::Premultiplied) == Colour{1, 0, 0.5F, 0.5F});
  CHECK(shownColour({1, 1, 1, 0}, AlphaMode::Premultiplied) == Colour{});
}

TEST_CASE("varyings have defaults, and take expressions", "[scene][hosts]") {
  const auto varying = [](const std::string& declaration, const std::string& colour) {
    return smallScene(declaration + "\nvoid main() { gl_FragColor = " + colour + "; }");
  };
  CHECK(playedColour(varying("varying vec4 vColor;", "vColor")) == Colour{1, 1, 1, 1});
  CHECK(playedColour(varying("varying vec3 place;", "place.xyzz"), {3, 1}) == Colour{0.875F, 0.75F, 0, 0});
  CHECK(playedColour(varying("#version 120", "gl_TexCoord[0] + gl_Color")) == Colour{1.125F, 1.25F, 1, 2});
  CHECK(playedColour(varying("in Data { vec2 st; vec3 tint; } data;", "vec4(data.st, data.tint.xy)")) ==
        Colour{0.125F, 0.25F, 1, 1});

  Scene scene = varying("#define uv nonsense\nvarying vec2 a; flat in int n; varying float f;", "vec4(a, n, f)");
  CHECK_THAT(compileMessages(scene), ContainsSubstring("note: the input 'f' is zero"));
  setInput(scene, "a=uv.yx * 2");
  setInput(scene, "n=7");
  CHECK(playedColour(scene) == Colour{0.5F, 0.25F, 7, 0});
  setInput(scene, "f=uv");
  CHECK_THAT(compileMessages(scene), ContainsSubstring("the input 'f' is a 'float', but its value is a 'vec2'"));
  setInput(scene, "f=missing");
  CHECK_THAT(compileMessages(scene), ContainsSubstring("in the value 'missing' of input 'f'"));
  scene.code.options.varyings = {{"absent", "uv"}};
  CHECK_THAT(compileMessages(scene), ContainsSubstring("warning: the shader has no input 'absent'"));
}

}  // namespace
}  // namespace fragstep
