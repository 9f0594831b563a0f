#include <map>
#include <string>

#include "core/system/read_file.h"
#include "interpreter/scene/capture/capture_file.h"
#include "tests/fuzz/targets/mutate.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/interpreter/scene/capture/made_trace.h"
#include "tests/interpreter/scene/meshes/made_gltf.h"
#include "tests/interpreter/scene/pictures/made_files.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"
#include "tests/support/catch.h"

// A short, seeded run of each fuzz target.
namespace fragstep::fuzz {
namespace {

std::string projectFile(const std::string& path) {
  return readFile(FRAGSTEP_SOURCE_DIR "/" + path, limits::kSourceBytes, "a sample");
}

void checkMutantsOf(const std::string& original, decltype(shader) target, decltype(mutateText) mutate) {
  REQUIRE(target(original) == Reach::Ran);
  std::map<Reach, int> reached;
  for (unsigned seed = 1; seed <= 40; ++seed) {
    std::minstd_rand random(seed * 7919);
    const std::string mutant = mutate(original, random);
    CAPTURE(seed, mutant);
    CHECK_NOTHROW(++reached[target(mutant)]);
  }
  CHECK(reached[Reach::Ran] > 0);
  CHECK(reached[Reach::Refused] + reached[Reach::Read] > 0);
}

}  // namespace

TEST_CASE("A damaged shader is refused, or runs as its trace does", "[fuzz]") {
  checkMutantsOf(projectFile("samples/rainbow.frag"), shader, mutateText);
  checkMutantsOf(projectFile("samples/glass.sksl"), shader, mutateText);
}

TEST_CASE("A damaged shader that describes its own passes is refused, or runs", "[fuzz]") {
  checkMutantsOf(R"(/*{"INPUTS": [{"NAME": "n", "TYPE": "long", "VALUES": [1, 2], "DEFAULT": 2}],
      "PASSES": [{"TARGET": "a", "PERSISTENT": true, "WIDTH": "$WIDTH / $n"}, {}]}*/
      void main() { gl_FragColor = IMG_THIS_PIXEL(a) + float(PASSINDEX); })",
                 shader, mutateText);
  checkMutantsOf(R"(uniform sampler2D u_buffer0; // 2x2
      void main() {
      #ifdef BUFFER_0
        if (gl_FragCoord.x > 1.0) discard;
      #endif
        gl_FragColor = texture2D(u_buffer0, vec2(0.5)) + 1.0;
      })",
                 shader, mutateText);
}

TEST_CASE("Damaged HLSL or WGSL is refused, or runs as its trace does", "[fuzz]") {
  checkMutantsOf(projectFile("samples/ripples.hlsl"), hlsl, mutateText);
  checkMutantsOf(projectFile("samples/cells.wgsl"), wgsl, mutateText);
}

TEST_CASE("A damaged Godot shader is refused, or runs as its trace does", "[fuzz][godot]") {
  checkMutantsOf(R"(shader_type canvas_item;
    render_mode blend_add;
    group_uniforms Look;
    uniform float width : hint_range(0, 2, 0.5) = 1;
    instance uniform int kind : hint_enum("A", "B:3");
    uniform sampler2D mask : source_color, filter_nearest;
    varying flat float local;
    float sum(float a[2],) { return a[0] + a[1]; }
    void vertex() { local = sum({VERTEX.x, width}); }
    void fragment() { COLOR = texture(mask, UV) * local; }
    void light() { LIGHT.r = float(kind); })",
                 gdshader, mutateText);
}

TEST_CASE("A damaged SPIR-V module is refused, or runs as its trace does", "[fuzz][spirv]") {
  checkMutantsOf(vulkanModule(R"(
    float twice(float x) { return 2.0 * x; }
    void main() { for (int i = 0; i < 3; ++i) if (gl_FragCoord.x > i) color[i] = twice(gl_FragCoord.y); })"),
                 spirv, mutateModule);
}

TEST_CASE("A damaged scene is refused, or can be saved again", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/scene-1.json"), scene, mutateText);
  checkMutantsOf(projectFile("tests/formats/scene-2.json"), scene, mutateText);
}

TEST_CASE("A damaged preset or mpv shader is refused, or can be played and saved", "[fuzz]") {
  checkMutantsOf(
      "shaders = 2\nshader0 = a.slang\nalias0 = First\nscale_type0 = source\nscale0 = 2\nshader1 = a.slang\n"
      "scale_type_x1 = absolute\nscale_x1 = 5\nframe_count_mod1 = 2\ntextures = Mask\nMask = m.png\nDARKNESS = 1\n",
      preset, mutateText);
  checkMutantsOf(R"(//!PARAM gain
2
//!TEXTURE RAMP
//!SIZE 2 1
//!FORMAT r8
00ff
//!HOOK MAIN
//!BIND HOOKED
//!BIND RAMP
//!WIDTH HOOKED.w gain *
//!WHEN OUTPUT.w 1 >
//!OFFSET 0.5 0
vec4 hook() { return HOOKED_texOff(1) * texture(RAMP, HOOKED_pos) * gain; }
)",
                 hooks, mutateText);
}

TEST_CASE("A damaged trace is refused, or can be stepped and saved again", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/trace-v1.json"), trace, mutateText);
  checkMutantsOf(projectFile("tests/formats/trace-v1-vertex.json"), trace, mutateText);
  checkMutantsOf(projectFile("tests/formats/trace-skia-20220209.json"), trace, mutateText);
}

TEST_CASE("A damaged picture is refused, or has the size that its header declares", "[fuzz]") {
  for (const std::string name : {"rgb.png", "rgb.jpg", "rle.bmp", "rle-palette.tga", "animated.gif", "turned.webp",
                                 "palette.tif", "dwaa.exr", "rgb.dds"}) {
    checkMutantsOf(projectFile("tests/interpreter/scene/pictures/cells/" + name), picture, mutateByte);
  }
  checkMutantsOf(made::Ktx{.width = 4, .height = 4}.version2(145, {"0123456789abcdef"}), picture, mutateByte);
}

TEST_CASE("A damaged mesh is refused, or names only vertices that it has", "[fuzz]") {
  checkMutantsOf("v 0 0 0\nv 2 0 0 1 0 0\nv 1 1 0\nv 1 3 0\nvt 0 1\nvn 0 0 1\nf 1/1 2/1/1 -2 4//1\n", mesh, mutateByte);
  checkMutantsOf(made::squareGlb(made::kSquareMesh), mesh, mutateByte);
}

TEST_CASE("A damaged capture is refused, or can be replayed", "[fuzz]") {
  const CaptureContents sample = unpackCapture(projectFile("tests/formats/capture-v1.capture"), "sample");
  checkMutantsOf(prettyJson(sample.index.value()), capture, mutateText);
}

TEST_CASE("A damaged program has no shader, or has each inside its text", "[fuzz]") {
  checkMutantsOf(R"(const n = 2; t['a'] = 'float a;'; f = (k) => `${k > 1 ? k : given} * ${n / 2}`;
    s = ['#include <a>', 'void main() {', `gl_FragColor = vec4(${f(n)}, $given);`, '}'].join('\n');)",
                 program, mutateText);
}

TEST_CASE("A damaged trace of OpenGL calls is refused, or can be replayed", "[fuzz]") {
  made::ApiTrace calls;
  calls.call("glViewport", {0, 0, 4, 4});
  calls.call("glTexImage2D", {0x0DE1, 0, 0x1908, 1, 1, 0, 0x1908, 0x1401, made::ApiTrace::blob<int>({-1})});
  calls.call("glGenerateMipmap", {0x0DE1});
  calls.program(1, "uniform sampler2D map; void main() { colour = texture(map, vec2(0)); }");
  calls.call("glClear", {0x4500});
  calls.cover();
  checkMutantsOf(calls.events(), apitrace, mutateByte);
}

#ifdef FRAGSTEP_FUZZ_DOCUMENTS
TEST_CASE("A damaged session or recovery file is refused, or its inputs can be restored", "[fuzz]") {
  checkMutantsOf(projectFile("tests/formats/session-v1.json"), session, mutateText);
  checkMutantsOf(projectFile("tests/formats/recovery-v2.json"), recovery, mutateText);
}

TEST_CASE("A damaged link is refused, or keeps its files inside its folder", "[fuzz]") {
  checkMutantsOf(R"({"scene":"a.json","files":{"a.json":2,"lib/b.glsl":3},"step":4,)"
                 R"("invocation":{"draw":0,"instance":0,"x":1,"y":2,"primitive":0}})"
                 "\n{}abc",
                 link, mutateText);
}
#endif

}  // namespace fragstep::fuzz
