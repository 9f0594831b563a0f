#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <stop_token>

#include "tests/support/catch.h"
#include "tests/support/test_draw.h"

namespace fragstep::testing {
namespace {

struct InvocationCounter : TileObserver {
  void beginTile(const Tile& begun) override {
    tile = begun;
    tile.inPicture.forEach([&](int lane) { ++runs[tile.invocationOf(0, lane).text(true)]; });
  }
  void tileWritten(LaneMask lanes) override { written += lanes.count(); }

  Tile tile;
  std::map<std::string, int> runs;
  int written = 0;
};

std::string countsOf(const PrimitiveCensus& census) {
  std::string text;
  for (std::size_t fate = 0; fate < kPrimitiveFates; ++fate) {
    if (census.kinds[fate].count == 0) continue;
    text += std::string(nameOf(static_cast<PrimitiveFate>(fate))) + " " + std::to_string(census.kinds[fate].count) +
            " from " + std::to_string(census.kinds[fate].example->id.index) + "; ";
  }
  return text;
}

}  // namespace

TEST_CASE("a pixel's history has every fragment with its fate", "[pipeline]") {
  Draw draw = drawOf({2, 2}, "in vec4 v; out vec4 color; void main() { if (v.x < 0.0) discard; color = v; }");
  Vec4s positions;
  Vec4s values;
  for (const auto& [depth, red, turn] :
       {std::array{0.5F, 1.0F, 1.0F}, std::array{0.75F, 2.0F, 1.0F}, std::array{0.25F, -1.0F, 1.0F},
        std::array{0.25F, 3.0F, -1.0F}, std::array{0.25F, 4.0F, 1.0F}, std::array{0.125F, 5.0F, 1.0F}}) {
    positions.insert(positions.end(), {{1 - 4 * turn, 0, depth, 1}, {1 + 4 * turn, 0, depth, 1}, {1, 9, depth, 1}});
    values.insert(values.end(), 3, {red, 0, 0, 1});
  }
  feed(draw, "value", values);
  placeAt(draw, positions);
  blendByAdding(draw);
  draw.state.cull = Cull::Back;
  draw.state.depth.test = true;
  draw.state.stencil = {true, {.function = Comparison::Greater, .reference = 2, .onPass = StencilOp::Increment}};
  draw.state.scissor = Rect{0, 0, 1, 2};
  const auto historyAt = [&](Pixel pixel) { return pixelHistory(draw, pixel, makeTargets(draw.layout).at(pixel), {}); };
  const auto fatesAt = [&](Pixel pixel) {
    std::string fates;
    for (const FragmentRecord& record : historyAt(pixel)) fates += std::string(nameOf(record.fate)) + " ";
    return fates;
  };
  CHECK(fatesAt({0, 1}) == "written depth discarded culled written stencil ");
  CHECK(fatesAt({1, 1}) == "scissor scissor scissor culled scissor scissor ");
  const FragmentRecord fifth = historyAt({0, 1}).at(4);
  CHECK(fifth.primitive.index == 4);
  CHECK(fifth.colours[0] == Colour{4, 0, 0, 1});
  CHECK(fifth.before == PixelState{{Colour{1, 0, 0, 1}}, {IntegerColour{}}, 0.5F, 1});
  CHECK(fifth.after == PixelState{{Colour{5, 0, 0, 2}}, {IntegerColour{}}, 0.25F, 2});
}

TEST_CASE("a census tells why a picture or a pixel is empty", "[pipeline]") {
  Draw draw = drawOf({8, 8});
  draw.state.cull = Cull::Back;
  placeAt(draw, {{0, 0, 0.5, -1},
                 {3, 0, 0.5, -1},
                 {0, 3, 0.5, -1},  // Behind the camera.
                 {4, 0, 2, 1},
                 {7, 0, 2, 1},
                 {4, 3, 2, 1},  // Beyond the far plane.
                 {0, 4, 0.5, 1},
                 {0, 7, 0.5, 1},
                 {3, 4, 0.5, 1},  // Clockwise.
                 {4, 4, 0.5, 1},
                 {5, 5, 0.5, 1},
                 {6, 6, 0.5, 1},  // In a row.
                 {7, 4, 0.5, 1},
                 {7.3F, 4, 0.5, 1},
                 {7, 7, 0.5, 1},  // Thin.
                 {20, 0, 0.5, 1},
                 {23, 0, 0.5, 1},
                 {20, 3, 0.5, 1}});  // Off to the side.
  CHECK(digitsOf(rendered(draw)).find_first_not_of(".\n") == std::string::npos);
  CHECK(countsOf(takeCensus(draw, {}, {})) ==
        "behind-camera 1 from 0; clipped 2 from 1; culled 1 from 2; no-area 1 from 3; between-pixels 1 from 4; ");
  const auto at = [&](int x, int y) { return countsOf(takeCensus(draw, Pixel{x, y}, {})); };
  CHECK(at(0, 0) == "behind-camera 1 from 0; ");
  CHECK(at(4, 0) == "clipped 1 from 1; ");
  CHECK(at(0, 4) == "culled 1 from 2; ");
  CHECK(at(4, 4) == "no-area 1 from 3; ");
  CHECK(at(7, 5) == "between-pixels 1 from 4; ");
  CHECK(at(3, 7).empty());
  CHECK_FALSE(describePrimitive(draw, {0}, {})->corners[0].window);

  placeAt(draw, {{0, 0, 0.5, 1}, {NAN, 0, 0.5, 1}, {0, 3, 0.5, 1}});
  CHECK(at(3, 7) == "nan 1 from 0; ");
}

TEST_CASE("a wireframe has each edge as far as it is in view", "[pipeline]") {
  Draw draw = drawOf({8, 8});
  placeAt(draw, {{2, 2, 0.5, 1}, {14, 2, 0.5, 1}, {2, 6, 0.5, 1}});
  const Wireframe wireframe = wireframeOf(draw, 3, {});
  REQUIRE(wireframe.edges.size() == 3);
  CHECK(wireframe.complete);
  CHECK(wireframe.edges[0].to == std::array<float, 2>{8, 2});
  CHECK(wireframe.edges[1].from == std::array<float, 2>{8, 4});
  CHECK(wireframe.edges[2].to == std::array<float, 2>{2, 2});
  CHECK_FALSE(wireframeOf(draw, 2, {}).complete);
  CHECK(outlineOf(draw, {0}, {}).edges.size() == 3);
}

TEST_CASE("a vertex has its inputs and outputs, and a quad of its neighbours", "[pipeline]") {
  Draw draw = drawOf({2, 2}, kPlainFragment,
                     "in vec4 value; out vec4 v; void main() { v = value * gl_InstanceID; gl_Position = vec4(1); }");
  feed(draw, "value", {{0}, {1}, {2}, {3}, {4}, {5}});
  draw.geometry.instances = 4;
  const VertexValues values = valuesOfVertices(draw, std::array{VertexId{5, 3}}, {}).at(0);
  const std::uint32_t slot = draw.geometry.attributes[0].firstSlot;
  CHECK(std::bit_cast<float>(values.inputs[slot]) == 5);
  CHECK(std::bit_cast<float>(values.outputs[draw.varyings[0].output][0]) == 15);
  const QuadInputs quad = inputsOfVertex(draw, {5, 3});
  CHECK(quad.helpers == std::array{false, false, true, true});
  CHECK(std::bit_cast<Colour>(quad.slots[slot]) == Colour{4, 5, 5, 5});
}

TEST_CASE("observers see each vertex once, and hidden fragments too", "[pipeline]") {
  Draw draw = drawOf({1, 1});
  placeAt(draw, {{-1, 0, 0.5, 1}, {9, 9, 9, 1}, {2, 0, 0.5, 1}, {0.5, 3, 0.5, 1}});
  draw.geometry.indices =
      std::make_shared<const std::vector<std::uint32_t>>(std::vector<std::uint32_t>{0, 2, 3, 3, 0, 2});
  draw.geometry.count = 6;
  draw.geometry.instances = 2;
  draw.state.depth.test = true;
  InvocationCounter vertices;
  InvocationCounter fragments;
  rendered(draw, 1, {[&] { return &vertices; }, [&] { return &fragments; }});
  CHECK(vertices.runs.size() == 6);
  CHECK(vertices.runs["vertex 3 of instance 1"] == 1);
  CHECK(fragments.runs.size() == 4);
  CHECK(fragments.written == 1);
}

TEST_CASE("a draw stops when its steps run out in either stage, or on request", "[pipeline][machine]") {
  const std::string endless = "in vec4 position; void main() { gl_Position = position; while (position.x > 0.0) {} }";
  Draw draw = GENERATE(false, true) ? drawOf({130, 3}, "void main() {}", endless)
                                    : drawOf({130, 3}, "void main() { while (gl_FragCoord.x > 70.0) {} }");
  coverTarget(draw);
  const Targets targets = makeTargets(draw.layout);
  CHECK_THROWS_AS(renderDraw(draw, targets, {.threads = 3, .maxSteps = 20'000}), OutOfSteps);
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(renderDraw(draw, targets, {.stop = stop.get_token()}), Cancelled);
  CHECK_THROWS_AS(takeCensus(draw, {}, {.stop = stop.get_token()}), Cancelled);
}

}  // namespace fragstep::testing
