#include <string>
#include <utility>

#include "interpreter/scene/compile/vertex_beside.h"
#include "interpreter/scene/draw_settings.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"

namespace fragstep {
namespace {

// The matrices of `quad` are the identity, and pixel 0,0 of the 4x2 picture has uv (0.125, 0.25).
Scene onQuad(Scene scene, std::string vertexText = "", const std::string& vertexName = "a.vert") {
  setMesh(scene, 0, "quad");
  if (!vertexText.empty())
    scene.code.passes[0].vertex->source = SceneSource{.name = vertexName, .text = std::move(vertexText)};
  return scene;
}

std::string vulkanVertexModule(const std::string& text) {
  return runSpirvTool({"glslangValidator", "-V", "-g", "-S", "vert"}, "#version 450\n" + text);
}

}  // namespace

TEST_CASE("the made vertex shader supplies varyings by their usual names", "[vertex stage]") {
  const auto [declaration, value, expected] = GENERATE(table<std::string, std::string, Colour>({
      {"in vec2 TexCoords;", "TexCoords, 0, 0", {0.125f, 0.25f, 0, 0}},
      {"in vec3 normal; in vec4 vColor;", "normal, vColor.a", {0, 0, 1, 1}},
      {"in VS_OUT { vec3 FragPos; flat int instance; } fs_in;", "fs_in.FragPos, fs_in.instance", {-0.75f, -0.5f, 0, 0}},
      {"in mat3 TBN;", "TBN * vec3(1, 2, 3), 0", {1, 2, 3, 0}},
      {"struct S { vec2 uv; }; in S s[2];", "s[1].uv, 0, 0", {0.125f, 0.25f, 0, 0}},
      {"layout(location = 3, component = 2) in vec2 aTexCoord;", "aTexCoord, 0, 0", {0.125f, 0.25f, 0, 0}},
      {"in vec3 placeInWorld;", "placeInWorld, 0", {-0.75f, -0.5f, 0, 0}},
      {"", "gl_TexCoord[0].st, gl_Color.ba", {0.125f, 0.25f, 1, 1}},
  }));
  CHECK(playedColour(onQuad(smallScene("#version 450\n" + declaration + " out vec4 c; void main() { c = vec4(" + value +
                                       "); }"))) == expected);
}

TEST_CASE("the old colours are clamped as they leave a vertex", "[vertex stage]") {
  CHECK(playedColour(onQuad(smallScene("void main() { gl_FragColor = gl_Color; }"),
                            "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(2, -1, "
                            "gl_LightSource[0].diffuse.r, 0.5); }")) == Colour{1, 0, 1, 0.5f});
}

TEST_CASE("the other stage's file is found beside a shader", "[vertex stage]") {
  const auto [fragment, vertex] = GENERATE(table<std::string, std::string>({
      {"a.frag", "a.vert"},
      {"1.2.lit.fs", "1.2.lit.vs"},
      {"fragment.glsl", "vertex.glsl"},
      {"sky_PS.hlsl", "sky_VS.hlsl"},
      {"waterFrag.glsl", "waterVert.glsl"},
      {"a.frag.spv", "a.vert.spv"},
      {"fragment.frag", "vertex.vert"},
      {"a.glsl", "a.vert"},
  }));
  const ScratchFolder folder;
  folder.write("other.vert", "");
  CHECK_FALSE(vertexShaderBeside(folder.write(fragment, "")));
  folder.write(vertex, "");
  CHECK(vertexShaderBeside(folder.path(fragment)) == folder.path(vertex));
  if (fragment != "a.glsl") CHECK(fragmentShaderBeside(folder.path(vertex)) == folder.path(fragment));
}

TEST_CASE("a vertex shader opens by itself", "[vertex stage]") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.vert", "attribute vec4 position; void main() { gl_Position = position; }");
  CHECK(playedColour(onQuad(loadScene(path)))[3] == 1);
  folder.write("a.frag", "void main() { gl_FragColor = vec4(3); }");
  CHECK(playedColour(onQuad(loadScene(path))) == Colour{3, 3, 3, 3});
}

TEST_CASE("a ShaderMaterial's chunks come from the nearest three.js", "[vertex stage]") {
  const ScratchFolder folder;
  Scene scene =
      loadScene(folder.write("src/a.frag", "varying vec2 at; void main() { gl_FragColor = vec4(at, 0., 1.); }"));
  scene.inputs.size = {4, 2};
  setMesh(scene, 0, "quad");
  setVertexShader(scene, 0,
                  folder.write("src/a.vert",
                               "varying vec2 at; vec2 twice(vec2 uv) { return 2. * uv; }\n"
                               "void main() { at = twice(uv);\n#include <place_vertex>\n}"));
  CHECK_THAT(compileMessages(scene), ContainsSubstring("'npm install three'"));
  const std::string chunk = "node_modules/three/src/renderers/shaders/ShaderChunk/place_vertex.glsl.js";
  folder.write(
      chunk,
      "export default /* glsl */`\ngl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);\n`;\n");
  CHECK(playedColour(scene) == Colour{0.25f, 0.5f, 0, 1});
  folder.write(chunk, "// A `comment`.\nexport default `mistake;`;\n");
  CHECK_THAT(compileMessages(scene), ContainsSubstring("place_vertex.glsl.js:2:17: error: unknown name 'mistake'"));
}

TEST_CASE("a SPIR-V vertex shader has Vulkan's clip space, and links by location", "[vertex stage][compilers]") {
  const std::string fragment = vulkanModule(
      "layout(location = 2) in vec2 at; layout(location = 0) flat in int id;"
      "void main() { color = vec4(at, gl_FragCoord.z, id); }");
  const Scene scene = onQuad(moduleScene(fragment), vulkanVertexModule(R"(
    layout(location = 0) in vec3 position;
    layout(location = 2) out vec3 place;
    layout(location = 0) out Ids { flat int instance; } ids;
    void main() { place = position; ids.instance = 7 + gl_InstanceIndex; gl_Position = vec4(position.xy, 0.25, 1); })"),
                             "v.spv");
  // Row 0 is the top one, where Vulkan has y = -1.
  CHECK(playedColour(scene) == Colour{-0.75f, -0.5f, 0.25f, 7});
}

TEST_CASE("HLSL's stages link by semantic, with y up", "[vertex stage][compilers]") {
  const std::string text = R"(
    struct Corner { float4 at : SV_Position; float2 first : TEXCOORD0; float2 second : TEXCOORD1; };
    float4 shade(float4 at : SV_Position, float2 wanted : TEXCOORD1) : SV_Target { return float4(wanted, at.z, 1); }
    Corner place(float3 p : POSITION) { Corner c; c.at = float4(p.xy, 0.25, 1); c.first = 9; c.second = p.xy; return c; })";
  const Scene scene = onQuad(smallScene(text, "a.hlsl"), text, "a.hlsl");
  CHECK(playedColour(scene) == Colour{-0.75f, 0.5f, 0.25f, 1});
  CHECK(playedColour(throughGlslang(scene)) == Colour{-0.75f, 0.5f, 0.25f, 1});
}

}  // namespace fragstep
