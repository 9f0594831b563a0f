// Lists the texels that one lane reads, in place of reading them. Included once for each target.
#if defined(FRAGSTEP_TEXTURE_FOOTPRINT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_FOOTPRINT_INL_H
#undef FRAGSTEP_TEXTURE_FOOTPRINT_INL_H
#else
#define FRAGSTEP_TEXTURE_FOOTPRINT_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "interpreter/engine/texture/filtering-inl.h"
#include "interpreter/engine/texture/footprint.h"
#include "interpreter/engine/texture/results-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

// All lanes of the access hold the same operands, so the first lane stands for them.
class FootprintLister {
 public:
  FootprintLister(const TextureAccess& access, SampleFootprint& footprint) : access_(access), footprint_(footprint) {}

  void list() {
    if (access_.op.kind == ir::TextureOp::Kind::Fetch) return listFetch();
    const Position position = positionAt(access_, 0);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const float s = hn::GetLane(position.coordinate[axis]);
      footprint_.point[axis] = access_.wraps[axis] == Wrap::Mirror && s > 1 ? 2 - s : s;
    }
    if (access_.xGradient[0] != nullptr) {
      const Triple across = gradientInTexels(access_, tripleAt(access_.xGradient, 0), 0);
      const Triple up = gradientInTexels(access_, tripleAt(access_.yGradient, 0), 0);
      footprint_.gradients = {
          {{hn::GetLane(across[0]), hn::GetLane(across[1])}, {hn::GetLane(up[0]), hn::GetLane(up[1])}}};
    }
    footprint_.wantedLevel = hn::GetLane(detailAt(access_, 0));
    const bool gathers = access_.op.kind == ir::TextureOp::Kind::Gather;
    const bool mipmapped = usesMipmaps(access_.filter) && !gathers;
    if (!gathers && (access_.op.sampler.result != ir::Scalar::Float || !blendsTexels(access_.filter))) {
      listNearest(position, mipmapped ? hn::GetLane(nearestInts(clampedDetail(access_, detailAt(access_, 0)))) : 0);
    } else if (mipmapped) {
      const Taps levels = levelTaps(access_, 0);
      const float coarser = hn::GetLane(levels.weight);
      listLinear(position, hn::GetLane(levels.first), 1 - coarser);
      if (coarser > 0) listLinear(position, hn::GetLane(levels.second), coarser);
      footprint_.level = static_cast<float>(hn::GetLane(levels.first)) + coarser;
    } else {
      listLinear(position, 0, 1);
    }
    const bool isCube = access_.op.sampler.dimension == ir::Dimension::Cube;
    const auto heaviest = std::ranges::max_element(footprint_.texels, {}, [&](const SampleFootprint::Texel& texel) {
      return texel.level == footprint_.texels.front().level ? texel.weight : 0;
    });
    footprint_.slice = isCube ? hn::GetLane(position.slice) : heaviest->slice;
  }

 private:
  using Tap = std::pair<int, float>;  // An index along one axis, and its weight.

  static std::vector<Tap> both(const Taps& taps) {
    const float second = hn::GetLane(taps.weight);
    return {{hn::GetLane(taps.first), 1 - second}, {hn::GetLane(taps.second), second}};
  }

  void add(SampleFootprint::Texel texel) {
    const auto same = std::ranges::find_if(footprint_.texels, [&](const SampleFootprint::Texel& other) {
      return other.level == texel.level && other.x == texel.x && other.y == texel.y && other.slice == texel.slice;
    });
    if (access_.op.kind == ir::TextureOp::Kind::Gather) {
      texel.weight = 1;
    } else if (same != footprint_.texels.end()) {
      same->weight += texel.weight;
      return;
    }
    const Channels stored = texelsAt(levelsAt(access_.levels, splatInt(texel.level)), splatInt(texel.x),
                                     splatInt(texel.y), splatInt(texel.slice));
    const ir::Scalar scalar = access_.op.sampler.result;
    for (std::size_t c = 0; c < stored.size(); ++c) {
      Floats value = stored[c];
      if (access_.reference != nullptr) value = comparedDepths(access_, floatsAt(access_.reference, 0), stored[0]);
      if (scalar != ir::Scalar::Float && access_.kind != TexelKind::IntegerBits) value = asInteger(value, scalar);
      texel.value[c] = std::bit_cast<ir::Word>(hn::GetLane(math::bitsOf(value)));
    }
    footprint_.texels.push_back(texel);
  }

  void listFetch() {
    const FetchedTexel texel = fetchedTexel(access_, 0);
    const int level = hn::GetLane(texel.levelIndex);
    add({level, hn::GetLane(texel.x), hn::GetLane(texel.y), hn::GetLane(texel.slice)});
    footprint_.point = {hn::GetLane((toFloats(texel.x) + splat(0.5F)) / texel.level.x.length),
                        hn::GetLane((toFloats(texel.y) + splat(0.5F)) / texel.level.y.length)};
    footprint_.slice = hn::GetLane(texel.slice);
    footprint_.level = footprint_.wantedLevel = static_cast<float>(level);
  }

  void listNearest(const Position& position, int level) {
    const LaneLevels levels = levelsAt(access_.levels, splatInt(level));
    const std::array<Ints, 3> texel = nearestTexel(access_, position, levels);
    const float weight = access_.border ? hn::GetLane(shareInside(access_, position, levels, false)) : 1;
    add({level, hn::GetLane(texel[0]), hn::GetLane(texel[1]), hn::GetLane(texel[2]), weight});
    footprint_.level = static_cast<float>(level);
  }

  void listLinear(const Position& position, int index, float share) {
    const LaneLevels level = levelsAt(access_.levels, splatInt(index));
    if (access_.op.sampler.dimension == ir::Dimension::Cube) return listOnCube(position, level, index, share);
    const auto along = [&](std::size_t axis, const Axis& extent) {
      std::vector<Tap> taps =
          both(linearTaps(position.coordinate[axis], extent, access_.wraps[axis], offsetOf(access_, position, axis)));
      // A tap on the border is listed as the nearest texel, with no weight.
      const int first = hn::GetLane(unwrappedTaps(position.coordinate[axis], extent).first + position.offset[axis]);
      if (access_.border && taps[0].first != first) taps[0].second = 0;
      if (access_.border && taps[1].first != first + 1) taps[1].second = 0;
      return taps;
    };
    const bool isVolume = access_.op.sampler.dimension == ir::Dimension::Three;
    for (const Tap& z : isVolume ? along(2, level.z) : std::vector<Tap>{{hn::GetLane(position.slice), 1.0F}}) {
      for (const Tap& y : along(1, level.y)) {
        for (const Tap& x : along(0, level.x))
          add({index, x.first, y.first, z.first, share * x.second * y.second * z.second});
      }
    }
  }

  // The texel past a corner is the mean of the other three, which therefore share its weight.
  void listOnCube(const Position& position, const LaneLevels& level, int index, float share) {
    const int face = hn::GetLane(position.face);
    const int firstFace = hn::GetLane(position.slice) - face;
    std::vector<SampleFootprint::Texel> texels;
    float pastCorner = 0;
    for (const Tap& y : both(unwrappedTaps(position.coordinate[1], level.y))) {
      for (const Tap& x : both(unwrappedTaps(position.coordinate[0], level.x))) {
        const float weight = share * x.second * y.second;
        if (const std::optional<CubeTexel> texel =
                acrossCubeEdge({face, x.first, y.first}, hn::GetLane(level.x.count))) {
          texels.push_back({index, texel->x, texel->y, firstFace + texel->face, weight});
        } else {
          pastCorner = weight;
        }
      }
    }
    for (SampleFootprint::Texel& texel : texels) {
      texel.weight += pastCorner / 3;
      add(texel);
    }
  }

  const TextureAccess& access_;
  SampleFootprint& footprint_;
};

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
