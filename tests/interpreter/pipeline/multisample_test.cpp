#include <vector>

#include "tests/support/catch.h"
#include "tests/support/test_draw.h"

// Vulkan's standard places for the samples: (0.375, 0.125), (0.875, 0.375), (0.125, 0.625) and (0.625, 0.875).
namespace fragstep::testing {
namespace {

// Its colour is 4, so each pixel's digit counts the samples that were written.
Draw countingSamples(Size size, std::string_view fragment = "out vec4 color; void main() { color = vec4(4); }") {
  Draw draw = drawOf(size, fragment);
  draw.layout.samples = kPixelSamples;
  return draw;
}

void placeRectangle(Draw& draw, float right, float top, float leftDepth = 0.5F, float rightDepth = 0.5F) {
  draw.geometry.topology = Topology::TriangleStrip;
  placeAt(draw, {{0, 0, leftDepth, 1}, {right, 0, rightDepth, 1}, {0, top, leftDepth, 1}, {right, top, rightDepth, 1}});
}

SampleMask samplesWritten(const Targets& targets, Pixel pixel) {
  const Samples<Colour> colours = targets.at(pixel).samples.value().colours[0];
  unsigned mask = 0;
  for (int sample = 0; sample < kPixelSamples; ++sample) mask |= colours[sample][0] != 0 ? 1U << sample : 0;
  return static_cast<SampleMask>(mask);
}

}  // namespace

TEST_CASE("an edge covers the samples on its inner side, and the pixel is their mean", "[pipeline][multisample]") {
  const auto [share, ofColumn, ofRow] =
      GENERATE(table<float, int, int>({{0.25F, 0b0100, 0b0001}, {0.5F, 0b0101, 0b0011}, {0.75F, 0b1101, 0b0111}}));
  Draw draw = countingSamples({3, 3});
  placeRectangle(draw, 2 + share, 2 + share);
  const Targets targets = rendered(draw);
  CHECK(samplesWritten(targets, {1, 1}) == kAllSamples);
  CHECK(samplesWritten(targets, {2, 0}) == ofColumn);
  CHECK(samplesWritten(targets, {0, 2}) == ofRow);
  CHECK(samplesWritten(targets, {2, 2}) == (ofColumn & ofRow));
  CHECK(targets.at({2, 0}).colours[0][0] == 4 * share);
}

TEST_CASE("depth and stencil are tested at each sample", "[pipeline][multisample]") {
  const bool testsLate = GENERATE(false, true);
  Draw draw = countingSamples({4, 2});
  draw.state.depth.test = true;
  draw.state.stencil = {testsLate, {.onPass = StencilOp::Increment}};
  placeRectangle(draw, 4, 2, 0, 1);
  const Targets targets = makeTargets(draw.layout);
  clearTargets(targets, {.depth = 1.5F / 4});
  renderDraw(draw, targets, {.threads = 1});
  CHECK(digitsOf(targets) == "42..\n42..\n");
  const PixelSamples samples = targets.at({1, 1}).samples.value();
  CHECK(samples.depths == Samples<float>{1.375F / 4, 1.5F / 4, 1.125F / 4, 1.5F / 4});
  CHECK(targets.at({1, 1}).depth == 1.375F / 4);
  if (testsLate) CHECK(samples.stencils == Samples<std::uint8_t>{1, 0, 1, 0});
}

TEST_CASE("a fragment that misses the pixel's centre is still shaded there", "[pipeline][multisample]") {
  Draw draw = countingSamples({4, 4}, kPlainFragment);
  placeAt(draw, {{0, 0, 0, 1}, {1.25F, 0, 0, 1}, {1.25F, 4, 0, 1}});
  feed(draw, "value", {{0, 0, 0, 0}, {5, 0, 0, 0}, {5, 0, 0, 0}});  // Four times x.
  const std::vector<FragmentRecord> history = pixelHistory(draw, {1, 0}, makeTargets(draw.layout).at({}), {});
  REQUIRE(history.size() == 1);
  CHECK(history[0].written == 0b0100);
  CHECK(history[0].colours[0].value()[0] == Approx(6));
  CHECK(history[0].after.colours[0][0] == Approx(1.5));
  CHECK(describeFragment(draw, {1, 0}, {}, {}).value().isExtrapolated);
  CHECK_FALSE(describeFragment(draw, {0, 0}, {}, {}).value().isExtrapolated);
}

TEST_CASE("a multisampled line is a rectangle, and a point is a square", "[pipeline][multisample]") {
  Draw draw = countingSamples({4, 4});
  draw.geometry.topology = Topology::Lines;
  placeAt(draw, {{1, 1, 0, 1}, {3.5F, 1, 0, 1}});
  CHECK(digitsOf(rendered(draw)) == "....\n....\n.221\n.221\n");
  draw.state.lineWidth = 1.5F;
  placeAt(draw, {{2, 3, 0, 1}, {2, 1, 0, 1}});
  CHECK(digitsOf(rendered(draw)) == "....\n.33.\n.33.\n....\n");
  draw.geometry.topology = Topology::Points;
  placeAt(draw, {{2, 2, 0, 1}});
  CHECK(digitsOf(rendered(draw)) == "....\n.11.\n.11.\n....\n");
}

TEST_CASE("blends and clears reach each sample apart", "[pipeline][multisample]") {
  Draw draw = countingSamples({2, 1});
  placeRectangle(draw, 1.5F, 1);
  const Targets targets = rendered(draw);
  draw.state.blend = {true, {.source = BlendFactor::TargetColour, .target = BlendFactor::One}};
  placeRectangle(draw, 2, 0.5F);
  renderDraw(draw, targets, {.threads = 1});
  clearTargets(targets, {.colour = Colour{9, 9, 9, 9}, .colourMask = {false, true, true, true}});
  const PixelState pixel = targets.at({1, 0});
  CHECK(pixel.samples.value().colours[0] == Samples<Colour>{{{20, 9, 9, 9}, {0, 9, 9, 9}, {4, 9, 9, 9}, {0, 9, 9, 9}}});
  CHECK(pixel.colours[0] == Colour{6, 9, 9, 9});
}

TEST_CASE("alpha to coverage keeps more samples as alpha grows, and the others keep their depth",
          "[pipeline][multisample]") {
  Draw draw = countingSamples({5, 1}, "out vec4 color; void main() { color = vec4(4, 0, 0, gl_FragCoord.x / 5.0); }");
  draw.state.alphaToCoverage = true;
  draw.state.depth.test = GENERATE(false, true);
  placeRectangle(draw, 5, 1);
  const Targets targets = rendered(draw);
  CHECK(digitsOf(targets) == ".1234\n");
  if (draw.state.depth.test) CHECK(targets.at({2, 0}).samples.value().depths == Samples<float>{0.5F, 0.5F, 1, 1});
  const PixelState blank = makeTargets(draw.layout).at({});
  CHECK(pixelHistory(draw, {0, 0}, blank, {}).at(0).fate == Fate::Alpha);
  draw.layout.samples = 1;
  CHECK(digitsOf(rendered(draw)) == "44444\n");
}

TEST_CASE("a multisampled target of integers shows its first sample", "[pipeline][multisample]") {
  Draw draw = countingSamples({3, 2}, "out ivec4 color; void main() { color = ivec4(4); }");
  draw.layout.colours = {ColourFormat{Encoding::Int32}};
  placeRectangle(draw, 1.25F, 1.25F);
  CHECK(digitsOf(rendered(draw)) == "4..\n4..\n");
}

}  // namespace fragstep::testing
