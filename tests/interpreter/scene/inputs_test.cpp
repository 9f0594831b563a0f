#include <bit>

#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

Scene sceneShowing(const std::string& declarations, const std::string& colour) {
  return smallScene("#version 450\n" + declarations + "\nout vec4 c; void main() { c = vec4(" + colour + "); }");
}

TEST_CASE("a uniform is set whole or in part", "[scene][inputs]") {
  Scene scene =
      sceneShowing("struct Light { vec2 at; float gain; }; uniform Light lights[2]; uniform mat2 m; uniform bool b;",
                   "lights[0].at.y, lights[1].gain, m[1][0], b");
  for (const char* setting : {"lights[0].at.y=9", "lights=1,2,3,4,5,6", "lights[1].gain=7", "m=1,2,3,4", "b=true"})
    setUniform(scene, setting);
  CHECK(playedColour(scene) == Colour{2, 7, 3, 1});
  CHECK(playerNotes(scene).empty());
}

TEST_CASE("a block's member is named in any of three ways", "[scene][inputs]") {
  Scene scene = sceneShowing("uniform Block { float a; int b; uint n; } block; uniform Bare { float d; };",
                             "block.a, block.b, block.n >> 28, d");
  for (const char* setting : {"block.a=1.5", "Block.b=-2", "n=0xF0000001", "d=4"}) setUniform(scene, setting);
  CHECK(playedColour(scene) == Colour{1.5F, -2, 15, 4});
}

TEST_CASE("an array of blocks is named by its instance or by its block", "[scene][inputs]") {
  Scene scene = sceneShowing("uniform Block { int a; } blocks[2];", "blocks[0].a, blocks[1].a, 0, 0");
  for (const char* setting : {"blocks[0].a=3", "Block[1].a=-0x10"}) setUniform(scene, setting);
  CHECK(playedColour(scene) == Colour{3, -16, 0, 0});
}

TEST_CASE("an unset uniform has its initialiser, the host's value or zero", "[scene][inputs]") {
  Scene scene = sceneShowing("uniform float u_time = 3.0; uniform vec2 u_resolution; uniform float other;",
                             "u_time, u_resolution, other");
  CHECK(playedColour(scene) == Colour{3, 4, 2, 0});
  setUniform(scene, "u_resolution.y=8");
  CHECK(playedColour(scene) == Colour{3, 4, 8, 0});

  const std::vector<UniformInfo> uniforms = playerFor(scene).uniforms({});
  REQUIRE(uniforms.size() == 3);
  CHECK(uniforms[0].source == UniformInfo::Source::Initialiser);
  CHECK(uniforms[1].source == UniformInfo::Source::Scene);
  CHECK(uniforms[1].knownToHost);
  CHECK(uniforms[1].value[1] == std::bit_cast<ir::Word>(8.0F));
  CHECK(uniforms[2].source == UniformInfo::Source::Zero);
}

TEST_CASE("a setting that does not fit is a warning", "[scene][inputs]") {
  const auto [setting, warning] = GENERATE(table<std::string, std::string>({
      {"colour=1", "no uniform 'colour'; did you mean 'color'?"},
      {"color[3]=1", "no uniform 'color[3]'"},
      {"color=1,2", "takes 3 values, but was given 2"},
      {"count=1.5", "whole numbers, but was given 1.5"},
      {"tex=1", "holds a sampler"},
  }));
  Scene scene = sceneShowing("uniform vec3 color; uniform int count; uniform sampler2D tex;", "color, count");
  setUniform(scene, setting);
  CHECK_THAT(playerNotes(scene), ContainsSubstring("warning: ") && ContainsSubstring(warning));
}

TEST_CASE("a value that its type cannot hold is a warning, and the extremes are not", "[scene][inputs]") {
  const auto [setting, warning] = GENERATE(table<std::string, std::string>({
      {"i=3000000000", "given 3000000000, which becomes -1294967296"},
      {"i=-2147483649", "which becomes 0"},
      {"i=nan", "given nan, which becomes 0"},
      {"u=-1", "given -1, which becomes 4294967295"},
      {"u=2.5", "given 2.5, which becomes 2"},
      {"f=1,1e39", "given 1e+39, which becomes inf"},
      {"f=1e-60,1", "given 1e-60, which becomes 0"},
      {"b=0.5", "given 0.5, which becomes true"},
      {"i=-2147483648", ""},
      {"i=2147483647", ""},
      {"u=4294967295", ""},
      {"f=0.1,3.4e38", ""},
      {"f=nan,-inf", ""},
      {"b=1", ""},
  }));
  Scene scene = sceneShowing("uniform int i; uniform uint u; uniform vec2 f; uniform bool b;", "i, u, f.x, b");
  setUniform(scene, setting);
  CAPTURE(setting);
  CHECK_THAT(playerNotes(scene), ContainsSubstring(warning));
  CHECK(playerNotes(scene).empty() == warning.empty());
}

TEST_CASE("members of blocks and structs get the host's values", "[scene][inputs]") {
  const std::string declarations =
      GENERATE("uniform Frame { float gain; vec2 resolution; float time; } u;",
               "struct S { float gain; vec2 resolution; float time; }; uniform S u;",
               "struct S { vec2 resolution; float time, gain; }; uniform B { int pad; S s; } b;\n#define u b.s");
  Scene scene = sceneShowing(declarations, "u.resolution, u.time, u.gain");
  scene.inputs.time = 3;
  CHECK(playedColour(scene) == Colour{4, 2, 3, 0});
  setUniform(scene, declarations.ends_with("b.s") ? "s.time=5" : "time=5");
  CHECK(playedColour(scene) == Colour{4, 2, 5, 0});
}

TEST_CASE("each of many uniforms gets its own value", "[scene][inputs]") {
  constexpr int kCount = 2000;
  std::string members;
  for (int index = 0; index < kCount; ++index) members += "float m" + std::to_string(index) + ";";
  Scene scene = sceneShowing("uniform B {" + members + "} b;", "b.m1, b.m10, b.m1999, 0");
  for (int index = 0; index < kCount; ++index) scene.inputs.uniforms["m" + std::to_string(index)] = {index + 0.5};
  CHECK(playedColour(scene) == Colour{1.5F, 10.5F, 1999.5F, 0});
}

TEST_CASE("the unset uniforms that the picture can depend on are noted, and no others", "[scene][inputs]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"c = vec4(a);", "a "},
      {"c = vec4(given + preset + u_time);", ""},
      {"float unused = a * 2.; c = vec4(b);", "b "},
      {"vec2 v = vec2(a, b); c = vec4(v.y);", "b "},
      {"other = vec4(a); c = vec4(1);", ""},
      {"if (a > 0.) c = vec4(1);", "a "},
      {"float dead; if (a > 0.) dead = 1.; c = vec4(1);", ""},
      {"c = vec4(a > 0. ? 1. : b);", "a b "},
      {"if (a > 0.) discard; c = vec4(1);", "a "},
      {"if (a > 0.) return; c = vec4(1);", "a "},
      {"for (int i = 0; i < n; i++) c += 1.;", "n "},
      {"for (int i = 0; i < 9; i++) { if (a > 0.) break; c += 1.; }", "a "},
      {"switch (n) { case 1: c = vec4(1); }", "n "},
      {"if (a > 0.) paint(b);", "a b "},
      {"float t[2]; t[n] = a; c = vec4(t[0]);", "a n "},
      {"c = vec4(u.second);", "u.second "},
      {"c = vec4(list[0]);", ""},
      {"c = vec4(list[int(given)]);", "list[1] "},
  }));
  Scene scene = smallScene(
      "#version 450\nuniform float a, b, given, preset = 1., u_time, list[2]; uniform int n;\n"
      "uniform B { float first, second; } u; layout(location = 0) out vec4 c; layout(location = 1) out vec4 other;\n"
      "void paint(float v) { c = vec4(v); } void uncalled() { c = vec4(u.first); }\nvoid main() {" +
      body + "}");
  for (const char* setting : {"given=0", "list[0]=1"}) setUniform(scene, setting);
  const Player player = playerFor(scene);
  std::string names;
  for (const Diagnostic& note : player.unsetUniformNotes(0).all()) names += note.parts.name + " ";
  CAPTURE(body);
  CHECK(names == expected);
}

TEST_CASE("the picture can depend on a uniform through a varying", "[scene][inputs]") {
  Scene scene = sceneShowing("uniform float a, b; in vec2 shown, spare;", "shown, 0, 0");
  for (const char* setting : {"shown=uv * b", "spare=uv * a"}) setInput(scene, setting);
  const Player player = playerFor(scene);
  REQUIRE(player.unsetUniformNotes(0).all().size() == 1);
  CHECK(player.unsetUniformNotes(0).all()[0].parts.name == "b");
}

TEST_CASE("texture options decide what is sampled", "[scene][inputs]") {
  const ScratchFolder folder;
  const std::string path = writeCountingPicture(folder, "a,b.exr", {2, 2});
  const auto [options, lookup, red] = GENERATE(table<std::string, std::string, float>({
      {"", "texture(t, vec2(0.25))", 3},
      {",vflip=false", "texture(t, vec2(0.25))", 1},
      {"", "texture(t, vec2(0.5, 0.25))", 3.5F},
      {",filter=nearest", "texture(t, vec2(0.6, 0.25))", 4},
      {"", "texture(t, vec2(1.25, 0.25))", 3},
      {",wrap=clamp", "texture(t, vec2(1.75, 0.25))", 4},
      {",wrap=mirror,filter=nearest", "texture(t, vec2(1.75, 0.25))", 3},
      {",filter=mipmap", "textureLod(t, vec2(0.25), 1)", 2.5F},
  }));
  Scene scene = sceneShowing("uniform sampler2D t;", lookup);
  setTexture(scene, "t=" + path + options);
  CHECK(playedColour(scene)[0] == red);
}

TEST_CASE("eight-bit pictures can be sRGB, or whole numbers", "[scene][inputs]") {
  const ScratchFolder folder;
  writePicture(folder.path("a.png"), {{1, 1}, {{0.2F, 0, 0, 0.2F}}});
  Scene scene = sceneShowing("uniform sampler2D t; uniform usampler2D u;",
                             "texture(t, vec2(0)).ra, texelFetch(u, ivec2(0), 0).r, 0");
  setTexture(scene, "t=" + folder.path("a.png") + ",srgb");
  setTexture(scene, "u=" + folder.path("a.png"));
  const Colour colour = playedColour(scene);
  CHECK(colour[0] == Approx(0.0331048));
  CHECK(colour[1] == Approx(0.2));
  CHECK(colour[2] == 51);
}

TEST_CASE("samplers in arrays and structs have handles of their own", "[scene][inputs]") {
  const ScratchFolder folder;
  Scene scene = sceneShowing("struct S { float f; sampler2D t; }; uniform S s; uniform sampler2D list[2];",
                             "texture(s.t, vec2(0)).r, texture(list[1], vec2(0)).r, texture(list[0], vec2(0)).ra");
  setTexture(scene, "s.t=" + writeCountingPicture(folder, "a.exr", {1, 1}, 5));
  setTexture(scene, "list[1]=" + writeCountingPicture(folder, "b.exr", {1, 1}, 6));
  CHECK(playedColour(scene) == Colour{5, 6, 0, 1});
  CHECK_THAT(playerNotes(scene), ContainsSubstring("note: 'list[0]' is unbound"));
}

TEST_CASE("a cube comes from six pictures or from one", "[scene][inputs]") {
  const ScratchFolder folder;
  Scene scene = sceneShowing("uniform samplerCube t;",
                             "texture(t, vec3(1, 0, 0)).r, texture(t, vec3(-1, 0, 0)).r, texture(t, vec3(0, 1, 0)).r, "
                             "texture(t, vec3(0, 0, -1)).r");
  const auto show = [&](const std::string& paths) {
    setTexture(scene, "t=" + paths + ",filter=nearest");
    return playedColour(scene);
  };
  std::string six;
  for (int face = 0; face < 6; ++face) {
    six += (face == 0 ? "" : ",") +
           writeCountingPicture(folder, std::to_string(face) + ".exr", {1, 1}, static_cast<float>(face));
  }
  CHECK(show(six) == Colour{0, 1, 2, 5});
  CHECK(show(writeCountingPicture(folder, "row.exr", {6, 1})) == Colour{1, 2, 3, 6});
  CHECK(show(writeCountingPicture(folder, "column.exr", {1, 6})) == Colour{1, 2, 3, 6});
  CHECK(show(writeCountingPicture(folder, "cross.exr", {4, 3})) == Colour{7, 5, 2, 8});
  // -Z is the panorama's middle, and +X a quarter turn to its right.
  const Colour panorama = show(writeCountingPicture(folder, "panorama.exr", {4, 2}));
  CHECK(panorama[0] == Approx(5.5));
  CHECK(panorama[3] == Approx(4.5));
  setTexture(scene, "t=" + writeCountingPicture(folder, "odd.exr", {5, 2}));
  CHECK_THAT(playerNotes(scene), ContainsSubstring("error: ") && ContainsSubstring("but this is 5x2"));
}

TEST_CASE("vflip mirrors a cube in y", "[scene][inputs]") {
  const ScratchFolder folder;
  std::string paths = writeCountingPicture(folder, "strip.exr", {2, 12});
  if (GENERATE(false, true)) {
    paths = writeCountingPicture(folder, "0.exr", {2, 2});
    for (int face = 1; face < 6; ++face) {
      paths +=
          "," + writeCountingPicture(folder, std::to_string(face) + ".exr", {2, 2}, static_cast<float>(4 * face + 1));
    }
  }
  const auto show = [&](const std::string& y, const std::string& options) {
    Scene scene = sceneShowing(
        "uniform samplerCube t; float at(float x, float y, float z) { return texture(t, vec3(x, " + y + ", z)).r; }",
        "at(2, 1, 1), at(1, 2, 1), at(1, -2, -1), at(1, -1, -2)");
    setTexture(scene, "t=" + paths + ",filter=nearest" + options);
    return playedColour(scene);
  };
  CHECK(show("y", ",vflip=true") == show("-y", ""));
  CHECK(show("y", ",vflip=true") != show("y", ""));
}

TEST_CASE("3D and array textures are cut from a strip, or read from a volume", "[scene][inputs]") {
  const ScratchFolder folder;
  Scene scene = sceneShowing("uniform sampler3D v; uniform sampler2DArray a;",
                             "texelFetch(v, ivec3(1, 0, 2), 0).r, texelFetch(a, ivec3(0, 0, 1), 0).r, textureSize(v, "
                             "0).z, textureSize(a, 0).z");
  const std::string strip = writeCountingPicture(folder, "strip.exr", {2, 6});
  setTexture(scene, "v=" + strip);
  setTexture(scene, "a=" + strip + ",layers=2");
  CHECK(playedColour(scene) == Colour{12, 11, 3, 2});
  setTexture(scene,
             "v=" + folder.write("v.bin", std::string("BIN\0\2\0\0\0\1\0\0\0\3\0\0\0\1\0\0\0\0\0\0\0\0\xff", 26)));
  CHECK(playedColour(scene) == Colour{1, 11, 3, 2});
}

TEST_CASE("a picture that cannot be read is an error, and an unknown sampler a warning", "[scene][inputs]") {
  Scene scene = sceneShowing("uniform sampler2D image, unused;", "texture(image, vec2(0))");
  setTexture(scene, "image=absent.png");
  setTexture(scene, "imge=absent.png");
  CHECK(playerNotes(scene) ==
        "error: absent.png: cannot read the file: No such file or directory (for 'image')\n"
        "warning: the shader has no sampler 'imge'; did you mean 'image'?\n");
}

TEST_CASE("an SkSL child is a premultiplied, clamped picture from the top left", "[scene][inputs]") {
  const ScratchFolder folder;
  writePicture(folder.path("a.exr"), {{1, 2}, {{1, 0, 0, 0.5F}, {0, 1, 0, 1}}});
  Scene scene = smallScene("uniform shader image; half4 main(float2 p) { return image.eval(p); }", "a.txt");
  CHECK(playedColour(scene) == Colour{});
  setTexture(scene, "image=" + folder.path("a.exr"));
  CHECK(playedColour(scene, {3, 0}) == Colour{0.5F, 0, 0, 0.5F});
  CHECK(playedColour(scene, {0, 1}) == Colour{0, 1, 0, 1});
}

TEST_CASE("an SkSL child can be another file, with uniforms and children of its own", "[scene][inputs]") {
  const ScratchFolder folder;
  Scene scene = smallScene(
      "uniform shader inner; uniform colorFilter tone;\n"
      "half4 main(float2 p) { return tone.eval(inner.eval(p * 2)); }",
      "a.sksl");
  setTexture(scene, "inner=" + folder.write("inner.txt",
                                            "uniform float gain; uniform shader image;\n"
                                            "half4 main(float2 p) { return half4(p, gain, image.eval(p).r); }"));
  setTexture(scene, "inner.image=" + writeCountingPicture(folder, "a.exr", {1, 1}, 9));
  setTexture(scene, "tone=" + folder.write("tone.rtcf", "half4 main(half4 c) { return c + 1; }"));
  setUniform(scene, "inner.gain=4");
  CHECK(playedColour(scene, {1, 0}) == Colour{4, 2, 5, 10});
  CHECK(playerNotes(scene).empty());
}

TEST_CASE("colour filters and blenders take their colours from uniforms", "[scene][inputs]") {
  CHECK(playedColour(smallScene("half4 main(half4 c) { return c; }", "a.rtcf")) == Colour{1, 0.5F, 0.25F, 1});
  Scene blender = smallScene("half4 main(half4 s, half4 d) { return s - d; }", "a.rtb");
  setUniform(blender, "srcColor=4,4,4,4");
  setUniform(blender, "dstColor=0,1,2,3");
  CHECK(playedColour(blender) == Colour{4, 3, 2, 1});
}

TEST_CASE("settings are read as people type them, or refused", "[scene][inputs]") {
  CHECK(parseSize("640X360") == Size{640, 360});
  CHECK(parseNumbers(" 1.5f, +2 ,TRUE,-1e2,3u") == std::vector<double>{1.5, 2, 1, -100, 3});
  CHECK(parseKey("w") == 87);
  CHECK(parseKey("Left") == 37);
  CHECK_THAT(refusalOf([] { parseSize("640"); }), ContainsSubstring("a size such as 640x360"));
  CHECK_THAT(refusalOf([] { parseSize("99999x2"); }), ContainsSubstring("limit of 16384"));
  CHECK_THAT(refusalOf([] { parseNumbers("1,,2"); }), ContainsSubstring("expected a number"));
  Scene scene = smallScene("");
  CHECK_THAT(refusalOf([&] { setTexture(scene, "t=a.png,filter=cubic"); }),
             ContainsSubstring("nearest, linear, mipmap"));
  CHECK_THAT(refusalOf([&] { setTexture(scene, "B:t=a.png"); }), ContainsSubstring("the passes are: Image"));
}

}  // namespace
}  // namespace fragstep
