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

// Maps a texel just outside its face to the neighbouring face's texel. Past a corner there is no such texel.
std::optional<CubeTexel> acrossCubeEdge(CubeTexel texel, int side);

}  // namespace fragstep
