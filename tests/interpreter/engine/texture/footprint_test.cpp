#include "interpreter/engine/texture/footprint.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/interpreter/engine/texture/texture_fixture.h"
#include "tests/support/catch.h"

namespace fragstep::test {
namespace {

using QuadOperands = std::vector<std::array<ir::Word, kQuadLanes>>;

// Coordinates reach past the texture's edges, and differ within the quad by up to several texels.
QuadOperands randomOperands(const ir::TextureOp& op, std::minstd_rand& random) {
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
  };
  const float spread = between(0, 1);
  QuadOperands operands(op.operandSlots() - 1);
  for (std::size_t slot = 0; slot < operands.size(); ++slot) {
    const bool isWhole = op.kind == ir::TextureOp::Kind::Fetch || (op.offset && slot >= operands.size() - op.axes());
    const float centre = between(-1.5F, 2.5F);
    for (ir::Word& word : operands[slot])
      word = isWhole ? static_cast<ir::Word>(random() % 8) - 2 : std::bit_cast<ir::Word>(centre + between(0, spread));
  }
  return operands;
}

void checkWeightedTexels(const ir::TextureOp& op, const TextureBinding& binding, std::minstd_rand& random) {
  const QuadOperands operands = randomOperands(op, random);
  std::vector<LaneWords> slots(operands.size());
  for (std::size_t slot = 0; slot < slots.size(); ++slot) std::ranges::copy(operands[slot], slots[slot].begin());
  const int lane = static_cast<int>(random() % kQuadLanes);
  const unsigned active = static_cast<unsigned>(random() % 16) | 1U << lane;
  const std::vector<LaneWords> results = accessLanes(op, binding, slots, LaneMask{{active, 0}});
  const std::optional<SampleFootprint> footprint = footprintOfRead(op, binding, operands, active, lane);
  REQUIRE(footprint);
  for (std::size_t channel = 0; channel < results.size(); ++channel) {
    float sum = 0;
    for (const SampleFootprint::Texel& texel : footprint->texels) {
      const TextureLevel& level = binding.texture->levels()[texel.level];
      const Colour stored = level.texels.at((texel.slice * level.height + texel.y) * level.width + texel.x);
      if (!op.compares()) REQUIRE(std::bit_cast<float>(texel.value[channel]) == stored[channel]);
      sum += texel.weight * std::bit_cast<float>(texel.value[channel]);
    }
    REQUIRE(std::abs(sum - results[channel].number(lane)) < 1e-4F);
  }
}

TEST_CASE("a footprint's weighted texels give the value that was sampled", "[texture]") {
  using enum ir::Dimension;
  using Level = ir::TextureOp::Level;
  std::minstd_rand random(3);
  for (const ir::Dimension dimension : {One, Two, Three, Cube}) {
    const bool cube = dimension == Cube;
    const auto texture = numberedTexture(dimension, cube ? 4 : 7, dimension == One ? 1 : 4, cube ? 12 : 3);
    for (int round = 0; round < 150; ++round) {
      ir::TextureOp op{
          .level = std::array{Level::Implicit, Level::Bias, Level::Explicit, Level::Gradient}[random() % 4],
          .offset = !cube && random() % 3 == 0};
      op.sampler.dimension = dimension;
      op.sampler.arrayed = dimension != Three && random() % 2 == 0;
      op.sampler.shadow = dimension != Three && random() % 4 == 0;
      if (!cube && !op.sampler.shadow && random() % 6 == 0) {
        op.kind = ir::TextureOp::Kind::Fetch;
        op.level = Level::Explicit;
      }
      const TextureBinding binding{texture, static_cast<Filter>(random() % 3), static_cast<Wrap>(random() % 3)};
      CAPTURE(dimension, round);
      checkWeightedTexels(op, binding, random);
    }
  }
}

TEST_CASE("a gather's footprint is four unblended texels, and a size query has none", "[texture]") {
  const TextureBinding binding{numberedTexture(ir::Dimension::Two, 4, 4, 1), Filter::Nearest, Wrap::Repeat};
  ir::TextureOp op{.kind = ir::TextureOp::Kind::Gather, .level = ir::TextureOp::Level::None};
  op.sampler.dimension = ir::Dimension::Two;
  const QuadOperands operands{{std::bit_cast<ir::Word>(1.0F)}, {std::bit_cast<ir::Word>(0.5F)}};
  const SampleFootprint footprint = footprintOfRead(op, binding, operands, 1, 0).value();
  std::vector<std::array<float, 3>> texels;
  for (const SampleFootprint::Texel& texel : footprint.texels)
    texels.push_back({static_cast<float>(texel.x), static_cast<float>(texel.y), texel.weight});
  CHECK(texels == std::vector<std::array<float, 3>>{{3, 1, 1}, {0, 1, 1}, {3, 2, 1}, {0, 2, 1}});
  op.kind = ir::TextureOp::Kind::Size;
  CHECK_FALSE(footprintOfRead(op, binding, operands, 1, 0));
}

}  // namespace
}  // namespace fragstep::test
