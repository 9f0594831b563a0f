#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/hosts/host.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

// The shader's own text starts on line 2.
Scene canvasScene(const std::string& text) { return smallScene("shader_type canvas_item;\n" + text, "a.gdshader"); }
Scene spatialScene(const std::string& text) { return smallScene("shader_type spatial;\n" + text, "a.gdshader"); }

// The quad faces the camera and has identity matrices. The light shines straight at it.
Scene litQuad(const std::string& text, const std::string& output = "") {
  Scene scene = spatialScene(text);
  setMesh(scene, 0, "quad");
  scene.code.options.output = output;
  if (text.find("unshaded") != std::string::npos) return scene;
  scene.inputs.uniforms = {
      {"fragstep_light_direction", {0, 0, 1}}, {"fragstep_light_energy", {1}}, {"fragstep_ambient", {0}}};
  return scene;
}

void checkGodotColour(const Scene& scene, Pixel pixel, const Colour& expected) {
  const Colour colour = playedColour(scene, pixel);
  CAPTURE(colour, expected);
  for (std::size_t channel = 0; channel < colour.size(); ++channel)
    CHECK(std::abs(colour[channel] - expected[channel]) < 2e-3F);
}

constexpr float kLinearOfHalf = 0.21404F;  // ((0.5 + 0.055) / 1.055) ^ 2.4

}  // namespace

TEST_CASE("a Godot shader is told by its text, whatever its file is called", "[godot]") {
  const auto hostOf = [](const char* text, const char* name) {
    return std::string(compileScene(smallScene(text, name))->passes[0].host->name);
  };
  CHECK(hostOf("// A note.\nshader_type canvas_item;", "a.shader") == "godot");
  CHECK(hostOf("shader_type spatial; void fragment() { float time = 1.0; }", "a.txt") == "godot");
  CHECK(hostOf("/*\nshader_type spatial;\n*/ void main() { gl_FragColor = vec4(1); }", "a.frag") == "plain");
}

TEST_CASE("a canvas item fills the picture, with y down", "[godot]") {
  CHECK(playedColour(canvasScene("void fragment() { COLOR = vec4(UV, SCREEN_UV); }"), {1, 0}) ==
        Colour{0.375F, 0.25F, 0.375F, 0.25F});
  CHECK(playedColour(canvasScene("void fragment() { COLOR = vec4(FRAGCOORD.xy, SCREEN_PIXEL_SIZE); }"), {3, 1}) ==
        Colour{3.5F, 1.5F, 0.25F, 0.5F});
  CHECK(playedColour(canvasScene("")) == Colour{1, 1, 1, 1});

  const ScratchFolder folder;
  Scene scene = canvasScene("void fragment() { COLOR.gb = TEXTURE_PIXEL_SIZE; COLOR.a = TIME; }");
  scene.textures["TEXTURE"].paths = {writeCountingPicture(folder, "a.exr", {4, 2})};
  scene.inputs.time = 3;
  CHECK(playedColour(scene, {2, 1}) == Colour{7, 0.25F, 0.5F, 3});
}

TEST_CASE("a varying below vertex() may have the name of one of its locals", "[godot]") {
  const Scene scene = canvasScene(R"(varying float passed;
      void vertex() { float shade = 0.25; passed = shade; }
      varying float shade;
      void fragment() { shade = 0.5; COLOR = vec4(passed, shade, 0.0, 1.0); })");
  checkGodotColour(scene, {1, 0}, {0.25F, 0.5F, 0, 1});
}

TEST_CASE("a canvas item's vertex function moves it and feeds its varyings", "[godot]") {
  const Scene scene = canvasScene(R"(varying vec2 local; varying flat int seven;
float half_of(float x) { return x / 2.0; }
float steep(float x) { if (x < 0.0) discard; return dFdx(x); }
void vertex() { local = VERTEX; seven = 7; VERTEX.x = half_of(VERTEX.x); COLOR.a = 0.5; }
void fragment() { COLOR.rgb = vec3(local, float(seven) + steep(UV.x)); })");
  CHECK(playedColour(scene, {1, 0}) == Colour{3, 0.5F, 7.5F, 0.5F});
  CHECK(playedColour(scene, {2, 0}) == Colour{0, 0, 0, 0});
  CHECK(playerNotes(scene).empty());  // The white TEXTURE needs no stand-in.
}

TEST_CASE("a canvas item's light function runs for one light", "[godot]") {
  Scene scene = canvasScene(R"(varying float passed;
void fragment() { COLOR = vec4(0.5); passed = 0.25; }
void light() { LIGHT = vec4(LIGHT_DIRECTION.z, passed, LIGHT_ENERGY * COLOR.r, 0.5); })");
  // Straight above pixel 0,0.
  scene.inputs.uniforms = {{"fragstep_light_position", {0.125, 0.25, 1}}, {"fragstep_ambient", {1}}};
  checkGodotColour(scene, {0, 0}, {1, 0.625F, 0.75F, 0.5F});
  CHECK_THAT(compileMessages(scene), ContainsSubstring("the lighting is fragstep's, not Godot's"));
  CHECK(compileMessages(canvasScene("render_mode unshaded;\nvoid light() { LIGHT = vec4(1.0); }")).empty());
}

TEST_CASE("Godot's hints become parameters", "[godot]") {
  const Player player = playerFor(canvasScene(R"(group_uniforms Look.Edge;
/** How wide the
 * edge is. */
uniform float width : hint_range(-1, 2.0, 0.1) = 1;
uniform vec4 tint : source_color;
group_uniforms;
instance uniform int speed : hint_enum("Slow", "Fast:30", "Faster"), instance_index(1) = 30;
uniform float time;
uniform float steps[3] = {1.0, 2.0, 3.0};
void fragment() { COLOR = tint + vec4(width, float(speed), time + steps[2], 0.0); })"));
  const ShaderParameter& width = *player.pass(0).parameterOf("width");
  CHECK(width.least == std::vector{-1.0});
  CHECK(width.greatest == std::vector{2.0});
  CHECK(width.step == 0.1);
  CHECK(width.group == "Look / Edge");
  CHECK(width.description == "How wide the edge is.");
  CHECK(player.pass(0).parameterOf("tint")->colour);
  const ShaderParameter& speed = *player.pass(0).parameterOf("speed");
  CHECK(speed.group.empty());
  REQUIRE(speed.choices.size() == 3);
  CHECK(speed.choices[1].label == "Fast");
  CHECK(speed.choices[2].value == 31);

  // `time` is the shader's own, and an unset colour is opaque black.
  Scene later = player.scene();
  later.inputs.time = 5;
  CHECK(playedColour(later) == Colour{1, 30, 3, 1});
}

TEST_CASE("a Godot sampler follows its hints, and has Godot's picture while unbound", "[godot]") {
  const ScratchFolder folder;
  const std::string picture = writeCountingPicture(folder, "a.exr", {2, 1});
  const auto readAt = [&](const std::string& hints, const std::string& u) {
    Scene scene =
        canvasScene("uniform sampler2D s" + hints + "; void fragment() { COLOR = texture(s, vec2(" + u + ", 0.5)); }");
    if (!u.starts_with('-')) scene.textures["s"].paths = {picture};
    return playedColour(scene);
  };
  CHECK(readAt("", "0.375")[0] == 1.25F);
  CHECK(readAt(" : filter_nearest", "0.375")[0] == 1);
  CHECK(readAt(" : filter_nearest_mipmap", "0.375 + 8.0 * (UV.x - 0.125)")[0] == 1.5F);
  CHECK(readAt("", "1.25")[0] == 2);
  CHECK(readAt(" : repeat_enable", "1.25")[0] == 1);
  CHECK(readAt("", "-1.0") == Colour{1, 1, 1, 1});
  CHECK(readAt(" : hint_default_black", "-1.0") == Colour{0, 0, 0, 1});
  CHECK(readAt(" : hint_default_transparent", "-1.0") == Colour{0, 0, 0, 0});
  CHECK(readAt(" : hint_normal", "-1.0") == Colour{0.5F, 0.5F, 1, 1});
  CHECK_THAT(playerNotes(canvasScene("uniform sampler2D s; void fragment() { COLOR = texture(s, UV); }")),
             ContainsSubstring("'s' is unbound and reads white"));
}

TEST_CASE("a spatial shader is lit in linear colour and shown in sRGB", "[godot]") {
  const std::string grey =
      "render_mode specular_disabled; uniform vec3 c : source_color = vec3(0.5); void fragment() { ALBEDO = c; }";
  checkGodotColour(litQuad(grey), {}, {0.5F, 0.5F, 0.5F, 1});
  checkGodotColour(litQuad(grey, "ALBEDO"), {}, {kLinearOfHalf, kLinearOfHalf, kLinearOfHalf, 1});
  checkGodotColour(litQuad(grey, "NORMAL"), {}, {0, 0, 1, 1});
  checkGodotColour(litQuad("void fragment() { ROUGHNESS = 0.25; }", "ROUGHNESS"), {}, {0.25F, 0.25F, 0.25F, 1});
  CHECK_THAT(compileMessages(litQuad(grey)), ContainsSubstring("the lighting is fragstep's, not Godot's"));

  // The cosine between the light and the normal is kLinearOfHalf.
  Scene slanted = litQuad("render_mode specular_disabled; void fragment() { EMISSION.g = 0.78596; ALPHA = 0.25; }");
  slanted.inputs.uniforms["fragstep_light_direction"] = {0.97682, 0, kLinearOfHalf};
  checkGodotColour(slanted, {}, {0.5F, 1, 0.5F, 0.25F});

  checkGodotColour(litQuad("void light() { DIFFUSE_LIGHT += vec3(dot(NORMAL, LIGHT), 0.0, 0.0) * LIGHT_COLOR / PI; "
                           "SPECULAR_LIGHT.b += 0.21404 * ATTENUATION; }"),
                   {}, {1, 0, 0.5F, 1});
  checkGodotColour(
      litQuad("render_mode unshaded; void fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); EMISSION = vec3(1.0); }"), {},
      {1, 0, 0, 1});
}

TEST_CASE("a spatial shader has Godot's coordinates", "[godot]") {
  const auto albedo = [](const std::string& value, const std::string& more = "") {
    return litQuad(more + "void fragment() { ALBEDO = " + value + "; }", "ALBEDO");
  };
  checkGodotColour(albedo("vec3(UV, 0.0)"), {1, 0}, {0.375F, 0.25F, 0, 1});
  checkGodotColour(albedo("VERTEX"), {1, 0}, {-0.25F, 0.5F, 0, 1});
  checkGodotColour(albedo("BINORMAL"), {1, 0}, {0, 1, 0, 1});
  checkGodotColour(litQuad("void fragment() { NORMAL_MAP = vec3(0.5, 0.8, 1.0); }", "NORMAL"), {}, {0, 0.6F, 0.8F, 1});
  checkGodotColour(albedo("vec3(FRAGCOORD.z)", "void vertex() { POSITION = vec4(VERTEX.xy, 0.75, 1.0); }"), {},
                   {0.75F, 0.75F, 0.75F, 1});

  // The manual's way from a pixel and its depth back to view space, under a camera with perspective.
  Scene sphere = spatialScene(R"(void fragment() {
  vec4 view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, FRAGCOORD.z, 1.0);
  ALBEDO = (view.xyz / view.w - VERTEX) / VERTEX.z;
})");
  sphere.inputs.size = {16, 16};
  sphere.code.options.output = "ALBEDO";
  CHECK(playerFor(sphere).meshName(0) == "sphere");
  checkGodotColour(sphere, {6, 5}, {0, 0, 0, 1});

  const std::string cut = "render_mode unshaded; void fragment() { ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = 0.5; }";
  checkGodotColour(litQuad(cut), {1, 0}, {0, 0, 0, 0});
  checkGodotColour(litQuad(cut), {2, 0}, {1, 1, 1, 1});
}

TEST_CASE("render modes set the draw's state", "[godot]") {
  CHECK_FALSE(canvasScene("void fragment() {}").code.passes[0].vertex);
  CHECK(drawInputsOf(spatialScene(""), 0).state.cull == Cull::Back);
  CHECK(drawInputsOf(spatialScene("render_mode cull_front;"), 0).state.cull == Cull::Front);
  const Scene scene =
      spatialScene("render_mode cull_disabled, depth_test_disabled;\nrender_mode wireframe, depth_draw_never;");
  const DrawInputs& draw = drawInputsOf(scene, 0);
  CHECK(draw.state.cull == Cull::None);
  CHECK_FALSE(draw.state.depth.test);
  CHECK_FALSE(draw.state.depth.write);
  CHECK(draw.topology == Topology::Lines);
  CHECK_THAT(compileMessages(canvasScene("render_mode blend_add;")), ContainsSubstring("before 'blend_add'"));
}

TEST_CASE("a Godot shader gets includes and global uniforms from its project", "[godot]") {
  const ScratchFolder folder;
  folder.write(
      "my game/project.godot",
      "[application]\r\n\r\n[shader_globals]\r\n\r\nwind={\r\n\"type\": \"vec2\",\r\n\"value\": Vector2(2, -3)\r\n}\r\n"
      "wet={\r\n\"type\": \"bool\",\r\n\"value\": true\r\n}\r\n");
  const std::string include = folder.write("my game/lib/one.gdshaderinc", "float one() { return 1.0; }\n");
  const std::string path = folder.write("my game/fx/a.gdshader", R"(shader_type canvas_item;
#include "res://lib/one.gdshaderinc"
#include "../lib/one.gdshaderinc"
global uniform vec2 wind;
global uniform bool wet;
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
void fragment() { COLOR = vec4(wind, one(), wet ? 0.5 : 0.0); }
#endif
)");
  Scene scene = loadScene(path);
  scene.inputs.size = {4, 2};
  CHECK(playedColour(scene) == Colour{2, -3, 1, 0.5F});
  CHECK(compileScene(loadScene(include))->ok());
  CHECK_THAT(compileMessages(loadScene(include)), ContainsSubstring("open a shader that includes it"));

  folder.write("loose/lib/one.gdshaderinc", "");
  CHECK(compileScene(loadScene(folder.write("loose/fx/a.gdshader",
                                            "shader_type spatial;\n#include \"res://lib/one.gdshaderinc\"\n")))
            ->ok());
  CHECK_THAT(compileMessages(canvasScene("#include \"res://gone.gdshaderinc\"")),
             ContainsSubstring("cannot find the include 'res://gone.gdshaderinc'"));
}

TEST_CASE("the host's names and the shader's do not meet", "[godot]") {
  CHECK(playedColour(canvasScene(R"(#define LIT 1
#define place 0.25
uniform float output = 0.5;
vec4 main(sampler2D TEXTURE, vec2 UV) { float input = UV.x; return vec4(input, output, place, 1f); }
void fragment() { COLOR = main(TEXTURE, vec2(PI / TAU)); })")) == Colour{0.5F, 0.5F, 0.25F, 1});
}

TEST_CASE("Godot's syntax goes beyond GLSL's", "[godot]") {
  CHECK(playedColour(canvasScene(R"(struct Pair { float both[2]; };
const lowp float seven[1] = lowp float[1](7.0);
float[2] swapped(float a, float b,) { return {b, a}; }
uniform float step = 2;
void fragment() {
  float a[2];
  a = {1.0, 2};
  switch (int(step)) {
    case 1: float n = 10.0; COLOR.a = n; break;
    case 2: float n = 20.0; COLOR.a = n * step(1.0, step); break;
  }
  COLOR.rgb = vec3(swapped(a[0], a[1],)[0], Pair({3.0, 4.0}).both[1], seven[0]);
})")) == Colour{2, 4, 7, 20});
}

TEST_CASE("what runs here but not in Godot 4 gets a warning", "[godot]") {
  for (const auto& [text, warning] : std::vector<std::pair<std::string, std::string>>{
           {"void vertex() { return; }", "2:17: warning: Godot 4 refuses 'return' in vertex()"},
           {"const float PI = 3.0;", "2:13: warning: Godot 4 has its own 'PI'"},
           {"float count = 0.0;", "2:7: warning: Godot refuses a global that is not 'const'"}}) {
    CHECK(compileScene(canvasScene(text))->ok());
    CHECK_THAT(compileMessages(canvasScene(text)), ContainsSubstring(warning));
  }
  CHECK(compileMessages(canvasScene("uniform float ALBEDO; struct S { int n; }; float f() { return 1.0; }")).empty());
}

TEST_CASE("a spatial shader gets the screen in linear light, a unit normal, and the first vertex's flat value",
          "[godot]") {
  const std::string screen = "render_mode unshaded; uniform sampler2D s : hint_screen_texture, filter_nearest; ";
  checkGodotColour(litQuad(screen + "void fragment() { ALBEDO = texture(s, SCREEN_UV).rgb; }"), {1, 1},
                   playedColour(canvasScene(screen + "void fragment() { COLOR = texture(s, SCREEN_UV); }"), {1, 1}));
  checkGodotColour(litQuad("void fragment() { NORMAL = vec3(3.0, 0.0, 4.0); } void light() { DIFFUSE_LIGHT = NORMAL; }",
                           "DIFFUSE_LIGHT"),
                   {}, {0.6F, 0, 0.8F, 1});

  const ScratchFolder folder;
  Scene scene = spatialScene(
      "varying flat int n; void vertex() { n = int(VERTEX.z); POSITION = vec4(VERTEX.xy, 0.5, 1.0); }\n"
      "void fragment() { ALBEDO = vec3(float(n)); }");
  setMesh(scene, 0, folder.write("a.obj", "v -1 -1 5\nv 3 -1 6\nv -1 3 7\nf 1 2 3\n"));
  scene.code.options.output = "ALBEDO";
  CHECK(playedColour(scene) == Colour{5, 5, 5, 1});
}

TEST_CASE("what Godot 4 refuses is refused by name, at its place", "[godot]") {
  const std::vector<std::pair<Scene, std::string>> cases{
      {smallScene("shader_type sky;\nvoid sky() { COLOR = EYEDIR; }", "a.gdshader"),
       "1:13: error: Godot's 'sky' shaders are not"},
      {smallScene("shader_type particles;", "a.gdshader"), "'particles' shaders are not supported"},
      {smallScene("shader_type fog;", "a.gdshader"), "'fog' shaders are not supported"},
      {smallScene("shader_type spacial;", "a.gdshader"), "did you mean 'spatial'?"},
      {smallScene("void fragment() {}", "a.gdshader"), "must begin with 'shader_type"},
      {canvasScene("uniform vec4 c : hint_color;"), "2:18: error: 'hint_color' is Godot 3's"},
      {canvasScene("void fragment() { COLOR = texture(SCREEN_TEXTURE, UV); }"), "hint_screen_texture"},
      {spatialScene("void vertex() { VERTEX += WORLD_MATRIX[3].xyz; }"), "write 'MODEL_MATRIX'"},
      {spatialScene("render_mode depth_test_disable;"), "is Godot 3's"},
      {canvasScene("render_mode cull_back;"), "unknown render mode 'cull_back'"},
      {canvasScene("uniform vec2 v : hint_range(0, 1);"), "'hint_range' is for a 'float' or an 'int'"},
      {canvasScene("uniform float v : hint_range(0);"), "takes the least value"},
      {canvasScene("const float v : hint_range(0, 1) = 1.0;"), "only a uniform can have hints"},
      {canvasScene("float f() { return UV.x; }"), "'UV' exists only in vertex(), fragment() and light()"},
      {spatialScene("void vertex() { ALBEDO = vec3(1.0); }"), "'ALBEDO' exists only in fragment() and light()"},
      {spatialScene("void light() { ALBEDO = vec3(1.0); }"), "read-only in this function"},
      {canvasScene("void fragment() { UV = vec2(0.0); }"), "cannot assign to 'UV'"},
      {canvasScene("void fragment() { COLOR = gl_FragCoord; }"), "use 'FRAGCOORD'"},
      {canvasScene("void fragment() { int i = 1; COLOR.r = i; }"), "convert it with 'float(...)'"},
      {canvasScene("vec4 fragment() { return vec4(1.0); }"), "must be 'void fragment()'"},
      {canvasScene("varying int n; void vertex() { n = 1; }"), "must be 'flat'"},
      {canvasScene("varying float v; void set() { v = 1.0; } void vertex() { set(); }"),
       "only vertex() and fragment()"},
      {canvasScene("varying float v; void vertex() { v = 1.0; } void fragment() { v = 2.0; }"), "that vertex() sets"},
      {canvasScene("void fragment() { switch (1) { case 0: int n; case 1: n = 1; } }"), "unknown name 'n'"},
      {canvasScene("void f() {} void fragment() { float a[1]; a = {f()}; }"), "braces cannot hold 'void'"},
      {smallScene("[gd_resource type=\"Shader\" format=3]\n", "a.tres"), "save its shader as a .gdshader"},
  };
  for (const auto& [scene, message] : cases) {
    CHECK_FALSE(compileScene(scene)->ok());
    CHECK_THAT(compileMessages(scene), ContainsSubstring(message));
  }
}

}  // namespace fragstep
