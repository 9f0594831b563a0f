#include <string>

#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/ui/gl/driver_scene.h"

namespace fragstep {
namespace {

Scene drawOf(const std::string& vertex, const std::string& fragment, const std::string& mesh = "quad") {
  Scene scene = sceneFromText(fragment, "test.frag");
  scene.code.passes[0].vertex = VertexCode{SceneSource{.name = "test.vert", .text = vertex}};
  scene.inputs.size = {8, 4};
  editDrawInputs(scene, 0).mesh = mesh;
  return scene;
}

constexpr const char* kPlainVertex = R"(#version 330 core
in vec3 position;
void main() { gl_Position = vec4(position, 1.0); })";

}  // namespace

TEST_CASE("varyings of every shape reach the driver's fragments", "[gl][draws]") {
  const Scene scene = drawOf(R"(#version 330 core
in vec3 position;
out Parts { mat2 turn; float weights[2]; flat int count; } parts;
flat out float half_;
void main() {
  gl_Position = vec4(position, 1.0);
  parts.turn = mat2(1.0, 2.0, 3.0, 4.0);
  parts.weights = float[](5.0, position.x);
  parts.count = -7;
  half_ = 0.5;
})",
                             R"(#version 330 core
in Parts { mat2 turn; float weights[2]; flat int count; } given;
flat in float half_;
out vec4 colour;
void main() { colour = vec4(given.turn[1][0], given.weights[1], given.count, half_); })");
  // The centre of the second of eight pixels lies at 1.5 / 8 * 2 - 1.
  CHECK(driverColour(scene, {1, 0}) == Colour{3, -0.625F, -7, 0.5F});
}

TEST_CASE("the driver draws a shader of the compatibility profile", "[gl][draws]") {
  const Scene scene = drawOf("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(2.0, 0.5, -1.0, 1.0); }",
                             "void main() { gl_FragColor = gl_Color; }");
  CHECK(driverColour(scene) == Colour{1, 0.5F, 0, 1});
}

TEST_CASE("the driver blends instances in order onto a target of bytes", "[gl][draws]") {
  Scene scene = drawOf(R"(#version 330 core
in vec3 position;
flat out int instance;
void main() { gl_Position = vec4(position, 1.0); instance = gl_InstanceID; })",
                       R"(#version 330 core
flat in int instance;
out vec4 colour;
void main() { colour = vec4(instance, 20.0, 200.0, 0.0) / 255.0; })");
  scene.inputs.targets[std::string(kScreenTarget)].colour = {Encoding::Unorm8};
  DrawInputs& draw = editDrawInputs(scene, 0);
  draw.instances = 4;
  draw.state = {.blend = {true, {.target = BlendFactor::One}}};
  const Colour colour = driverColour(scene);
  CHECK(colour[0] == Approx((0 + 1 + 2 + 3) / 255.0));
  CHECK(colour[1] == Approx(80 / 255.0));
  CHECK(colour[2] == 1);
}

TEST_CASE("an earlier draw's picture is shown again after a later draw has covered it", "[gl][draws]") {
  Scene scene =
      drawOf(kPlainVertex, "#version 330 core\nuniform float red; out vec4 c; void main() { c = vec4(red); }");
  scene.code.passes.push_back(scene.code.passes[0]);
  scene.code.passes[0].name = "First";
  scene.inputs.draws.clear();
  for (const std::size_t pass : {0, 1}) {
    editDrawInputs(scene, pass) = {.mesh = "quad", .state = {}, .uniforms = {{"red", {pass + 1.0}}}};
  }
  GlRunner runner;
  runner.load(playerOf(scene));
  CHECK(runner.render({.pass = 1}).at({0, 0})[0] == 2);
  CHECK(runner.render({.pass = 0}).at({0, 0})[0] == 1);
  CHECK(runner.render({.pass = 1}).at({0, 0})[0] == 2);
}

TEST_CASE("a vertex shader that the driver refuses is named", "[gl][draws]") {
  const Scene scene = drawOf(R"(#version 450
layout(binding = 0) uniform texture2D heights;
layout(binding = 1) uniform sampler smoothly;
void main() { gl_Position = textureLod(sampler2D(heights, smoothly), vec2(0.0), 0.0); })",
                             "#version 450\nlayout(location = 0) out vec4 c; void main() { c = vec4(1.0); }");
  CHECK_THROWS_WITH(driverColour(scene), ContainsSubstring("test.vert:2"));
}

}  // namespace fragstep
