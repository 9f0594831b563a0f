// Reads and filters one level. Included once for each target.
#if defined(FRAGSTEP_TEXTURE_FILTERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_FILTERING_INL_H
#undef FRAGSTEP_TEXTURE_FILTERING_INL_H
#else
#define FRAGSTEP_TEXTURE_FILTERING_INL_H
#endif

#include <array>
#include <cstddef>
#include <optional>

#include "interpreter/engine/texture/addressing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

// Where a vector's lanes sample, whichever level they read. A 1D texture is read as a 2D texture.
struct Position {
  Triple coordinate;  // Within the first period; on a cube, within the face.
  Ints slice;         // The layer; on a cube, the face's layer.
  Ints face;
  std::array<Ints, 3> offset;
  Floats reference;
};

HWY_INLINE Position positionAt(const TextureAccess& access, int lane) {
  const Triple given = tripleAt(access.coordinate, lane);
  const bool cube = access.op.sampler.dimension == ir::Dimension::Cube;
  const int layers = cube ? access.levels[0].depth / kCubeFaces : access.levels[0].depth;
  const Ints layer =
      nearestInts(clamped(floatsAt(access.layer, lane), splat(0), splat(static_cast<float>(layers - 1))));
  Position position{
      given,
      layer,
      splatInt(0),
      {offsetAt(access.offset[0], lane), offsetAt(access.offset[1], lane), offsetAt(access.offset[2], lane)},
      floatsAt(access.reference, lane)};
  if (cube) {
    const CubeFace face(given);
    const Triple point = face.local(given);
    position.coordinate = {faceCoordinate(point[0], point[2]), faceCoordinate(point[1], point[2]), splat(0)};
    position.face = face.index();
    position.slice = layer * splatInt(kCubeFaces) + position.face;
    return position;
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
    position.coordinate[axis] = withinPeriod(given[axis], access.wraps[axis]);
  if (access.op.axes() == 1) position.coordinate[1] = splat(0.5F);
  return position;
}

HWY_INLINE const Ints* offsetOf(const TextureAccess& access, const Position& position, std::size_t axis) {
  return access.op.offset ? &position.offset[axis] : nullptr;
}

HWY_INLINE Texels loadTexels(const LaneLevels& level, Ints index) {
  LaneInts offsets(floatOffsetOf(index));
  // Reading the offsets back from memory is quicker than the lane extractions that a compiler would choose.
  asm("" : "+m"(offsets.values));
  return loadTexels(level.origins, offsets.values.data());
}

static HWY_NOINLINE HWY_MAYBE_UNUSED Channels texelsAt(const LaneLevels& level, Ints x, Ints y, Ints slice) {
  return channelsOf(loadTexels(level, (slice * level.y.count + y) * level.x.count + x));
}

HWY_INLINE Floats comparedDepths(const TextureAccess& access, Floats reference, Floats depth) {
  if (access.kind == TexelKind::FixedDepths) reference = clamped(reference, splat(0), splat(1));
  switch (access.comparison) {
    case Comparison::Never: return splat(0);
    case Comparison::Less: return hn::IfThenElseZero(reference < depth, splat(1));
    case Comparison::Equal: return hn::IfThenElseZero(reference == depth, splat(1));
    case Comparison::LessOrEqual: return hn::IfThenElseZero(reference <= depth, splat(1));
    case Comparison::Greater: return hn::IfThenElseZero(reference > depth, splat(1));
    case Comparison::NotEqual: return hn::IfThenZeroElse(reference == depth, splat(1));
    case Comparison::GreaterOrEqual: return hn::IfThenElseZero(reference >= depth, splat(1));
    case Comparison::Always: break;
  }
  return splat(1);
}

HWY_INLINE Channels compared(const TextureAccess& access, const Position& position, Channels texels) {
  if (access.reference != nullptr) texels[0] = comparedDepths(access, position.reference, texels[0]);
  return texels;
}

// The x, y and slice.
HWY_INLINE std::array<Ints, 3> nearestTexel(const TextureAccess& access, const Position& position,
                                            const LaneLevels& level) {
  const ir::Dimension dimension = access.op.sampler.dimension;
  const Ints x = nearestTap(position.coordinate[0], level.x, access.wraps[0], offsetOf(access, position, 0));
  const Ints y = nearestTap(position.coordinate[1], level.y, access.wraps[1], offsetOf(access, position, 1));
  const Ints slice = dimension == ir::Dimension::Three
                         ? nearestTap(position.coordinate[2], level.z, access.wraps[2], offsetOf(access, position, 2))
                         : position.slice;
  return {x, y, slice};
}

HWY_INLINE Floats ifInside(Ints index, const Axis& axis, Floats weight) {
  return hn::IfThenElseZero(math::floatMask(hn::And(index > splatInt(-1), index < axis.count)), weight);
}

// The share of a read's weight that falls on texels and not on the border. A clamped tap outside the texture repeats
// its neighbour inside, so a read with a border is the clamped read times this share.
static HWY_NOINLINE HWY_MAYBE_UNUSED Floats shareInside(const TextureAccess& access, const Position& position,
                                                        const LaneLevels& level, bool blends) {
  const std::array<const Axis*, 3> axes{&level.x, &level.y, &level.z};
  Floats share = splat(1);
  for (std::size_t index = 0; index < access.op.axes(); ++index) {
    const Axis& axis = *axes[index];
    const Floats s = position.coordinate[index];
    const Taps taps = unwrappedTaps(s, axis);
    const Ints first = (blends ? taps.first : nearestInts(hn::Floor(s * axis.length))) + position.offset[index];
    const Floats second = blends ? taps.weight : splat(0);
    share = share * (ifInside(first, axis, splat(1) - second) + ifInside(first + splatInt(1), axis, second));
  }
  return share;
}

HWY_INLINE Floats scaledBy(Floats share, Floats value) {
  return hn::IfThenElse(share < splat(1), hn::IfThenElseZero(share > splat(0), value * share), value);
}

HWY_INLINE Channels withBorder(const TextureAccess& access, const Position& position, const LaneLevels& level,
                               bool blends, Channels clampedRead) {
  if (!access.border) return clampedRead;
  const Floats share = shareInside(access, position, level, blends);
  for (Floats& channel : clampedRead) channel = scaledBy(share, channel);
  return clampedRead;
}

HWY_INLINE Channels nearest(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  const auto [x, y, slice] = nearestTexel(access, position, level);
  return compared(access, position, withBorder(access, position, level, false, texelsAt(level, x, y, slice)));
}

// The four texels around a point, unblended: x runs fastest.
struct Footprint {
  std::array<Channels, 4> texels;
  Floats xWeight;
  Floats yWeight;
};

struct CubeTap {
  Channels texels;
  Mask pastCorner;
};

HWY_INLINE CubeTap cubeTap(const Position& position, const LaneLevels& level, Ints x, Ints y) {
  LaneInts xs(x);
  LaneInts ys(y);
  LaneInts faces(position.face);
  LaneInts corners(splatInt(0));
  const LaneInts sides(level.x.count);
  for (int lane = 0; lane < kVectorLanes; ++lane) {
    const std::optional<CubeTexel> moved =
        acrossCubeEdge({faces.values[lane], xs.values[lane], ys.values[lane]}, sides.values[lane]);
    const CubeTexel texel = moved.value_or(CubeTexel{});
    corners.values[lane] = moved ? 0 : 1;
    faces.values[lane] = texel.face;
    xs.values[lane] = texel.x;
    ys.values[lane] = texel.y;
  }
  return {texelsAt(level, xs.vector(), ys.vector(), position.slice - position.face + faces.vector()),
          math::floatMask(corners.vector() == splatInt(1))};
}

// Texels past an edge come from the next face; a texel past a corner is the mean of the other three.
HWY_INLINE Footprint cubeFootprint(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  const Taps x = unwrappedTaps(position.coordinate[0], level.x);
  const Taps y = unwrappedTaps(position.coordinate[1], level.y);
  Footprint footprint{{}, x.weight, y.weight};
  std::array<Mask, 4> pastCorner{};
  Channels sum{splat(0), splat(0), splat(0), splat(0)};
  for (std::size_t i = 0; i < 4; ++i) {
    const CubeTap tap = cubeTap(position, level, i % 2 == 0 ? x.first : x.second, i < 2 ? y.first : y.second);
    footprint.texels[i] = compared(access, position, tap.texels);
    pastCorner[i] = tap.pastCorner;
    for (std::size_t c = 0; c < 4; ++c) sum[c] = sum[c] + hn::IfThenZeroElse(tap.pastCorner, footprint.texels[i][c]);
  }
  for (std::size_t c = 0; c < 4; ++c) {
    const Floats mean = math::nanUnless(math::isNumber(sum[c]), sum[c] / splat(3));
    for (std::size_t i = 0; i < 4; ++i)
      footprint.texels[i][c] = hn::IfThenElse(pastCorner[i], mean, footprint.texels[i][c]);
  }
  return footprint;
}

static HWY_NOINLINE HWY_MAYBE_UNUSED Footprint footprintOf(const TextureAccess& access, const Position& position,
                                                           const LaneLevels& level) {
  if (access.op.sampler.dimension == ir::Dimension::Cube) return cubeFootprint(access, position, level);
  const Taps x = linearTaps(position.coordinate[0], level.x, access.wraps[0], offsetOf(access, position, 0));
  const Taps y = linearTaps(position.coordinate[1], level.y, access.wraps[1], offsetOf(access, position, 1));
  Footprint footprint{{}, x.weight, y.weight};
  for (std::size_t i = 0; i < 4; ++i) {
    Channels texels = texelsAt(level, i % 2 == 0 ? x.first : x.second, i < 2 ? y.first : y.second, position.slice);
    if (access.border) {
      const Ints column =
          unwrappedTaps(position.coordinate[0], level.x).first + position.offset[0] + splatInt(i % 2 == 0 ? 0 : 1);
      const Ints row =
          unwrappedTaps(position.coordinate[1], level.y).first + position.offset[1] + splatInt(i < 2 ? 0 : 1);
      const Floats inside = ifInside(column, level.x, ifInside(row, level.y, splat(1)));
      for (Floats& channel : texels) channel = scaledBy(inside, channel);
    }
    footprint.texels[i] = compared(access, position, texels);
  }
  return footprint;
}

// Gives the same bits as `linearSlice`.
HWY_INLINE Channels blended(const Footprint& footprint) {
  const auto& [lowLeft, lowRight, highLeft, highRight] = footprint.texels;
  Channels result = lowLeft;
  for (std::size_t c = 0; c < 4; ++c) {
    result[c] = mix(mix(lowLeft[c], lowRight[c], footprint.xWeight), mix(highLeft[c], highRight[c], footprint.xWeight),
                    footprint.yWeight);
  }
  return result;
}

static HWY_NOINLINE HWY_MAYBE_UNUSED Texels linearSlice(const LaneLevels& level, const Taps& x, const Taps& y,
                                                        Ints slice) {
  const Ints low = (slice * level.y.count + y.first) * level.x.count;
  const Ints high = (slice * level.y.count + y.second) * level.x.count;
  const Texels below = mix(loadTexels(level, low + x.first), loadTexels(level, low + x.second), x.weight);
  const Texels above = mix(loadTexels(level, high + x.first), loadTexels(level, high + x.second), x.weight);
  return mix(below, above, y.weight);
}

HWY_INLINE Channels linear(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  if (access.reference != nullptr) return blended(footprintOf(access, position, level));
  if (access.op.sampler.dimension == ir::Dimension::Cube) {
    const Taps x = unwrappedTaps(position.coordinate[0], level.x);
    const Taps y = unwrappedTaps(position.coordinate[1], level.y);
    const auto onFace = hn::And(hn::Min(x.first, y.first) > splatInt(-1), hn::Max(x.second, y.second) < level.x.count);
    if (!hn::AllTrue(IntTag(), onFace)) return blended(footprintOf(access, position, level));
    return channelsOf(linearSlice(level, x, y, position.slice));
  }
  const Taps x = linearTaps(position.coordinate[0], level.x, access.wraps[0], offsetOf(access, position, 0));
  const Taps y = linearTaps(position.coordinate[1], level.y, access.wraps[1], offsetOf(access, position, 1));
  if (access.op.sampler.dimension != ir::Dimension::Three) return channelsOf(linearSlice(level, x, y, position.slice));
  const Taps z = linearTaps(position.coordinate[2], level.z, access.wraps[2], offsetOf(access, position, 2));
  return channelsOf(mix(linearSlice(level, x, y, z.first), linearSlice(level, x, y, z.second), z.weight));
}

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
