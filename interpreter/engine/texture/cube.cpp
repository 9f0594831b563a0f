#include "interpreter/engine/texture/cube.h"

#include <array>
#include <cstdlib>

namespace fragstep {
namespace {

// The axes of space along which a face's s and t grow, and which way.
struct FaceAxes {
  int s;
  int sSign;
  int t;
  int tSign;
};
constexpr std::array<FaceAxes, kCubeFaces> kFaceAxes{
    {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1}}};

}  // namespace

std::optional<CubeTexel> acrossCubeEdge(CubeTexel texel, int side) {
  // In half texels from the cube's centre, where faces lie at plus and minus `side`.
  const int s = 2 * texel.x + 1 - side;
  const int t = 2 * texel.y + 1 - side;
  const bool pastS = std::abs(s) > side;
  const bool pastT = std::abs(t) > side;
  if (pastS && pastT) return std::nullopt;
  if (!pastS && !pastT) return texel;

  const FaceAxes& from = kFaceAxes[texel.face];
  std::array<int, 3> point{};
  point[from.s] = s * from.sSign;
  point[from.t] = t * from.tSign;
  point[texel.face / 2] = texel.face % 2 == 0 ? side - 1 : 1 - side;  // Folded over the edge.

  const int axis = pastS ? from.s : from.t;
  const int face = 2 * axis + (point[axis] < 0 ? 1 : 0);
  const FaceAxes& to = kFaceAxes[face];
  return CubeTexel{face, (point[to.s] * to.sSign + side - 1) / 2, (point[to.t] * to.tSign + side - 1) / 2};
}

}  // namespace fragstep
