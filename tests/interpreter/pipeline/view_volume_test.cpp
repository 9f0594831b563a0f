#include <string>
#include <string_view>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/test_draw.h"

// Clip control, depth clamping and the clamp of the polygon offset, as OpenGL 4.6 defines them.
namespace fragstep::testing {
namespace {

constexpr std::string_view kOnes = "out vec4 color; void main() { color = vec4(1); }";

// Eight columns, at whose centres z / w is -1.75, -1.25 ... 1.75.
Draw rampThroughTheVolume(std::string_view fragment = kOnes) {
  Draw draw = drawOf({8, 1}, fragment);
  draw.geometry.topology = Topology::TriangleStrip;
  feed(draw, "position", {{-2, -2, -4, 2}, {1, -1, 2, 1}, {-1, 1, -2, 1}, {4, 4, 8, 4}});
  draw.state.depth = {.test = true, .function = Comparison::Always};
  return draw;
}

}  // namespace

TEST_CASE("the view volume runs from z = -w, from z = 0, or without end where depths are clamped", "[pipeline]") {
  using Depths = std::vector<float>;
  const auto [fromZero, clamps, drawn, depths] = GENERATE(table<bool, bool, std::string, Depths>({
      {false, false, "..1111..\n", {1, 1, 0.125F, 0.375F, 0.625F, 0.875F, 1, 1}},
      {true, false, "....11..\n", {1, 1, 1, 1, 0.25F, 0.75F, 1, 1}},
      {false, true, "11111111\n", {0, 0, 0.125F, 0.375F, 0.625F, 0.875F, 1, 1}},
      {true, true, "11111111\n", {0, 0, 0, 0, 0.25F, 0.75F, 1, 1}},
  }));
  Draw draw = rampThroughTheVolume();
  draw.state.depth.clipsFromZero = fromZero;
  draw.state.depth.clamps = clamps;
  const Targets targets = rendered(draw);
  CHECK(digitsOf(targets) == drawn);
  for (int x = 0; x < 8; ++x) CHECK(targets.at({x, 0}).depth == Approx(depths[x]).margin(1e-6));
}

TEST_CASE("a clamped depth stays in the depth range, whichever way that runs and whoever gives it", "[pipeline]") {
  const std::string fragment =
      GENERATE(as<std::string>{}, kOnes,
               "out vec4 color; void main() { color = vec4(1); gl_FragDepth = 4.0 - gl_FragCoord.x; }");
  Draw draw = rampThroughTheVolume(fragment);
  draw.state.depth.clamps = true;
  draw.state.depth.range = {0.75F, 0.25F};
  const Targets targets = rendered(draw);
  CHECK(targets.at({0, 0}).depth == 0.75F);
  CHECK(targets.at({7, 0}).depth == 0.25F);
}

TEST_CASE("the shader sees a depth before it is clamped", "[pipeline]") {
  Draw draw = rampThroughTheVolume("out vec4 color; void main() { color = vec4(gl_FragCoord.z); }");
  draw.state.depth.clamps = true;
  CHECK(rendered(draw).at({7, 0}).colours[0][0] == Approx(1.375));
}

TEST_CASE("with clamped depths, what lies behind the eye is still cut", "[pipeline]") {
  // A floor one unit below the eye, from one unit behind it to two ahead. Its far edge is seen at y = -0.5.
  Draw draw = drawOf({2, 4}, kOnes);
  draw.geometry.topology = Topology::TriangleStrip;
  feed(draw, "position", {{-9, -1, -9, -1}, {9, -1, -9, -1}, {-9, -1, 9, 2}, {9, -1, 9, 2}});
  draw.state.depth.clamps = true;
  CHECK(digitsOf(rendered(draw)) == "..\n..\n..\n11\n");
}

TEST_CASE("a clip origin at the top turns the picture over, and leaves facing alone", "[pipeline]") {
  Draw draw = drawOf({2, 4}, kOnes);
  draw.geometry.topology = Topology::TriangleStrip;
  placeAt(draw, {{0, 0, 0.5F, 1}, {2, 0, 0.5F, 1}, {0, 1, 0.5F, 1}, {2, 1, 0.5F, 1}});
  draw.state.cull = Cull::Back;
  draw.state.clipsFromTop = true;
  CHECK(digitsOf(rendered(draw)) == "11\n..\n..\n..\n");
}

TEST_CASE("the clamp of the polygon offset bounds it on its own side", "[pipeline]") {
  // The depth rises by 0.25 a pixel, and is 0.375 in column 3.
  const auto [factor, clamp, offset] = GENERATE(
      table<float, float, float>({{1, 0.125F, 0.125F}, {1, 0.5F, 0.25F}, {1, -0.125F, 0.25F}, {-1, -0.125F, -0.125F}}));
  Draw draw = rampThroughTheVolume();
  draw.state.depth.offsetFactor = factor;
  draw.state.depth.offsetClamp = clamp;
  CHECK(rendered(draw).at({3, 0}).depth == Approx(0.375F + offset));
}

}  // namespace fragstep::testing
