#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/scene/load.h"
#include "tests/generator/expressions.h"
#include "tests/support/catch.h"
#include "tests/support/seeds.h"
#include "ui/gl/gl_runner.h"

namespace fragstep::testing {
namespace {

constexpr std::uint32_t kRandomVertices = 18;
constexpr Size kTriangleCanvas{45, 37};  // Several tiles each way, and no whole number of them.

constexpr const char* kPlacingShader = R"(#version 330 core
uniform vec4 places[18];
uniform vec4 colours[18];
smooth out vec2 inPerspective;
noperspective out float onScreen;
flat out float ofLastCorner;
void main() {
  gl_Position = places[gl_VertexID];
  inPerspective = colours[gl_VertexID].xy;
  onScreen = colours[gl_VertexID].z;
  ofLastCorner = colours[gl_VertexID].w;
})";

constexpr const char* kShowingShader = R"(#version 330 core
uniform bool showsPlace;
uniform bool showsNoPerspective;
smooth in vec2 inPerspective;
noperspective in float onScreen;
flat in float ofLastCorner;
out vec4 colour;
void main() {
  colour = showsPlace ? vec4(gl_FragCoord.z, gl_FragCoord.w / (1.0 + gl_FragCoord.w), gl_FrontFacing, 1.0)
                      : vec4(inPerspective, showsNoPerspective ? onScreen : 0.5, ofLastCorner);
})";

double between(Dice& dice, double low, double high) {
  return low + (high - low) * static_cast<double>(dice.below(1 << 16)) / (1 << 16);
}

template <class Value>
Value upTo(Dice& dice, Value last) {
  return static_cast<Value>(dice.below(static_cast<std::size_t>(last) + 1));
}

class RandomTriangles {
 public:
  RandomTriangles() : scene_(sceneFromText(kShowingShader, "showing.frag")) {
    scene_.code.passes[0].vertex = VertexCode{SceneSource{.name = "placing.vert", .text = kPlacingShader}};
    scene_.inputs.size = kTriangleCanvas;
    compiled_ = compileScene(scene_);
    INFO(fmt::format("{}", fmt::join(compiled_->messages(), "")));
    REQUIRE(compiled_->ok());
  }

  // Vertices lie within `reach` times the picture. With `leastW` below zero, some lie behind the camera.
  DrawState& scatter(Dice& dice, double reach, double leastW, double mostW) {
    std::vector<double> places;
    std::vector<double> colours;
    for (std::uint32_t vertex = 0; vertex < kRandomVertices; ++vertex) {
      const double w = between(dice, leastW, mostW);
      for (int axis = 0; axis < 3; ++axis) places.push_back(between(dice, -reach, reach) * std::abs(w));
      places.push_back(w);
      for (int channel = 0; channel < 4; ++channel) colours.push_back(between(dice, 0, 1));
    }
    scene_.inputs.uniforms = {{"places", places}, {"colours", colours}, {"showsPlace", {dice.oneIn(3) ? 1. : 0.}}};
    // Mesa 22 clips `noperspective` varyings wrongly, often to NaN.
    scene_.inputs.uniforms["showsNoPerspective"] = {reach <= 1 ? 1. : 0.};
    DrawInputs& draw = editDrawInputs(scene_, 0);
    draw = {.topology = static_cast<Topology>(static_cast<int>(Topology::Triangles) + upTo(dice, 2)),
            .vertices = kRandomVertices};
    draw.clear = {.colour = Colour{0.25F, 0.5F, 0.125F, 0.75F}, .depth = 0.625F, .stencil = 2};
    return draw.state;
  }

  // The number of pixels at which the driver and the pipeline are further apart than `tolerance`.
  std::size_t differingPixels(float tolerance) {
    const Player player(scene_, compiled_);
    runner_.load(player);
    const Frame theirs = runner_.render(player.chosen());
    const Frame ours = player.render(player.chosen());
    std::size_t differing = 0;
    for (std::size_t pixel = 0; pixel < ours.colours.size(); ++pixel) {
      const auto close = [&](float a, float b) { return std::abs(a - b) <= tolerance * std::max(1.0F, std::abs(b)); };
      differing += std::ranges::equal(ours.colours[pixel], theirs.colours[pixel], close) ? 0 : 1;
      drawnPixels_ += theirs.colours[pixel] != drawInputsOf(scene_, 0).clear.colour ? 1 : 0;
    }
    return differing;
  }

  std::size_t drawnPixels() const { return drawnPixels_; }  // By the driver, over all draws.

 private:
  Scene scene_;
  std::shared_ptr<const CompiledScene> compiled_;
  GlRunner runner_;
  std::size_t drawnPixels_ = 0;
};

BlendFunction randomBlendFunction(Dice& dice) {
  return {upTo(dice, BlendEquation::Max), upTo(dice, BlendFactor::OneMinusConstantAlpha),
          upTo(dice, BlendFactor::OneMinusConstantAlpha)};
}

StencilFace randomStencilFace(Dice& dice) {
  StencilFace face{.function = upTo(dice, Comparison::Always), .reference = static_cast<std::uint8_t>(dice.below(4))};
  for (StencilOp* op : {&face.onStencilFail, &face.onDepthFail, &face.onPass}) {
    *op = upTo(dice, StencilOp::DecrementWrap);
  }
  return face;
}

void randomiseState(Dice& dice, DrawState& state) {
  state.cull = upTo(dice, Cull::Front);
  state.frontFace = upTo(dice, Winding::Clockwise);
  state.depth = {.test = !dice.oneIn(3),
                 .function = dice.oneIn(2) ? Comparison::Less : Comparison::GreaterOrEqual,
                 .write = !dice.oneIn(4)};
  if (dice.oneIn(3)) state.scissor = Rect{upTo(dice, 20), upTo(dice, 20), 10 + upTo(dice, 30), 10 + upTo(dice, 30)};
  if (dice.oneIn(2)) state.stencil = {true, randomStencilFace(dice), randomStencilFace(dice)};
  if (dice.oneIn(2)) state.blend = {true, randomBlendFunction(dice), randomBlendFunction(dice)};
  state.blend.mask[dice.below(4)] = dice.oneIn(2);
  state.blendConstant = {0.5F, 0.25F, 0.75F, 0.375F};
}

// Snapping moves a corner by up to 1/512 pixel, which moves a sliver's varyings far more. Drivers differ in whether
// they interpolate from the corners as they were or as snapped.
constexpr float kInterpolationTolerance = 0.005F;

}  // namespace

TEST_CASE("random triangles cover the pixels that the OpenGL driver covers", "[property][driver][draws]") {
  RandomTriangles triangles;
  const unsigned seeds = seedsOf(100);
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    DrawState& state = triangles.scatter(dice, 1, 1, 1);
    // Each fragment halves the pixel, which therefore tells just how often it was covered.
    const BlendFunction count{BlendEquation::Add, BlendFactor::Zero, BlendFactor::ConstantColour};
    state = {.cull = upTo(dice, Cull::Front), .blend = {true, count, count}, .blendConstant = {0.5F, 0.5F, 0.5F, 0.5F}};
    CHECK(triangles.differingPixels(0) == 0);
  }
  CHECK(triangles.drawnPixels() > seeds * kTriangleCanvas.pixels() / 10);
}

TEST_CASE("random triangles in random states get the OpenGL driver's values", "[property][driver][draws]") {
  RandomTriangles triangles;
  const bool clipped = GENERATE(false, true);
  const unsigned seeds = seedsOf(30);
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed, clipped);
    Dice dice(seed);
    randomiseState(dice, clipped ? triangles.scatter(dice, 2, -1, 4) : triangles.scatter(dice, 1, 0.5, 4));
    // Rounding decides a few pixels where two triangles cross in depth, and along an edge that clipping has moved.
    CHECK(triangles.differingPixels(kInterpolationTolerance) <= (clipped ? 8 : 3));
  }
  CHECK(triangles.drawnPixels() > seeds * kTriangleCanvas.pixels() / 20);
}

}  // namespace fragstep::testing
