#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <string>

#include "interpreter/engine/machine/simd_target.h"
#include "interpreter/pipeline/stages/formats.h"
#include "tests/support/catch.h"

namespace fragstep::raster {

TEST_CASE("a batch of colours is rounded to the same bits as each colour alone, on every CPU", "[pipeline]") {
  using enum Encoding;
  const ColourFormat format = GENERATE(ColourFormat{Unorm8, 4}, ColourFormat{Unorm8, 2}, ColourFormat{Snorm8, 3},
                                       ColourFormat{Unorm565, 4}, ColourFormat{Unorm16, 1}, ColourFormat{Float16, 4});
  const ColourRounding rounding(format);
  for (const std::string& name : simdTargets()) {
    const ScopedSimdTarget target(name);
    std::mt19937 random(7);
    for (int batch = 0; batch < 40; ++batch) {
      std::array<Colour, kLanes> given{};
      // Any bits, which include NaNs; and multiples of 2^-12, among which are ties.
      for (Colour& colour : given) {
        for (float& channel : colour) {
          const auto bits = static_cast<std::uint32_t>(random());
          channel = batch % 2 == 0 ? std::bit_cast<float>(bits) : static_cast<float>(bits % 16384) / 4096 - 2;
        }
      }
      std::array<Colour, kLanes> together = given;
      REQUIRE(rounding.roundAll(together));
      for (Colour& colour : given) colour = colourOf(rounding.rounded(loadFour(colour.data())));
      CAPTURE(name, batch);
      using Bits = std::array<std::uint32_t, std::size_t{4} * kLanes>;
      CHECK((std::bit_cast<Bits>(together) == std::bit_cast<Bits>(given)));
    }
  }
}

}  // namespace fragstep::raster
