#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/test_draw.h"

namespace fragstep::testing {
namespace {

Colour firstColourAt(const Targets& targets, Pixel pixel) { return targets.colours.front()->frame.at(pixel); }

}  // namespace

TEST_CASE("smooth, noperspective and flat varyings follow OpenGL's formulas", "[pipeline]") {
  Draw draw = drawOf({8, 8}, R"(smooth in float s; noperspective in float n; flat in int f; out vec4 color;
    void main() { color = vec4(s, n, f, gl_FragCoord.w); })",
                     R"(in vec4 position; smooth out float s; noperspective out float n; flat out int f;
    void main() { gl_Position = position; s = n = gl_VertexID == 1 ? 1.0 : 0.0; f = gl_VertexID + 5; })");
  // The larger triangle is clipped, which must change nothing.
  const float side = GENERATE(8.0F, 32.0F);
  placeAt(draw, {{0, 0, 0.5, 1}, {side, 0, 0.5, 4}, {0, side, 0.5, 2}});
  const double b = 3.5 / side;
  const double c = 1.5 / side;
  const double inverseW = (1 - b - c) + b / 4 + c / 2;
  const Colour colour = firstColourAt(rendered(draw), {3, 1});
  CHECK(colour[0] == Approx(b / 4 / inverseW));
  CHECK(colour[1] == Approx(b));
  CHECK(colour[2] == 7);
  CHECK(colour[3] == Approx(inverseW));

  const FragmentInfo fragment = describeFragment(draw, {3, 1}, {}, {}).value();
  CHECK(fragment.primitive.cut == (side > 8));
  CHECK(fragment.weights[1] == colour[0]);
  CHECK(fragment.weights[2] == Approx(c / 2 / inverseW));
  CHECK(fragment.linearWeights[0] == Approx(1 - b - c));
  CHECK(fragment.primitive.corners[1].window == std::array<float, 3>{side, 0, 0.5});
}

TEST_CASE("a triangle with a corner behind the eye is interpolated as the plane that it lies in", "[pipeline]") {
  Draw draw = drawOf({8, 8});
  // A floor one unit below the eye, where w is the distance ahead and the near plane is at 0.25.
  const Vec4s floor{{-40, -1, 19.5, 20}, {40, -1, 19.5, 20}, {0, -1, -20.5, -20}};
  feed(draw, "value", floor);
  feed(draw, "position", floor);
  const Targets targets = rendered(draw);
  for (const Pixel pixel : {Pixel{0, 0}, Pixel{5, 2}, Pixel{6, 3}}) {
    const double distance = -1 / ((pixel.y + 0.5) / 4 - 1);
    CHECK(firstColourAt(targets, pixel)[3] == Approx(distance).epsilon(0.005));
    CHECK(firstColourAt(targets, pixel)[0] == Approx(((pixel.x + 0.5) / 4 - 1) * distance).epsilon(0.005));
  }
  CHECK(firstColourAt(targets, {4, 4}) == Colour{});
}

TEST_CASE("a value that all corners share arrives exactly", "[pipeline]") {
  Draw draw = drawOf({9, 7});
  feedConstant(draw, "value", {0.1F, 3, 1e-30F, -7e20F});
  placeAt(draw, {{-3, -9, 0.1F, 0.3F}, {40, 2, 0.9F, 7}, {-5, 33, 0.4F, 2}});
  const Targets targets = rendered(draw);
  for (const Colour& colour : targets.colours[0]->frame.colours) CHECK(colour == Colour{0.1F, 3, 1e-30F, -7e20F});
}

TEST_CASE("helper lanes give derivatives to a triangle of one pixel, and write nothing", "[pipeline]") {
  Draw draw = drawOf({4, 4}, R"(in vec4 v; out vec4 color;
    void main() { color = vec4(dFdx(v.x), dFdy(v.y), fwidth(float(gl_HelperInvocation)), 1); })");
  feed(draw, "value", {{0, 0, 0, 0}, {3, 0, 0, 0}, {1.5, 5, 0, 0}});
  placeAt(draw, {{2, 2, 0, 1}, {3, 2, 0, 1}, {2.5, 3, 0, 1}});
  const Targets targets = rendered(draw);
  CHECK(firstColourAt(targets, {2, 2}) == Colour{3, 5, 2, 1});
  CHECK(digitsOf(targets) == "....\n..3.\n....\n....\n");
  CHECK(describeFragment(draw, {2, 2}, {}, {})->inputs.helpers == std::array{false, true, true, true});
  CHECK_FALSE(describeFragment(draw, {3, 2}, {}, {}));
}

TEST_CASE("gl_FragCoord has the pixel's centre, and a depth within the depth range", "[pipeline]") {
  Draw draw = drawOf({4, 2}, "out vec4 color; void main() { color = gl_FragCoord; }");
  placeAt(draw, {{0, 0, 0, 2}, {4, 0, 1, 2}, {0, 2, 0, 2}});
  CHECK(firstColourAt(rendered(draw), {1, 0}) == Colour{1.5, 0.5, 0.375, 0.5});
  draw.state.depth.range = {1, 0.5};
  CHECK(firstColourAt(rendered(draw), {1, 0})[2] == 1 - 0.375 / 2);
}

TEST_CASE("gl_PointCoord starts at a point's upper left", "[pipeline]") {
  Draw draw = drawOf({4, 4}, "in vec4 v; out vec4 color; void main() { color = vec4(gl_PointCoord, v.xy); }");
  draw.geometry.topology = Topology::Points;
  draw.state.pointSize = 4;
  feedConstant(draw, "value", {INFINITY, 2, 0, 0});
  placeAt(draw, {{2, 2, 0, 1}});
  const Targets targets = rendered(draw);
  CHECK(firstColourAt(targets, {0, 3}) == Colour{0.125, 0.125, INFINITY, 2});
  CHECK(firstColourAt(targets, {2, 0}) == Colour{0.625, 0.875, INFINITY, 2});
}

TEST_CASE("a line is interpolated along its length, clipped or not", "[pipeline]") {
  Draw draw = drawOf({4, 1});
  draw.geometry.topology = Topology::Lines;
  const float end = GENERATE(4.0F, 16.0F);
  feed(draw, "value", {{0, 0, 0, 0}, {1, 0, 0, 0}});
  placeAt(draw, {{0, 0.5, 0, 1}, {end, 0.5, 0, 3}});
  const double t = 2.5 / end;
  CHECK(firstColourAt(rendered(draw), {2, 0})[0] == Approx(t / 3 / (1 - t + t / 3)).epsilon(1e-4));
}

}  // namespace fragstep::testing
