#include "interpreter/engine/texture/texture.h"

#include <set>
#include <tuple>

#include "core/support/error.h"
#include "interpreter/engine/texture/cube.h"
#include "tests/interpreter/engine/texture/texture_fixture.h"
#include "tests/support/catch.h"

namespace fragstep::test {

TEST_CASE("mipmaps halve each axis down to one texel, but not layers", "[texture]") {
  const auto array = numberedTexture(ir::Dimension::Two, 8, 2, 3);
  REQUIRE(array->levels().size() == 4);
  const TextureLevel& last = array->levels().back();
  CHECK(std::tuple(last.width, last.height, last.depth) == std::tuple(1, 1, 3));
  CHECK(std::tuple(last.texels[2][0], last.texels[2][1], last.texels[2][2]) == std::tuple(3.5F, 0.5F, 2.0F));

  const auto volume = numberedTexture(ir::Dimension::Three, 2, 2, 8);
  REQUIRE(volume->levels().size() == 4);
  CHECK(volume->levels().back().texels.size() == 1);
  CHECK(volume->levels().back().texels[0][2] == 3.5F);
}

TEST_CASE("a mipmap of odd length samples at its texels' centres", "[texture]") {
  const auto texture = numberedTexture(ir::Dimension::One, 5, 1, 1);
  const TextureLevel& half = texture->levels()[1];
  REQUIRE(half.width == 2);
  CHECK(half.texels[0][0] == 0.75F);
  CHECK(half.texels[1][0] == 3.25F);
}

TEST_CASE("a texture of an impossible shape is refused", "[texture]") {
  CHECK_THROWS_WITH(numberedTexture(ir::Dimension::Cube, 4, 2, 6), ContainsSubstring("six square faces"));
  CHECK_THROWS_AS(numberedTexture(ir::Dimension::Two, 0, 2, 1), InputError);
  CHECK_THROWS_WITH(numberedTexture(ir::Dimension::Two, 20'000, 1, 1), ContainsSubstring("limit of 16384"));
}

TEST_CASE("stepping over a cube's edge and back returns to the same texel", "[texture]") {
  constexpr int kSide = 3;
  const std::array<std::array<int, 2>, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const auto neighbour = [](CubeTexel texel, std::array<int, 2> step) {
    return acrossCubeEdge({texel.face, texel.x + step[0], texel.y + step[1]}, kSide).value();
  };
  for (int i = 0; i < kCubeFaces * kSide * kSide; ++i) {
    const CubeTexel texel{i / (kSide * kSide), i % kSide, i / kSide % kSide};
    for (const auto& out : steps) {
      int waysBack = 0;
      for (const auto& back : steps) waysBack += neighbour(neighbour(texel, out), back) == texel ? 1 : 0;
      CHECK(waysBack == 1);
    }
  }
  // On +Z, s runs along +x; on +X it runs along -z, so the two meet end to start.
  CHECK(acrossCubeEdge({4, kSide, 1}, kSide) == CubeTexel{0, 0, 1});
  CHECK_FALSE(acrossCubeEdge({4, -1, -1}, kSide).has_value());
}

}  // namespace fragstep::test
