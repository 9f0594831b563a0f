#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "tests/support/analysed_shader.h"

// Scenes whose triangles are listed in the vertex shader, so that every value can be worked out by hand.
namespace fragstep::testing {

// Triangle N covers an 8x8 picture, at the depths 0.75, 0.25 and 0.5. Its corners lie at the pixel coordinates (0, 0),
// (16, 0) and (0, 16), so pixel 3,1 has the weights 0.6875, 0.21875 and 0.09375. `more` stands on line 10.
inline std::string layersVertexShader(const std::string& more = "") {
  return R"(#version 330
const vec2 corners[3] = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
const float layers[3] = float[](0.5, -0.5, 0.0);
out float lifted; flat out int id;
float twice(float x) { return 2.0 * x; }
void main() {
  vec2 place = corners[gl_VertexID % 3];
  lifted = twice(place.x);
  id = gl_VertexID; gl_Position = vec4(place, layers[gl_VertexID / 3], 1);
  )" + more +
         "\n}\n";
}

// At pixel 3,1 `lifted` is -0.25. `more` stands on line 6.
inline std::string layersFragmentShader(const std::string& more = "") {
  return R"(#version 330
in float lifted; flat in int id; out vec4 colour;
void main() {
  float shade = lifted + 1.0;
  colour = vec4(shade, float(id), 0, 0.5);
  )" + more +
         "\n}\n";
}

// Makes pass `index` a draw of `vertices` vertices, with the shader "NAME.vert".
inline DrawInputs& drawVertices(Scene& scene, std::size_t index, std::string text, std::uint32_t vertices,
                                const std::string& name = "a") {
  scene.code.passes[index].vertex = VertexCode{SceneSource{.name = name + ".vert", .text = std::move(text)}};
  DrawInputs& draw = editDrawInputs(scene, index);
  draw.vertices = vertices;
  return draw;
}

inline Scene layersScene(const std::string& moreInVertex = "", const std::string& moreInFragment = "") {
  Scene scene = analysedScene(layersFragmentShader(moreInFragment), {8, 8});
  drawVertices(scene, 0, layersVertexShader(moreInVertex), 9);
  return scene;
}

// The layers are drawn into the targets "paint" and "shadow". A full-screen Image then shows `expression`, which may
// read the samplers of those names at the ivec2 `at`.
inline Scene layersThenImage(const std::string& expression, const std::string& moreInVertex = "") {
  Scene scene = layersScene(moreInVertex);
  scene.code.passes[0].name = "Layers";
  scene.code.passes[0].kind = PassKind::Buffer;
  DrawInputs draw = scene.inputs.draws.begin()->second;
  draw.colourTargets = std::vector<std::string>{"paint"};
  draw.depthTarget = "shadow";
  scene.inputs.draws = {{"Layers", draw}};
  scene.inputs.targets["shadow"].depth = DepthFormat::Float32;
  scene.code.passes.push_back(
      {.source = {.name = "b.frag",
                  .text = "#version 330\nuniform sampler2D paint, shadow; out vec4 c;\nvoid main() {\n"
                          "  ivec2 at = ivec2(gl_FragCoord.xy);\n  c = " +
                          expression + ";\n}\n"},
       .textures = {{"paint", {.kind = TextureInput::Kind::Pass, .name = "paint"}},
                    {"shadow", {.kind = TextureInput::Kind::Pass, .name = "shadow"}}}});
  return scene;
}

}  // namespace fragstep::testing
