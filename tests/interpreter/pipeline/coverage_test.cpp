#include <limits>
#include <memory>

#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/test_draw.h"

namespace fragstep::testing {
namespace {

// Each fragment adds the number of its primitive, counted from 1.
Draw numberedDraw(Size size, Topology topology, std::string_view vertex = kPlainVertex) {
  Draw draw = drawOf(size, "out vec4 color; void main() { color = vec4(gl_PrimitiveID + 1); }", vertex);
  draw.geometry.topology = topology;
  blendByAdding(draw);
  return draw;
}

std::string coverageOf(Draw draw, const std::vector<std::array<float, 2>>& points) {
  Vec4s positions;
  for (const auto& [x, y] : points) positions.push_back({x, y, 0.5F, 1});
  placeAt(draw, positions);
  return digitsOf(rendered(draw));
}

using Numbers = std::vector<std::uint32_t>;

}  // namespace

TEST_CASE("a centre on an edge belongs to the triangle towards +x, or else towards +y", "[pipeline]") {
  const Draw draw = numberedDraw({4, 4}, Topology::Triangles);
  const std::string expected = "....\n221.\n211.\n111.\n";
  CHECK(coverageOf(draw, {{0.5, 0.5}, {3.5, 0.5}, {3.5, 3.5}, {0.5, 0.5}, {3.5, 3.5}, {0.5, 3.5}}) == expected);
  CHECK(coverageOf(draw, {{3.5, 0.5}, {0.5, 0.5}, {3.5, 3.5}, {3.5, 3.5}, {0.5, 0.5}, {0.5, 3.5}}) == expected);
}

TEST_CASE("strips, fans and loops are assembled as in OpenGL, and begin again at the restart index", "[pipeline]") {
  Geometry geometry{.topology = Topology::TriangleStrip,
                    .indices = std::make_shared<const Numbers>(Numbers{7, 1, 2, 3, 4, 99, 5, 99, 6, 8, 9}),
                    .restartIndex = 99,
                    .first = 1,
                    .count = 10};
  CHECK(primitivesOf(geometry) == 3);
  CHECK(verticesOf(geometry, 1) == Numbers{3, 2, 4});
  CHECK(verticesOf(geometry, 2) == Numbers{6, 8, 9});
  CHECK(verticesOf(geometry, 3).empty());
  CHECK(verticesOf(geometry) == Numbers{1, 2, 3, 4, 5, 6, 8, 9});
  geometry.topology = Topology::TriangleFan;
  CHECK(verticesOf(geometry, 1) == Numbers{1, 3, 4});
  geometry.topology = Topology::LineLoop;
  CHECK(primitivesOf(geometry) == 7);
  CHECK(verticesOf(geometry, 3) == Numbers{4, 1});
  geometry.topology = Topology::Lines;
  CHECK(primitivesOf(geometry) == 3);
  CHECK(verticesOf(geometry, 2) == Numbers{6, 8});
}

TEST_CASE("culling follows the winding in clip space, wherever the fragment shader's origin is", "[pipeline]") {
  const bool fromTop = GENERATE(false, true);
  Draw draw = drawOf({2, 2}, std::string(fromTop ? "layout(origin_upper_left) in vec4 gl_FragCoord;" : "") +
                                 "out vec4 color; void main() { color = vec4(gl_FrontFacing ? 1 : 2); }");
  // Both lie at the bottom of clip space: the left one counter-clockwise, and the right one clockwise.
  placeAt(draw, {{0, 0, 0, 1}, {1, 0, 0, 1}, {0.5, 1, 0, 1}, {2, 0, 0, 1}, {1, 0, 0, 1}, {1.5, 1, 0, 1}});
  const auto bottomRow = [&] { return digitsOf(rendered(draw)).substr(fromTop ? 0 : 3, 2); };
  CHECK(bottomRow() == "12");
  draw.state.cull = Cull::Back;
  CHECK(bottomRow() == "1.");
  draw.state.frontFace = Winding::Clockwise;
  CHECK(bottomRow() == ".1");
  draw.state.cull = Cull::Front;
  CHECK(bottomRow() == "2.");
  draw.state.cull = Cull::Both;
  CHECK(bottomRow() == "..");
}

TEST_CASE("a line draws the pixels whose diamonds it leaves", "[pipeline]") {
  Draw draw = numberedDraw({4, 4}, Topology::Lines);
  CHECK(coverageOf(draw, {{0.5, 0.5}, {3.5, 0.5}, {3.5, 2.5}, {0.5, 2.5}}) == "....\n.222\n....\n111.\n");
  CHECK(coverageOf(draw, {{0.5, 0.5}, {1.7F, 3.5}}) == "....\n.1..\n1...\n1...\n");
  // Ending beyond the last diamond, but still in its pixel, draws that pixel.
  CHECK(coverageOf(draw, {{0.9F, 0.9F}, {2.9F, 0.9F}}) == "....\n....\n....\n.11.\n");
  draw.state.lineWidth = 2;
  CHECK(coverageOf(draw, {{0.5, 2.25}, {3.5, 2.25}}) == "....\n111.\n111.\n....\n");

  CHECK(coverageOf(numberedDraw({4, 4}, Topology::LineLoop), {{0.5, 0.5}, {3.5, 0.5}, {3.5, 3.5}, {0.5, 3.5}}) ==
        "4333\n4..2\n4..2\n1112\n");
}

TEST_CASE("a point is a square of gl_PointSize, which is clipped by its centre", "[pipeline]") {
  const Draw draw =
      numberedDraw({4, 4}, Topology::Points,
                   "in vec4 position; void main() { gl_Position = position; gl_PointSize = gl_VertexID; }");
  CHECK(coverageOf(draw, {{3.2F, 0.7F}, {3, 2}, {1, 3}, {-0.25, 0.5}}) == "33..\n33..\n..2.\n...1\n");
}

TEST_CASE("triangles are clipped at the near and far planes and by clip distances", "[pipeline]") {
  Draw draw = numberedDraw({8, 1}, Topology::TriangleStrip);
  draw.fragment = drawOf({8, 1}, "out vec4 color; void main() { color = vec4(1); }").fragment;
  feed(draw, "position", {{-1, -1, -2, 1}, {-1, 1, -2, 1}, {1, -1, 2, 1}, {1, 1, 2, 1}});
  CHECK(digitsOf(rendered(draw)) == "..1111..\n");

  draw = drawOf({8, 1}, "out vec4 color; void main() { color = vec4(1); }", R"(in vec4 position;
    void main() {
      gl_Position = position;
      gl_ClipDistance[0] = position.x + 0.5;
      gl_ClipDistance[1] = 0.75 - position.x;
    })");
  coverTarget(draw);
  CHECK(digitsOf(rendered(draw)) == "..11111.\n");
  draw.state.clipDistances = 2;
  CHECK(digitsOf(rendered(draw)) == "1111111.\n");
}

TEST_CASE("a huge triangle covers the target, and one that is not finite covers nothing", "[pipeline]") {
  Draw draw = numberedDraw({3, 2}, Topology::Triangles);
  const float far = GENERATE(5.0F, 1e7F, 1e12F);
  feed(draw, "position", {{-far, -far, 0, 1}, {far, -far, 0, 1}, {0, far, 0, 1}});
  CHECK(digitsOf(rendered(draw)) == "111\n111\n");
  const float bad = GENERATE(std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN());
  feed(draw, "position", {{-far, -far, 0, 1}, {far, -far, 0, 1}, {0, bad, 0, 1}});
  CHECK(digitsOf(rendered(draw)) == "...\n...\n");
}

TEST_CASE("the viewport places a draw, and the scissor cuts it", "[pipeline]") {
  Draw draw = drawOf({5, 3});
  feedConstant(draw, "value", {1, 1, 1, 1});
  coverTarget(draw);
  draw.state.viewport = Rect{1, -1, 100, 3};
  CHECK(digitsOf(rendered(draw)) == ".....\n.1111\n.1111\n");
  draw.state.scissor = Rect{-3, 1, 7, std::numeric_limits<int>::max()};
  CHECK(digitsOf(rendered(draw)) == ".....\n.111.\n.....\n");
}

TEST_CASE("instances take their own attributes, and elements past the end take the constant", "[pipeline]") {
  Draw draw = drawOf({5, 1}, kPlainFragment, R"(in vec4 value; out vec4 v;
    void main() { gl_Position = vec4((gl_InstanceID + 0.5) * 0.4 - 1.0, 0, 0, 1); v = vec4(value.x + value.w); })");
  Attribute& value = feed(draw, "value", {{9, 2, 9, 9}, {9, 5, 9, 9}});
  value.components = 1;
  value.offset = 1;
  value.stride = 4;
  value.divisor = 2;
  draw.geometry.topology = Topology::Points;
  draw.geometry.count = 1;
  draw.geometry.instances = 5;
  CHECK(digitsOf(rendered(draw)) == "33661\n");
}

TEST_CASE("a draw past a limit is refused before it runs", "[pipeline]") {
  Draw draw = drawOf({2, 2});
  const auto refusal = [&] { return refusalOf([&] { rendered(draw); }); };
  draw.geometry = {.count = 3000, .instances = 1'000'000};
  CHECK_THAT(refusal(), ContainsSubstring("over the limit of 1073741824"));
  draw.geometry = {.indices = std::make_shared<const Numbers>(Numbers{0, 1, 4'000'000'000}), .count = 3};
  CHECK_THAT(refusal(), ContainsSubstring("spans 4000000001 vertices"));
  draw.geometry.count = 6;
  CHECK_THAT(refusal(), ContainsSubstring("needs 6 indices, but has 3"));
  draw.geometry = {};
  CHECK(refusal() == "accepted");
  draw.state.viewport = Rect{0, 0, 40'000, 1};
  CHECK_THAT(refusal(), ContainsSubstring("viewport"));
}

}  // namespace fragstep::testing
