#include <set>
#include <utility>

#include "interpreter/pipeline/tile.h"
#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("a tile's lanes cover its pixels once, in quads", "[machine]") {
  const Tile tile{.corner = {16, 8}};
  std::set<std::pair<int, int>> seen;
  for (int lane = 0; lane < kLanes; ++lane) seen.emplace(tile.pixelOf(lane).x, tile.pixelOf(lane).y);
  CHECK(seen.size() == kLanes);
  CHECK(tile.pixelOf(3) == Pixel{17, 9});
  CHECK(tile.pixelOf(kLanes - 1) == Pixel{31, 15});
}

}  // namespace fragstep
