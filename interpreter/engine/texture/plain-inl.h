// The common case, tuned: a 2D texture of colours, with no layer and no offset. Included once for each target.
//
// Working out an address is a long chain of dependent steps. So all addresses are found in one loop, where those
// chains overlap, and the texels are loaded in another. Each loop reads a single level.
#if defined(FRAGSTEP_TEXTURE_PLAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_PLAIN_INL_H
#undef FRAGSTEP_TEXTURE_PLAIN_INL_H
#else
#define FRAGSTEP_TEXTURE_PLAIN_INL_H
#endif

#include <array>
#include <cstdint>

#include "interpreter/engine/texture/results-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

HWY_INLINE bool isFlat(const ir::TextureOp& op) {
  return op.sampler.dimension == ir::Dimension::Two && !op.sampler.arrayed && !op.offset;
}

HWY_INLINE bool isPlain(const ir::TextureOp& op) {
  return isFlat(op) && op.sampler.result == ir::Scalar::Float && !op.sampler.shadow;
}

struct OneOrigin {
  const Colour* texels;
  HWY_INLINE const Colour* operator[](int /*lane*/) const { return texels; }
};

// A texel for each lane.
struct TileTexels {
  alignas(32) std::array<std::int32_t, kLanes> offsets;

  HWY_INLINE void set(int lane, Ints index) { hn::Store(floatOffsetOf(index), IntTag(), &offsets[lane]); }
  HWY_INLINE Texels load(OneOrigin origin, int lane) const { return loadTexels(origin, &offsets[lane]); }
};

struct TileFloats {
  alignas(32) std::array<float, kLanes> values;

  HWY_INLINE void set(int lane, Floats vector) { hn::Store(vector, FloatTag(), &values[lane]); }
  HWY_INLINE Floats at(int lane) const { return hn::Load(FloatTag(), &values[lane]); }
};

// Where a vector's lanes find one of the four texels around them.
struct Corner {
  OneOrigin origin;
  const std::int32_t* offsets;

  HWY_INLINE Floats load(int part) const { return loadPart(FloatTag(), origin, offsets, part); }
};

// A part at a time, so that few registers are in use. x runs fastest in `corners`.
template <int kPart>
HWY_INLINE Floats blendPart(const std::array<Corner, 4>& corners, Floats x, Floats y) {
  const Floats below = mix(corners[0].load(kPart), corners[1].load(kPart), spreadPart<kPart>(x));
  const Floats above = mix(corners[2].load(kPart), corners[3].load(kPart), spreadPart<kPart>(x));
  return mix(below, above, spreadPart<kPart>(y));
}

HWY_INLINE Channels blendCorners(const std::array<Corner, 4>& corners, Floats x, Floats y) {
  return channelsOf({blendPart<0>(corners, x, y), blendPart<1>(corners, x, y), blendPart<2>(corners, x, y),
                     blendPart<3>(corners, x, y)});
}

struct TileFootprints {
  std::array<TileTexels, 4> texels;
  TileFloats xWeight;
  TileFloats yWeight;
  // By vector. Where no lane is at an edge, only the first texels are set, and the others are their neighbours.
  std::array<bool, kLanes / kVectorLanes> isInner;

  // The red of one of the four texels. x runs fastest in `corner`.
  HWY_INLINE Floats red(const TextureLevel& level, int lane, int corner) const {
    const bool inner = isInner[static_cast<unsigned>(lane) / kVectorLanes];
    const OneOrigin origin{level.texels.data() + (inner ? corner / 2 * level.width + corner % 2 : 0)};
    return channelsOf(texels[inner ? 0 : corner].load(origin, lane))[0];
  }

  HWY_INLINE Channels blend(const Colour* low, int width, int lane) const {
    const std::int32_t* const first = &texels[0].offsets[lane];
    if (HWY_LIKELY(isInner[static_cast<unsigned>(lane) / kVectorLanes])) {
      return blendCorners({{{{low}, first}, {{low + 1}, first}, {{low + width}, first}, {{low + width + 1}, first}}},
                          xWeight.at(lane), yWeight.at(lane));
    }
    return blendCorners({{{{low}, first},
                          {{low}, &texels[1].offsets[lane]},
                          {{low}, &texels[2].offsets[lane]},
                          {{low}, &texels[3].offsets[lane]}}},
                        xWeight.at(lane), yWeight.at(lane));
  }
};

// A pass over a large texture mostly reads on to the right, where the next batch of lanes will be.
HWY_INLINE void prefetchAhead(const TextureLevel& level, const VectorList& vectors, const TileTexels& texels) {
  constexpr std::size_t kMostCachedTexels = 1 << 17;
  constexpr std::size_t kTexelsAhead = kLanes / 2;
  if (level.texels.size() <= kMostCachedTexels) return;
  for (const int lane : vectors) {
    // A vector's first and last lanes lie in the two rows of its quads.
    for (const int offset : {texels.offsets[lane], texels.offsets[lane + kVectorLanes - 1]})
      __builtin_prefetch(
          &level.texels[std::min(static_cast<std::size_t>(offset) / 4 + kTexelsAhead, level.texels.size() - 1)]);
  }
}

static HWY_NOINLINE HWY_MAYBE_UNUSED void findFootprintsAtEdge(const TextureAccess& access, const TextureLevel& level,
                                                               int lane, TileFootprints& footprints) {
  const Axis across = axisOf(splatInt(level.width));
  const Axis up = axisOf(splatInt(level.height));
  const Wrap xWrap = access.wraps[0];
  const Wrap yWrap = access.wraps[1];
  const Taps x = linearTaps(withinPeriod(floatsAt(access.coordinate[0], lane), xWrap), across, xWrap, nullptr);
  const Taps y = linearTaps(withinPeriod(floatsAt(access.coordinate[1], lane), yWrap), up, yWrap, nullptr);
  footprints.xWeight.set(lane, x.weight);
  footprints.yWeight.set(lane, y.weight);
  const Ints low = y.first * across.count;
  const Ints high = y.second * across.count;
  footprints.texels[0].set(lane, low + x.first);
  footprints.texels[1].set(lane, low + x.second);
  footprints.texels[2].set(lane, high + x.first);
  footprints.texels[3].set(lane, high + x.second);
}

// Equals withinPeriod wherever its taps lie inside the texture, which those of NaN or a huge number never do.
template <bool kRepeats>
HWY_INLINE Floats innerCoordinate(TextureAccess::Operand operand, int lane) {
  const Floats s = hn::BitCast(FloatTag(), hn::LoadU(hn::RebindToUnsigned<FloatTag>(), operand + lane));
  return kRepeats ? s - hn::Floor(s) : s;
}

// Returns the vectors that it could not serve, since they have a lane at an edge or beyond.
template <bool kRepeats>
HWY_INLINE VectorList findInnerFootprints(const TextureAccess& access, const TextureLevel& level,
                                          const VectorList& vectors, TileFootprints& footprints) {
  const Axis across = axisOf(splatInt(level.width));
  const Axis up = axisOf(splatInt(level.height));
  const TextureAccess::Operand us = access.coordinate[0];
  const TextureAccess::Operand vs = access.coordinate[1];
  VectorList atEdge;
  for (const int lane : vectors) {
    const Taps x = unwrappedTaps(innerCoordinate<kRepeats>(us, lane), across);
    const Taps y = unwrappedTaps(innerCoordinate<kRepeats>(vs, lane), up);
    footprints.xWeight.set(lane, x.weight);
    footprints.yWeight.set(lane, y.weight);
    footprints.texels[0].set(lane, y.first * across.count + x.first);
    // An index is inside if it is not negative, and is less than the count.
    const Ints inside = hn::AndNot(hn::Or(x.first, y.first), hn::And(x.second - across.count, y.second - up.count));
    const bool isInner = hn::AllTrue(IntTag(), inside < splatInt(0));
    footprints.isInner[static_cast<unsigned>(lane) / kVectorLanes] = isInner;
    atEdge.addIf(!isInner, lane);
  }
  return atEdge;
}

static HWY_NOINLINE HWY_MAYBE_UNUSED void findFootprints(const TextureAccess& access, const TextureLevel& level,
                                                         const VectorList& vectors, TileFootprints& footprints) {
  const bool repeats = access.wraps[0] == Wrap::Repeat && access.wraps[1] == Wrap::Repeat;
  const VectorList atEdge = repeats ? findInnerFootprints<true>(access, level, vectors, footprints)
                                    : findInnerFootprints<false>(access, level, vectors, footprints);
  for (const int lane : atEdge) findFootprintsAtEdge(access, level, lane, footprints);
}

HWY_INLINE void samplePlainLinear(const TextureAccess& access) {
  const VectorList vectors(access.lanes);
  TileFootprints footprints;
  findFootprints(access, access.levels[0], vectors, footprints);
  prefetchAhead(access.levels[0], vectors, footprints.texels[0]);
  // In locals, since any store might change `access` for all that the compiler knows.
  const Colour* const texels = access.levels[0].texels.data();
  const int width = access.levels[0].width;
  const std::array results{access.results[0], access.results[1], access.results[2], access.results[3]};
  for (const int lane : vectors) {
    const Channels colour = footprints.blend(texels, width, lane);
    HWY_UNROLL(4)
    for (std::size_t channel = 0; channel < 4; ++channel)
      storeBits(withOneNan(colour[channel]), results[channel] + lane);
  }
}

// Levels are added from the finest. `past` is how far the level of detail lies beyond the previous level.
HWY_INLINE Floats addLevel(const ir::Word* soFar, int lane, Floats sample, Floats past) {
  const Floats finer = floatsAt(soFar, lane);
  const Floats blend = hn::IfThenElse(past > splat(0), mix(finer, sample, past), finer);
  return hn::IfThenElse(past >= splat(1), sample, blend);
}

HWY_INLINE void samplePlainMipmap(const TextureAccess& access) {
  const VectorList active(access.lanes);
  TileFloats details;
  Floats finest = splat(static_cast<float>(access.levels.size()));
  Floats coarsest = splat(0);
  for (const int lane : active) {
    const Floats detail = clampedDetail(access, detailAt(access, lane));
    details.set(lane, detail);
    finest = hn::Min(finest, detail);
    coarsest = hn::Max(coarsest, detail);
  }

  TileFootprints footprints;
  const auto first = static_cast<int>(hn::GetLane(hn::MinOfLanes(FloatTag(), finest)));
  const auto last = static_cast<int>(hn::GetLane(hn::Ceil(hn::MaxOfLanes(FloatTag(), coarsest))));
  for (int level = first; level <= last; ++level) {
    const Floats previous = splat(static_cast<float>(level - 1));
    const Floats next = splat(static_cast<float>(level + 1));
    VectorList vectors;
    for (const int lane : active)
      vectors.addIf(math::any(hn::And(details.at(lane) > previous, details.at(lane) < next)), lane);
    findFootprints(access, access.levels[level], vectors, footprints);
    for (const int lane : vectors) {
      const Channels sample = footprints.blend(access.levels[level].texels.data(), access.levels[level].width, lane);
      const Floats past = details.at(lane) - previous;
      storeBlend(
          access, lane,
          {addLevel(access.results[0], lane, sample[0], past), addLevel(access.results[1], lane, sample[1], past),
           addLevel(access.results[2], lane, sample[2], past), addLevel(access.results[3], lane, sample[3], past)});
    }
  }
}

HWY_INLINE void copyBaseTexels(const TextureAccess& access, const VectorList& vectors, const TileTexels& texels) {
  const OneOrigin origin{access.levels[0].texels.data()};
  prefetchAhead(access.levels[0], vectors, texels);
  if (isPlain(access.op)) {
    for (const int lane : vectors) storeChannels(access, lane, channelsOf(texels.load(origin, lane)));
  } else {
    for (const int lane : vectors) storeTexels(access, lane, channelsOf(texels.load(origin, lane)));
  }
}

HWY_INLINE void samplePlainNearest(const TextureAccess& access) {
  const Axis across = axisOf(splatInt(access.levels[0].width));
  const Axis up = axisOf(splatInt(access.levels[0].height));
  const Wrap xWrap = access.wraps[0];
  const Wrap yWrap = access.wraps[1];
  const VectorList vectors(access.lanes);
  TileTexels texels;
  for (const int lane : vectors) {
    const Ints x = nearestTap(withinPeriod(floatsAt(access.coordinate[0], lane), xWrap), across, xWrap, nullptr);
    const Ints y = nearestTap(withinPeriod(floatsAt(access.coordinate[1], lane), yWrap), up, yWrap, nullptr);
    texels.set(lane, y * across.count + x);
  }
  copyBaseTexels(access, vectors, texels);
}

// Does nothing, and returns false, if a lane asks for any level but the base.
HWY_INLINE bool fetchPlain(const TextureAccess& access) {
  const Ints width = splatInt(access.levels[0].width);
  const Ints lastRow = splatInt(access.levels[0].height - 1);
  const VectorList vectors(access.lanes);
  TileTexels texels;
  Ints coarsest = splatInt(0);
  for (const int lane : vectors) {
    const Ints x = clamped(intsAt(access.coordinate[0], lane), splatInt(0), width - splatInt(1));
    texels.set(lane, clamped(intsAt(access.coordinate[1], lane), splatInt(0), lastRow) * width + x);
    coarsest = hn::Max(coarsest, intsAt(access.levelOrBias, lane));
  }
  if (access.levels.size() > 1 && !hn::AllTrue(IntTag(), coarsest == splatInt(0))) return false;
  copyBaseTexels(access, vectors, texels);
  return true;
}

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
