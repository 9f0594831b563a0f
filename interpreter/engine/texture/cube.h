#pragma once

#include <optional>

namespace fragstep {

inline constexpr int kCubeFaces = 6;

struct CubeTexel {
  int face = 0;
  int x = 0;
  int y = 0;

  bool operator==(const CubeTexel&) const = default;
};

// Takes a texel at most one step outside its face to the face that holds it. Past a corner there is none.
std::optional<CubeTexel> acrossCubeEdge(CubeTexel texel, int side);

}  // namespace fragstep
