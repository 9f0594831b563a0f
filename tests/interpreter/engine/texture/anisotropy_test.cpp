#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "interpreter/engine/texture/footprint.h"
#include "tests/interpreter/engine/texture/texture_fixture.h"
#include "tests/support/catch.h"

namespace fragstep::test {
namespace {

constexpr int kNumberedSide = 16;
const ir::TextureOp kByGradients{.level = ir::TextureOp::Level::Gradient, .sampler = {.dimension = ir::Dimension::Two}};

TextureBinding anisotropicBinding(float anisotropy) {
  return {.texture = numberedTexture(ir::Dimension::Two, kNumberedSide, kNumberedSide, 1),
          .filter = Filter::Mipmap,
          .rules = SamplerRules{.levels = SamplerRules::Levels::Blended, .anisotropy = anisotropy}};
}

// The place, and then the gradients in x and in y, all in texels.
std::vector<LaneWords> operandsInTexels(const std::array<float, 6>& texels) {
  std::vector<LaneWords> operands(texels.size());
  for (std::size_t slot = 0; slot < texels.size(); ++slot) operands[slot] = inAllLanes(texels[slot] / kNumberedSide);
  return operands;
}

float meanAlphaIn(const TextureBinding& binding, int x0, int y0, int width, int height) {
  float sum = 0;
  for (int y = y0; y < y0 + height; ++y) {
    for (int x = x0; x < x0 + width; ++x) sum += binding.texture->levels()[0].texels[y * kNumberedSide + x][3];
  }
  return sum / static_cast<float>(width * height);
}

TEST_CASE("an anisotropic read is the mean of the texels in a long footprint", "[texture]") {
  const auto alphaOf = [](const TextureBinding& binding, const std::array<float, 6>& texels) {
    return accessLanes(kByGradients, binding, operandsInTexels(texels))[3].number(0);
  };
  const TextureBinding enough = anisotropicBinding(GENERATE(4.0F, 16.0F));
  CHECK(alphaOf(enough, {8, 5.5F, 4, 0, 0, 1}) == Approx(meanAlphaIn(enough, 6, 5, 4, 1)));
  CHECK(alphaOf(enough, {5.5F, 8, 0, -4, 1, 0}) == Approx(meanAlphaIn(enough, 5, 6, 1, 4)));
  CHECK(alphaOf(enough, {8, 5, 0, 2, 8, 0}) == Approx(meanAlphaIn(enough, 4, 4, 8, 2)));
  // With too few samples, a coarser level makes the footprint broader.
  const TextureBinding tooFew = anisotropicBinding(2);
  CHECK(alphaOf(tooFew, {8, 5, 4, 0, 0, 1}) == Approx(meanAlphaIn(tooFew, 6, 4, 4, 2)));
}

TEST_CASE("anisotropy changes no bit of a footprint that is square, small, empty or not finite", "[texture]") {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const std::array<float, 6> texels = GENERATE_COPY(values<std::array<float, 6>>({{3.3F, 7.1F, 3, 0, 0, 3},
                                                                                  {3.3F, 7.1F, 0.9F, 0, 0, 0.1F},
                                                                                  {3.3F, 7.1F, 0, 0, 0, 0},
                                                                                  {3.3F, 7.1F, kNan, 0, 0, 1},
                                                                                  {3.3F, 7.1F, kInfinity, 0, 0, 1}}));
  std::vector<LaneWords> operands = operandsInTexels(texels);
  const ir::Word plain = accessLanes(kByGradients, anisotropicBinding(1), operands)[3][0];
  CHECK(accessLanes(kByGradients, anisotropicBinding(16), operands)[3][0] == plain);
  // Nor does a neighbour that takes many samples.
  operands[2][1] = std::bit_cast<ir::Word>(0.5F);
  operands[5][1] = std::bit_cast<ir::Word>(0.01F);
  CHECK(accessLanes(kByGradients, anisotropicBinding(16), operands)[3][0] == plain);
}

TEST_CASE("an anisotropic read lists texels whose weights give its value", "[texture]") {
  std::minstd_rand random(5);
  const TextureBinding binding = anisotropicBinding(8);
  for (int round = 0; round < 200; ++round) {
    std::vector<LaneWords> operands(6);
    std::vector<std::array<ir::Word, kQuadLanes>> ofQuad(operands.size());
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      for (ir::Word& word : operands[slot])
        word = std::bit_cast<ir::Word>(static_cast<float>(random() % 1000) / (slot < 4 ? 1000.0F : 9000.0F));
      std::copy_n(operands[slot].begin(), kQuadLanes, ofQuad[slot].begin());
    }
    const SampleFootprint footprint = footprintOfRead(kByGradients, binding, ofQuad, 0xf, 1).value();
    float sum = 0;
    for (const SampleFootprint::Texel& texel : footprint.texels)
      sum += texel.weight * std::bit_cast<float>(texel.value[3]);
    REQUIRE(std::abs(sum - accessLanes(kByGradients, binding, operands)[3].number(1)) < 1e-4F);
  }
}

}  // namespace
}  // namespace fragstep::test
