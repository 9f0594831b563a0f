#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <memory>
#include <random>

#include "interpreter/engine/machine/simd_target.h"
#include "tests/support/catch.h"
#include "tests/support/seeds.h"
#include "tests/support/test_draw.h"

namespace fragstep::testing {
namespace {

// The standard's distributions differ between libraries, and its engines do not.
struct DrawDice {
  std::mt19937 engine;

  std::uint32_t below(std::uint32_t end) { return engine() % end; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 20)) / (1 << 20); }
  template <class Enum>
  Enum upTo(Enum last) {
    return static_cast<Enum>(below(static_cast<std::uint32_t>(last) + 1));
  }
};

// A sheet of triangles that reaches past the target on all sides, with its vertices at random depths.
void spreadSheet(Draw& draw, DrawDice& dice) {
  const std::uint32_t cells = 2 + dice.below(20);
  const bool onCentres = dice.below(2) == 0 && cells < 8;  // Many edges then pass exactly through pixels' centres.
  const auto place = [&](std::uint32_t index, int length) {
    const float share = (static_cast<float>(index) + dice.between(-0.2F, 0.2F)) / static_cast<float>(cells);
    const float pixels = (1.5F * share - 0.25F) * static_cast<float>(length);
    return onCentres ? static_cast<float>(static_cast<int>(pixels)) + 0.5F : pixels;
  };
  Vec4s positions;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t y = 0; y <= cells; ++y) {
    for (std::uint32_t x = 0; x <= cells; ++x) {
      positions.push_back({place(x, draw.layout.size.width), place(y, draw.layout.size.height), dice.between(0, 1),
                           dice.between(0.1F, 9)});
      if (x == 0 || y == 0) continue;
      const std::uint32_t last = y * (cells + 1) + x;
      const std::uint32_t below = last - cells - 1;
      indices.insert(indices.end(), {below - 1, below, last, last - 1, last, below - 1});
    }
  }
  placeAt(draw, positions);
  draw.geometry.count = static_cast<std::uint32_t>(indices.size());
  draw.geometry.indices = std::make_shared<const std::vector<std::uint32_t>>(std::move(indices));
}

// Any primitives with any state, over more than one bin and with odd edges.
Draw randomDraw(DrawDice& dice) {
  static const std::array kDraws{
      drawOf({},
             "in vec4 v; out vec4 color; void main() { color = v + dFdx(v) * float(gl_HelperInvocation); "
             "color.y += fwidth(v.x + float(gl_HelperInvocation)); }"),
      drawOf({},
             "in vec4 v; out vec4 color; void main() { color = dFdy(v) + gl_FragCoord.zwxy; if (v.x < 0.3) discard; }"),
      drawOf({}, "in vec4 v; out vec4 color; void main() { color = v * gl_PointCoord.x + 0.25; gl_FragDepth = v.z; }")};
  Draw draw = kDraws[dice.below(kDraws.size())];
  draw.layout = {{71, 13}, {ColourFormat{dice.upTo(Encoding::Uint1010102)}}, dice.upTo(DepthFormat::Float32), true};
  Vec4s positions;
  Vec4s values;
  for (int vertex = 0; vertex < 18; ++vertex) {
    const float w = dice.between(-0.3F, 3);
    positions.push_back({dice.between(-2, 2), dice.between(-2, 2), dice.between(-1.2F, 1.2F) * w, w});
    values.push_back({dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)});
  }
  feed(draw, "value", values);
  feed(draw, "position", positions);
  draw.geometry.topology = dice.upTo(Topology::TriangleFan);
  draw.geometry.instances = 1 + dice.below(2);

  DrawState& state = draw.state;
  state.pointSize = dice.between(1, 20);
  state.lineWidth = dice.between(1, 6);
  state.cull = dice.upTo(Cull::Front);
  if (dice.below(3) == 0) state.scissor = Rect{3, 1, 64, 10};
  state.depth = {.test = dice.below(4) > 0,
                 .function = dice.below(2) == 0 ? Comparison::Less : dice.upTo(Comparison::Always)};
  state.stencil = {dice.below(3) == 0, {Comparison::GreaterOrEqual, 2}, {.onDepthFail = StencilOp::Invert}};
  state.stencil.front.onPass = dice.upTo(StencilOp::DecrementWrap);
  state.blend = {dice.below(2) == 0, {BlendEquation::Add, BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha}};
  if (dice.below(2) == 0) draw.layout.samples = kPixelSamples;
  for (bool* rare : {&state.alphaToCoverage, &state.clipsFromTop, &state.depth.clipsFromZero, &state.depth.clamps})
    *rare = dice.below(4) == 0;
  return draw;
}

bool holdTheSame(const Targets& first, const Targets& second) {
  const auto bits = [](const Colour& colour) { return std::bit_cast<IntegerColour>(colour); };
  return std::ranges::equal(first.colours[0]->frame.colours, second.colours[0]->frame.colours, {}, bits, bits) &&
         first.colours[0]->integers == second.colours[0]->integers && first.depth->depths == second.depth->depths &&
         first.stencil->values == second.stencil->values;
}

}  // namespace

TEST_CASE("a sheet of triangles covers each pixel exactly once", "[pipeline]") {
  Draw draw = drawOf({67, 35}, "out vec4 color; void main() { color = vec4(1); }");
  draw.layout.samples = GENERATE(1, kPixelSamples);
  blendByAdding(draw);
  for (unsigned seed = 0; seed < seedsOf(40); ++seed) {
    CAPTURE(seed);
    DrawDice dice{std::mt19937(seed)};
    spreadSheet(draw, dice);
    CHECK(std::ranges::count(rendered(draw).colours[0]->frame.colours, Colour{1, 1, 1, 1}) == 67 * 35);
  }
}

TEST_CASE("a sheet stays watertight where the near plane and a clip distance cut it", "[pipeline]") {
  // The near plane leaves the columns from 17 on, and the clip distance leaves the rows below 21.
  Draw draw = drawOf({68, 28}, "out vec4 color; void main() { color = vec4(1); }", R"(in vec4 position;
    void main() {
      gl_Position = vec4(position.xy, position.x - 0.5 * position.w, position.w);
      gl_ClipDistance[0] = 0.5 * position.w - position.y;
    })");
  draw.layout.samples = GENERATE(1, kPixelSamples);
  blendByAdding(draw);
  std::string expected;
  for (int y = 27; y >= 0; --y) expected += std::string(17, '.') + std::string(51, y < 21 ? '1' : '.') + "\n";
  for (unsigned seed = 0; seed < seedsOf(20); ++seed) {
    CAPTURE(seed);
    DrawDice dice{std::mt19937(seed)};
    spreadSheet(draw, dice);
    CHECK(digitsOf(rendered(draw)) == expected);
  }
}

TEST_CASE("extreme positions, sizes and distances still give depths within the range", "[pipeline]") {
  constexpr std::array kExtremes{0.0F, 1.0F, 1.0F, 0.3F, 0.7F, 2.0F, 1e-45F, 1e-30F, 1e-9F, 1e9F, 3e38F, INFINITY, NAN};
  Draw draw = drawOf({9, 5}, kPlainFragment, R"(in vec4 position; in vec4 value; out vec4 v;
    void main() { gl_Position = position; v = value; gl_PointSize = value.x; gl_ClipDistance[0] = abs(value.y) - 0.1; })");
  draw.state.depth = {.test = true, .function = Comparison::Always, .range = {0.25F, 0.5F}};
  std::size_t drawn = 0;
  for (unsigned seed = 0; seed < seedsOf(100); ++seed) {
    CAPTURE(seed);
    DrawDice dice{std::mt19937(seed)};
    const auto extreme = [&] { return kExtremes[dice.below(kExtremes.size())]; };
    for (const std::string_view attribute : {"position", "value"}) {
      Vec4s values(24);
      for (std::array<float, 4>& value : values) {
        for (float& number : value) number = extreme();
        value[dice.below(4)] *= -1;
      }
      feed(draw, attribute, values);
    }
    draw.geometry.topology = dice.below(2) == 0 ? Topology::TriangleStrip : dice.upTo(Topology::Lines);
    draw.state.lineWidth = extreme();
    draw.layout.samples = seed % 3 == 0 ? kPixelSamples : 1;
    const std::vector<float> depths = rendered(draw).depth->depths;
    CHECK(std::ranges::all_of(depths, [](float depth) { return depth == 1 || (depth > 0.249F && depth < 0.501F); }));
    const std::uint64_t counted = takeCensus(draw, {}, {.threads = 1})[PrimitiveFate::Drawn].count;
    CHECK((counted > 0) == (std::ranges::min(depths) < 1));
    drawn += counted;
  }
  CHECK(drawn > 0);
}

TEST_CASE("the last opaque fragment wins when more quads are drawn in a bin than can wait", "[pipeline]") {
  // Each instance is a column narrower than the one before.
  Draw draw = drawOf({40, 40}, "flat in int turn; out vec4 color; void main() { color = vec4(turn); }", R"(
    in vec4 position; flat out int turn;
    void main() { turn = gl_InstanceID; gl_Position = position + vec4(turn / 20.0, 0, 0, 0); })");
  coverTarget(draw);
  draw.geometry.instances = 30;
  const Targets targets = rendered(draw);
  for (int x = 0; x < 40; ++x) CHECK(targets.at({x, 39 - x}).colours[0][0] == static_cast<float>(std::min(x, 29)));
}

TEST_CASE("a target with larger bins is covered exactly once", "[pipeline]") {
  Draw draw = drawOf({8300, 66}, "void main() {}");
  draw.layout = {.size = draw.layout.size, .stencil = true};
  draw.state.stencil = {true, {.onPass = StencilOp::Increment}};
  draw.state.scissor = Rect{4001, 3, 301, 62};
  coverTarget(draw);
  const std::vector<std::uint8_t> counts = rendered(draw).stencil->values;
  CHECK(std::ranges::count(counts, 1) == 301 * 62);
  CHECK(counts[draw.layout.size.indexOf({4301, 64})] == 1);
}

TEST_CASE("a draw has the same bits on any threads and CPU, and with or without early tests", "[pipeline][machine]") {
  const std::vector<std::string> instructionSets = simdTargets();
  for (unsigned seed = 0; seed < seedsOf(80); ++seed) {
    CAPTURE(seed);
    DrawDice dice{std::mt19937(seed)};
    const Draw draw = randomDraw(dice);
    const Targets expected = rendered(draw);
    std::deque<TileObserver> idle;
    CHECK(holdTheSame(expected, rendered(draw, 3, {.makeFragmentObserver = [&] { return &idle.emplace_back(); }})));
    const ScopedSimdTarget target(instructionSets[seed % instructionSets.size()]);
    CHECK(holdTheSame(expected, rendered(draw, 2)));
  }
}

TEST_CASE("a draw that is watched by rows has the same bits, and reports each row once", "[pipeline][machine]") {
  for (unsigned seed = 0; seed < seedsOf(40); ++seed) {
    CAPTURE(seed);
    DrawDice dice{std::mt19937(seed)};
    Draw draw = randomDraw(dice);
    draw.layout.size = {270, 37};
    draw.state.scissor.reset();
    std::vector<int> reports(37);
    const RowHooks rows{
        .done = [&](int begin,
                    int end) { std::for_each(&reports[begin], reports.data() + end, [](int& count) { ++count; }); },
        .rowOfInterest = [&] { return static_cast<int>(dice.below(37)); }};
    CHECK(holdTheSame(rendered(draw), rendered(draw, 3, {.rows = rows})));
    CHECK(reports == std::vector(37, 1));
  }
}

TEST_CASE("a pixel's history ends at the picture, and a stepped fragment gives its colour", "[pipeline]") {
  int stepped = 0;
  for (unsigned seed = 0; seed < seedsOf(80); ++seed) {
    DrawDice dice{std::mt19937(seed)};
    const Draw draw = randomDraw(dice);
    const PixelState before = makeTargets(draw.layout).at({});
    const Targets picture = rendered(draw);
    for (int sample = 0; sample < 12; ++sample) {
      const Pixel pixel = draw.layout.size.pixelAt(dice.below(71 * 13));
      CAPTURE(seed, pixel.x, pixel.y);
      const std::vector<FragmentRecord> history = pixelHistory(draw, pixel, before, {.threads = 1});
      CHECK((history.empty() ? before : history.back().after) == picture.at(pixel));
      CHECK(std::ranges::adjacent_find(history, {}, &FragmentRecord::primitive) == history.end());
      for (const FragmentRecord& record : history) {
        const QuadInputs inputs = describeFragment(draw, pixel, record.primitive, {}).value().inputs;
        if (record.colours.empty()) continue;
        CHECK(runQuad(draw.fragment.executable, {}, {}, inputs).colours[laneOf(pixel)] == record.colours[0]);
        ++stepped;
      }
    }
  }
  CHECK(stepped > 10);
}

TEST_CASE("fragments land in draw order across rounds of primitives and lots of instances", "[pipeline][machine]") {
  // Each point is nearer than those before it, so one that came late would fail the depth test and mark the stencil.
  Draw draw = drawOf({65, 1}, "flat in int turn; void main() { gl_FragDepth = 1.0 - (turn + 1) / 65536.0; }", R"(
    flat out int turn;
    void main() {
      turn = gl_InstanceID * 700 + gl_VertexID;
      gl_Position = vec4(turn % 2 == 0 ? -0.99 : 0.99, 0, turn % 50 < 2 ? 0 : 2, 1);
    })");
  draw.geometry = {.topology = Topology::Points, .count = 700, .instances = 50};
  draw.state.depth.test = true;
  draw.state.stencil = {true, {.onDepthFail = StencilOp::Increment}};
  const Targets targets = rendered(draw, 3);
  CHECK(targets.at({0, 0}).depth == 1 - 34'951 / 65536.0F);
  CHECK(targets.at({64, 0}).depth == 1 - 34'952 / 65536.0F);
  CHECK(targets.stencil->values == std::vector<std::uint8_t>(65));
}

}  // namespace fragstep::testing
