#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "interpreter/scene/calendar_time.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/offered_uniforms.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

std::string toldHostOf(const Scene& scene) { return std::string(compileScene(scene)->passes.back().host->name); }
std::string toldHostOf(const std::string& text) { return toldHostOf(smallScene(text)); }

Colour colourInFrame(Scene scene, int frame, Pixel pixel = {}) {
  scene.view.frame = frame;
  return playedColour(scene, pixel);
}

void checkColourWithin(const Colour& colour, const Colour& expected, float margin) {
  CAPTURE(colour, expected);
  for (std::size_t channel = 0; channel < 4; ++channel) CHECK(std::abs(colour[channel] - expected[channel]) <= margin);
}

std::string terminalFilter(const std::string& body) {
  return "void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, p); " + body + " }";
}

TEST_CASE("a transition takes its defaults from comments", "[scene][hosts]") {
  const Scene scene = smallScene(R"(
      uniform float time; // = 0.25; // remark
      uniform vec2 a /*= vec2(1., 2.)*/, b /* = vec2(3) */;
      uniform ivec2 c, d; // = ivec2(4, 5)
      // uniform float time; // = 9
      uniform bool on; //=true
      vec4 transition(vec2 uv) { return vec4(time + progress, a.y + b.y, float(c.x + d.y), on ? ratio : 0.0); })");
  CHECK(toldHostOf(scene) == "transition");
  CHECK(playedColour(scene) == Colour{0.75F, 5, 9, 2});
  const std::vector<UniformInfo> uniforms = playerFor(scene).uniforms({});
  const auto progress = std::ranges::find(uniforms, "progress", &UniformInfo::name);
  REQUIRE(progress != uniforms.end());
  REQUIRE(progress->parameter);
  CHECK(progress->parameter->greatest == std::vector<double>{1});
}

TEST_CASE("a transition's pictures are clamped, have y up, and have stand-ins", "[scene][hosts]") {
  const ScratchFolder folder;
  Scene scene =
      smallScene("vec4 transition(vec2 uv) { return vec4(getFromColor(uv).r, getFromColor(uv + 1.0).r, uv); }");
  CHECK_THAT(playerNotes(scene), ContainsSubstring("'from' shows a stand-in"));
  scene.textures["from"] = {.paths = {writeCountingPicture(folder, "from.exr", {4, 2})}};
  CHECK(playedColour(scene) == Colour{5, 4, 0.125F, 0.25F});
  CHECK(toldHostOf("vec4 transition(vec2 uv) { return vec4(0); } void main() {}") == "plain");
  CHECK(toldHostOf("void mainImage() {} vec4 transition(vec2 uv) { return getToColor(uv); }") == "transition");
}

TEST_CASE("twigl is told in each of its modes", "[scene][hosts]") {
  for (const std::string output : {"gl_FragColor", "o", "o0"}) {
    const std::string body = output + "=vec4(r,gl_FragCoord.x,t);";
    const std::string declared = output == "gl_FragColor" ? "" : "out vec4 " + output + ";";
    for (const std::string& text :
         {body, body + " // no line end", "void main(){" + body + "}",
          fmt::format("uniform vec2 m,r;uniform float t;{}void main(){{{}}}", declared, body)}) {
      CAPTURE(text);
      Scene scene = smallScene(text);
      scene.inputs.time = 3;
      CHECK(toldHostOf(scene) == "twigl");
      CHECK(playedColour(scene) == Colour{4, 2, 0.5F, 3});
    }
  }
  CHECK(toldHostOf("uniform vec2 resolution; uniform float time; void main() {}") == "sandbox");
  CHECK(toldHostOf("void main() { gl_FragColor = vec4(r); }") == "plain");
  CHECK(toldHostOf("uniform vec2 r; uniform float u_time; void main() { gl_FragColor = gl_FragCoord; }") ==
        "glslviewer");
}

TEST_CASE("twigl's bare statements may reuse the host's letters, and keep their places", "[scene][hosts]") {
  CHECK(playedColour(smallScene("float s=r.x,i;o.x+=s+i+f;vec2 r=FC.xy;o.y=r.x;")) == Colour{5, 0.5F, 0, 0});
  CHECK_THAT(compileMessages(smallScene("o=FC+1;\no=FC*wrong;")), ContainsSubstring("a.frag:2:6: error"));
}

TEST_CASE("an output that the host declares is shown, unless it is fragstep's own", "[scene][hosts]") {
  const auto shownOutputsOf = [](const std::string& text) {
    const Player player = playerFor(smallScene(text));
    std::vector<std::string> names;
    for (const ir::Variable& variable : player.pass(0).module->variables) {
      if (variable.storage == ir::Storage::Output && !variable.hidden && !variable.builtIn)
        names.push_back(variable.name);
    }
    return names;
  };
  CHECK(shownOutputsOf("o=FC;") == std::vector<std::string>{"o"});
  CHECK(shownOutputsOf("vec4 transition(vec2 uv) { return vec4(progress); }").empty());
}

TEST_CASE("twigl's helpers turn anticlockwise and make hues", "[scene][hosts]") {
  const auto valueOf = [](const std::string& value) { return playedColour(smallScene("FC;o=" + value + ";")); };
  checkColourWithin(valueOf("vec4(hsv(1./3.,.5,2.),PI2/PI)"), {1, 2, 1, 2}, 1e-5F);
  checkColourWithin(valueOf("vec4(rotate2D(PI/2.)*vec2(1,2),0,0)"), {-2, 1, 0, 0}, 1e-5F);
  checkColourWithin(valueOf("vec4(rotate3D(PI2/3.,vec3(2))*vec3(1,2,3),0)"), {3, 1, 2, 0}, 1e-5F);
  // Gradient noise is zero at a node of its lattice, and has no jumps.
  checkColourWithin(valueOf("vec4(snoise2D(vec2(0)))"), {}, 1e-6F);
  checkColourWithin(valueOf("vec4(snoise3D(vec3(.3,.3001,.1))-snoise3D(vec3(.3001,.3,.1)),"
                            "snoise4D(vec4(.3,.3001,.1,.2))-snoise4D(vec4(.3001,.3,.1,.2)),0,0)"),
                    {}, 0.01F);
}

TEST_CASE("twigl feeds each output back as floats", "[scene][hosts]") {
  CHECK(colourInFrame(smallScene("o=texture(b,FC.xy/r)+2.;"), 2)[0] == 6);
  CHECK(colourInFrame(smallScene("o0=texture(b1,FC.xy/r);o1=o0+3.;"), 2)[0] == 6);
}

TEST_CASE("LÖVE's pixel code runs with y down", "[scene][hosts]") {
  const ScratchFolder folder;
  Scene scene = smallScene(R"(extern number gain = 2;
      vec4 effect(vec4 colour, Image texture, vec2 uv, vec2 pixel) {
        return vec4(Texel(texture, uv).r * gain, pixel.y, love_ScreenSize.x, colour.a);
      })");
  scene.textures["MainTex"] = {.paths = {writeCountingPicture(folder, "main.exr", {4, 2})}};
  CHECK(toldHostOf(scene) == "love");
  CHECK(playedColour(scene, {1, 1}) == Colour{12, 1.5F, 4, 1});
  CHECK(playedColour(smallScene("#ifdef PIXEL\nvoid effect() { love_PixelColor = VaryingTexCoord; }\n#endif")) ==
        Colour{0.125F, 0.25F, 0, 1});
}

TEST_CASE("LÖVE's vertex code gets corners in pixels", "[scene][hosts]") {
  const std::string vertex = R"(varying vec2 place;
      #ifdef VERTEX
      vec4 position(mat4 clipFromLocal, vec4 corner) { place = corner.xy; return clipFromLocal * (corner + vec4(2, 0, 0, 0)); }
      #endif
      )";
  const std::string both = vertex + R"(#ifdef PIXEL
      vec4 effect(vec4 colour, Image picture, vec2 uv, vec2 pixel) { return vec4(place / 2.0, uv.y, 1.0); }
      #endif)";
  for (const Scene& scene : {smallScene(both), smallScene("code = [[\n" + both + "\n]]", "a.lua")}) {
    checkColourWithin(playedColour(scene, {3, 0}), {0.75F, 0.25F, 0.25F, 1}, 0.003F);
    CHECK(playedColour(scene, {1, 0})[0] == 0);
  }
  const Scene alone =
      smallScene("vec4 position(mat4 m, vec4 corner) { return m * (VertexPosition + vec4(2, 0, 0, 0)); }");
  CHECK(playedColour(alone, {3, 0})[3] == 1);
  CHECK(playedColour(alone, {1, 0})[3] == 0);
}

TEST_CASE("Ghostty is told from Shadertoy", "[scene][hosts]") {
  CHECK(toldHostOf(terminalFilter("")) == "shadertoy");
  CHECK(toldHostOf(terminalFilter("c += iCurrentCursor;")) == "ghostty");
  CHECK(toldHostOf(terminalFilter("// The terminal\n")) == "ghostty");
  CHECK(toldHostOf(terminalFilter("c += texture(iChannel1, p); // The terminal\n")) == "shadertoy");
  const Scene converts = smallScene(terminalFilter("c.x = 1 - c.x;"));
  CHECK(toldHostOf(converts) == "ghostty");
  CHECK_THAT(compileMessages(converts),
             ContainsSubstring("a.frag:1:") && ContainsSubstring("for Shadertoy it is an error"));
  CHECK(toldHostOf(terminalFilter("c.x = wrong;")) == "shadertoy");
  const ScratchFolder folder;
  CHECK(toldHostOf(loadScene(folder.write("ghostty/shaders/a.glsl", terminalFilter("")))) == "ghostty");
}

TEST_CASE("Ghostty's stand-in cursor jumps once a second", "[scene][hosts]") {
  const auto valueAt = [](double time, const std::string& value) {
    Scene scene = smallScene(terminalFilter("c = " + value + ";"));
    scene.inputs.size = {40, 40};
    scene.inputs.time = time;
    return playedColour(scene);
  };
  CHECK(valueAt(1.5, "iPreviousCursor") == valueAt(0.5, "iCurrentCursor"));
  CHECK(valueAt(1.5, "iPreviousCursor") != valueAt(1.5, "iCurrentCursor"));
  checkColourWithin(valueAt(2, "vec4(iPalette[196], iTime - iTimeCursorChange)"), {1, 0, 0, 0.05F}, 1e-5F);
}

TEST_CASE("the date runs on with the time, and is saved", "[scene][hosts]") {
  Scene scene = smallScene("void mainImage(out vec4 c, vec2 p) { c = iDate; }");
  scene.inputs.time = 40;
  CHECK(playedColour(scene) == Colour{});
  scene.inputs.date = parseCalendarTime("2024-02-29T23:59:30.5");
  CHECK(playedColour(scene) == Colour{2024, 2, 1, 10.5F});  // Shadertoy counts months from 0.
  CHECK(sceneFromText(writeSceneJson(scene, ""), "saved.json").inputs.date == scene.inputs.date);
  CHECK(parseCalendarTime(" 2008-08-09 08:00 ") == CalendarTime{2008, 8, 9, 8 * 3600});
  for (const char* wrong : {"", "2023-02-29", "2024-13-01", "2024-01", "2024-01-01T24:00", "2024-01-01T1", "1/2/2024"})
    CHECK_THROWS_WITH(parseCalendarTime(wrong), ContainsSubstring("a date such as"));
}

TEST_CASE("glslViewer draws its buffers, then its double buffers, then the picture", "[scene][hosts]") {
  const Scene scene = smallScene(R"(uniform vec2 u_resolution;
      uniform sampler2D u_buffer0; // 0.5
      uniform sampler2D u_doubleBuffer0; // 3x5
      void main() {
        vec4 plain = texture2D(u_buffer0, vec2(0.5)), kept = texture2D(u_doubleBuffer0, vec2(0.5));
      #if defined( DOUBLE_BUFFER_0 )
        gl_FragColor = vec4(kept.x + plain.x, u_resolution, 1.0);
      #elif defined(BUFFER_0)
        gl_FragColor = vec4(u_resolution, 0.0, 1.0);
      #else
        gl_FragColor = vec4(kept.xyz, plain.y);
      #endif
      })");
  CHECK(colourInFrame(scene, 2) == Colour{6, 3, 5, 1});
  CHECK(smallScene("uniform sampler2D u_buffer0; void main() {}").code.passes.size() == 1);
  const Scene tooMany = smallScene("uniform sampler2D u_buffer0;\n#ifdef BUFFER_64\n#endif");
  CHECK_THAT(tooMany.system.value().failure.value().message, ContainsSubstring("limit of 64"));
}

TEST_CASE("the uniforms of every buffer are offered with the picture's, once each", "[scene][hosts]") {
  const Player player = playerFor(smallScene(R"(uniform sampler2D u_buffer0; uniform float u_time, fade, gain, idle;
      #ifdef BUFFER_0
      void main() { gl_FragColor = vec4(fade, gain, 0, 0); }
      #else
      void main() { gl_FragColor = gain * texture2D(u_buffer0, vec2(u_time)); }
      #endif)"));
  std::vector<std::string> names;
  for (const UniformInfo& uniform : offeredUniforms(player, player.chosen())) names.push_back(uniform.name);
  CHECK(names == std::vector<std::string>{"gain", "fade", "u_time"});
}

}  // namespace
}  // namespace fragstep
