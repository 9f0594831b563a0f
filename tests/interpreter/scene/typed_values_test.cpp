#include "interpreter/scene/typed_values.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

TEST_CASE("values are read as people type them", "[values]") {
  const std::vector<std::pair<std::string, std::vector<double>>> cases{
      {"1, 2.5f ,true", {1, 2.5, 1}},
      {"vec3(1, 0, 0)", {1, 0, 0}},
      {" Vec3 ( 1. ) ;", {1, 1, 1}},
      {"float3(.5f, 1.0h, 2.lf)", {0.5, 1, 2}},
      {"[1, 0, 0]", {1, 0, 0}},
      {"(1, 0, 0)", {1, 0, 0}},
      {"{{1, 2},\n {3, 4},}", {1, 2, 3, 4}},
      {"1 -2  3", {1, -2, 3}},
      {"vec4(vec2(1), 0, 0xFFu)", {1, 1, 0, 255}},
      {"vec2(vec4(1, 2, 3, 4))", {1, 2}},
      {"ivec2(1.9, -1.9)", {1, -1}},
      {"bvec2(0.5, 0)", {1, 0}},
      {"mat2(3)", {3, 0, 0, 3}},
      {"mat2x3(1)", {1, 0, 0, 0, 1, 0}},
      {"mat2(vec2(1, 2), vec2(3, 4))", {1, 2, 3, 4}},
      {"half2x2(1, 2, 3, 4)", {1, 2, 3, 4}},
      {"vec2[2](vec2(1), vec2(2))", {1, 1, 2, 2}},
      {"float[](1, 2, 3)", {1, 2, 3}},
      {"array<vec2f, 2>(vec2f(1), vec2<i32>(2.5, 3i))", {1, 1, 2, 3}},
      {"\u22121,\u00a0-0x10, 0x1f", {-1, -16, 31}},
      {"#ff3300", {1, 0.2, 0}},
      {"#F30", {1, 0.2, 0}},
      {"#f306", {1, 0.2, 0, 0.4}},
      {"#ff330066", {1, 0.2, 0, 0.4}},
      {"vec4(#f30)", {1, 0.2, 0, 1}},
      {"vec4(#f30, 0.5)", {1, 0.2, 0, 0.5}},
      {"[#f00, #00f0]", {1, 0, 0, 1, 0, 0, 1, 0}},
      {"010, + 1, 2 f, 1e3", {10, 1, 2, 1000}},
  };
  for (const auto& [text, numbers] : cases) {
    CAPTURE(text);
    CHECK(parseNumbers(text) == numbers);
  }
  CHECK(std::isinf(parseNumbers("vec2(-inf, nan)")[0]));
}

TEST_CASE("values that cannot be read get the cause", "[values]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"vec3(1, 2)", "'vec3' takes 3 values, but was given 2"},
      {"mat3(mat2(1))", "'mat3' takes 9 values, but was given 4"},
      {"vec3(1, 2, 3", "a closing ')'"},
      {"[1, 2)", "a closing ']'"},
      {"1, 2)", "found ')'"},
      {"sin(1)", "a type such as vec3"},
      {"vec5(1)", "a type such as vec3"},
      {"vec2(1/2, 0)", "found '1/2'"},
      {"1 - 2", "a number"},
      {"1,5 2,5", "found '5 2'"},
      {"1,", "a number"},
      {"[]", "a number"},
      {"#ff880", "3, 4, 6 or 8 hexadecimal digits"},
      {"#ggg", "hexadecimal"},
      {std::string(100'000, '('), "limit of 256"},
  };
  for (const auto& entry : cases) {
    CHECK_THAT(refusalOf([&] { parseNumbers(entry.first); }), ContainsSubstring(entry.second));
  }
}

TEST_CASE("sizes, pixels and times have several spellings", "[values]") {
  for (const char* text : {"640x360", "640X360", "640 x 360", "640\u00d7360", "640,360", "640*360", "[640, 360]",
                           "vec2(640., 360.)", "640 360", "640x360px"}) {
    CHECK(parseSize(text) == Size{640, 360});
  }
  for (const char* text : {"640", "640.5x360", "nan,1", "1e30x1", "1,2,3"}) {
    CHECK_THAT(refusalOf([&] { parseSize(text); }), ContainsSubstring("a size such as 640x360"));
  }
  CHECK(parsePixel("3.5,4.5") == Pixel{3, 4});
  CHECK(parsePixel("(3, 4)") == Pixel{3, 4});
  CHECK(parsePixel("0x10") == Pixel{0, 10});
  CHECK(parsePixel("-0.5,0") == Pixel{-1, 0});
  for (const char* text : {"1.5", "1.5s", "1.5 S", "1500ms", "1.5f"}) CHECK(parseTime(text) == 1.5);
  CHECK_THAT(refusalOf([] { parseTime("1,5"); }), ContainsSubstring("comma"));
  CHECK_THAT(refusalOf([] { parseTime("1h"); }), ContainsSubstring("a time such as"));
}

TEST_CASE("a colour with no alpha is opaque in a vec4, also after saving the scene", "[values]") {
  Scene scene = smallScene(R"(uniform vec4 four, fours[2]; uniform vec3 three, threes[2];
    void main() { gl_FragColor = vec4(four.a, fours[1].a * fours[1].g, three.g, threes[1].r); })");
  for (const char* text : {"four=#000", "fours=#000,#060", "three=#003300", "threes=[#000, #f00]"}) {
    setUniform(scene, text);
  }
  CHECK(playerNotes(scene).empty());
  CHECK(playedColour(scene) == Colour{1, 0.4F, 0.2F, 1});
  CHECK(playedColour(sceneFromText(writeSceneJson(scene, ""), "saved.json")) == Colour{1, 0.4F, 0.2F, 1});
  setUniform(scene, "four=0,0,0");
  CHECK(playedColour(scene)[0] == 0);
}

TEST_CASE("named choices are found in any letter case", "[values]") {
  CHECK(hostNamed("glslViewer").name == "glslviewer");
  Scene scene = smallScene("void main() {}");
  setTexture(scene, "a=Keyboard,FILTER=Nearest,SRGB");
  CHECK(scene.textures["a"].kind == TextureInput::Kind::Keyboard);
  CHECK(scene.textures["a"].sampler == SamplerOptions{.filter = Filter::Nearest, .srgb = true});
  CHECK(loadScene("sample:Orbs").title == loadScene("sample:orbs").title);
}

TEST_CASE("a scene file takes the same spellings", "[values]") {
  const Scene scene =
      sceneFromText(R"json({"format": "fragstep-scene", "host": "Shadertoy", "size": "8,4", "time": "250ms",
    "passes": [{"name": "A", "kind": "Buffer", "shader": {"code": ""}}, {"kind": "IMAGE", "shader": {"code": ""}}],
    "uniforms": {"a": "vec2(3)"}, "debugger": {"pixel": [3.5, 1.5]}})json",
                    "a.json");
  CHECK(scene.inputs.size == Size{8, 4});
  CHECK(scene.inputs.time == 0.25);
  CHECK(scene.code.passes[0].kind == PassKind::Buffer);
  CHECK(scene.inputs.uniforms.at("a") == std::vector<double>{3, 3});
  CHECK(scene.debugger.pixel == Pixel{3, 1});
}

}  // namespace
}  // namespace fragstep
