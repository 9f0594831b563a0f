#include "interpreter/kernels/targets.h"
#include "interpreter/texture/access.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/texture/access_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/texture/filtering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {
namespace {

// The first lane of each vector in the groups that have an active lane.
class ActiveVectors {
 public:
  HWY_INLINE explicit ActiveVectors(LaneMask lanes) {
    for (int lane = 0; lane < kLanes; lane += kVectorLanes) {
      starts_[count_] = static_cast<std::uint8_t>(lane);
      count_ += lanes.group(lane / kGroupLanes) != 0 ? 1 : 0;
    }
  }

  const std::uint8_t* begin() const { return starts_.data(); }
  const std::uint8_t* end() const { return starts_.data() + count_; }

 private:
  std::array<std::uint8_t, kLanes / kVectorLanes> starts_{};
  int count_ = 0;
};

HWY_INLINE void storeBits(Floats value, ir::Word* result) {
  const hn::RebindToUnsigned<FloatTag> words;
  hn::StoreU(hn::BitCast(words, value), words, result);
}

// Which of two NaNs survives a blend depends on the target.
HWY_INLINE Floats withOneNan(Floats value) { return math::nanUnless(math::isNumber(value), value); }

HWY_INLINE void storeBlend(const TextureAccess& access, int lane, const Channels& colour) {
  storeBits(withOneNan(colour[0]), access.results[0] + lane);
  if (access.results.size() == 1) return;
  storeBits(withOneNan(colour[1]), access.results[1] + lane);
  storeBits(withOneNan(colour[2]), access.results[2] + lane);
  storeBits(withOneNan(colour[3]), access.results[3] + lane);
}

// An integer sampler reads a texel's value truncated and saturated.
HWY_INLINE Floats asInteger(Floats value, ir::Scalar scalar) {
  constexpr float kLargestInt = 0x1.fffffep30F;
  const Mask high = value > splat(scalar == ir::Scalar::Uint ? kLargestInt : math::kInfinity);
  const Floats low = value - hn::IfThenElseZero(high, splat(0x1p31F));
  const Ints truncated =
      hn::ConvertTo(IntTag(), clamped(low, splat(scalar == ir::Scalar::Uint ? 0 : -0x1p31F), splat(kLargestInt)));
  const Ints saturated = math::selectInts(low > splat(kLargestInt), splatInt(0x7fffffff), truncated);
  return hn::Or(math::fromBits(saturated), hn::IfThenElseZero(high, splat(-0.0F)));
}

HWY_INLINE void storeTexels(const TextureAccess& access, int lane, const Channels& texels) {
  const ir::Scalar scalar = access.op.sampler.result;
  for (std::size_t c = 0; c < access.results.size(); ++c) {
    storeBits(scalar == ir::Scalar::Float ? texels[c] : asInteger(texels[c], scalar), access.results[c] + lane);
  }
}

// The levels on either side of a level of detail, and the coarser one's share.
HWY_INLINE Taps levelTaps(const TextureAccess& access, int lane) {
  const Floats detail = clampedDetail(access, detailAt(access, lane));
  const Floats whole = hn::Floor(detail);
  const Ints finer = nearestInts(whole);
  return {finer, hn::Min(finer + splatInt(1), splatInt(static_cast<int>(access.levels.size()) - 1)), detail - whole};
}

// A lane with no share in the coarser level must come out as if that had not been read.
HWY_INLINE Floats mixLevel(Floats finer, Floats coarser, Floats weight) {
  return hn::IfThenElse(weight > splat(0), mix(finer, coarser, weight), finer);
}

HWY_INLINE Channels mixLevels(const Channels& finer, const Channels& coarser, Floats weight) {
  return {mixLevel(finer[0], coarser[0], weight), mixLevel(finer[1], coarser[1], weight),
          mixLevel(finer[2], coarser[2], weight), mixLevel(finer[3], coarser[3], weight)};
}

HWY_NOINLINE void samplePlainLinear(const TextureAccess& access) {
  const BaseLevel level = baseLevelOf(access.levels[0]);
  const Wrap wrap = access.wrap;
  for (const int lane : ActiveVectors(access.lanes)) {
    const Floats s = withinPeriod(floatsAt(access.coordinate[0], lane), wrap);
    const Floats t = withinPeriod(floatsAt(access.coordinate[1], lane), wrap);
    storeBlend(access, lane, plainLinear(level, s, t, wrap));
  }
}

HWY_NOINLINE void samplePlainNearest(const TextureAccess& access) {
  const BaseLevel level = baseLevelOf(access.levels[0]);
  const Wrap wrap = access.wrap;
  for (const int lane : ActiveVectors(access.lanes)) {
    const Ints x = nearestTap(withinPeriod(floatsAt(access.coordinate[0], lane), wrap), level.x, wrap, nullptr);
    const Ints y = nearestTap(withinPeriod(floatsAt(access.coordinate[1], lane), wrap), level.y, wrap, nullptr);
    storeTexels(access, lane, channelsOf(loadTexels(level.origins, y * level.x.count + x)));
  }
}

HWY_NOINLINE void samplePlainMipmap(const TextureAccess& access) {
  const Wrap wrap = access.wrap;
  const BaseLevel base = baseLevelOf(access.levels[0]);
  const ActiveVectors active(access.lanes);
  // In a loop of their own, the long chains of the logarithms overlap.
  std::array<Taps, kLanes / kVectorLanes> allTaps;
  for (const int lane : active) allTaps[lane / kVectorLanes] = levelTaps(access, lane);
  for (const int lane : active) {
    const Floats s = withinPeriod(floatsAt(access.coordinate[0], lane), wrap);
    const Floats t = withinPeriod(floatsAt(access.coordinate[1], lane), wrap);
    const Taps& taps = allTaps[lane / kVectorLanes];
    Channels colour = hn::AllTrue(IntTag(), taps.first == splatInt(0))
                          ? plainLinear(base, s, t, wrap)
                          : plainLinear(levelsAt(access.levels, taps.first), s, t, wrap);
    if (math::any(taps.weight > splat(0))) {
      colour = mixLevels(colour, plainLinear(levelsAt(access.levels, taps.second), s, t, wrap), taps.weight);
    }
    storeBlend(access, lane, colour);
  }
}

HWY_NOINLINE void sampleNearest(const TextureAccess& access) {
  LaneLevels level = levelsAt(access.levels, splatInt(0));
  for (const int lane : ActiveVectors(access.lanes)) {
    if (access.filter == Filter::Mipmap)
      level = levelsAt(access.levels, nearestInts(clampedDetail(access, detailAt(access, lane))));
    storeTexels(access, lane, nearest(access, positionAt(access, lane), level));
  }
}

HWY_NOINLINE Channels linearAt(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  return linear(access, position, level);
}

HWY_NOINLINE void sampleLinear(const TextureAccess& access) {
  const LaneLevels base = levelsAt(access.levels, splatInt(0));
  for (const int lane : ActiveVectors(access.lanes)) {
    const Position position = positionAt(access, lane);
    if (access.filter != Filter::Mipmap) {
      storeBlend(access, lane, linearAt(access, position, base));
      continue;
    }
    const Taps taps = levelTaps(access, lane);
    Channels colour = linearAt(access, position, levelsAt(access.levels, taps.first));
    if (math::any(taps.weight > splat(0))) {
      colour = mixLevels(colour, linearAt(access, position, levelsAt(access.levels, taps.second)), taps.weight);
    }
    storeBlend(access, lane, colour);
  }
}

void sample(const TextureAccess& access) {
  const ir::Opaque& sampler = access.op.sampler;
  const bool floats = sampler.result == ir::Scalar::Float;
  if (floats && sampler.dimension == ir::Dimension::Two && !sampler.arrayed && !sampler.shadow && !access.op.offset) {
    switch (access.filter) {
      case Filter::Nearest: samplePlainNearest(access); break;
      case Filter::Linear: samplePlainLinear(access); break;
      case Filter::Mipmap: samplePlainMipmap(access); break;
    }
  } else if (floats && access.filter != Filter::Nearest) {
    sampleLinear(access);
  } else {
    sampleNearest(access);  // Integers are never blended.
  }
}

HWY_INLINE Ints fetchIndex(const TextureAccess& access, int lane, std::size_t axis, Ints count) {
  const Ints index = offsetAt(access.coordinate[axis], lane) + offsetAt(access.offset[axis], lane);
  return clamped(index, splatInt(0), count - splatInt(1));
}

HWY_NOINLINE void fetch(const TextureAccess& access) {
  const bool mipmapped = access.levels.size() > 1;
  const Ints lastLevel = splatInt(static_cast<int>(access.levels.size()) - 1);
  const Ints lastLayer = splatInt(access.levels[0].depth - 1);
  LaneLevels level = levelsAt(access.levels, splatInt(0));
  for (const int lane : ActiveVectors(access.lanes)) {
    if (mipmapped) level = levelsAt(access.levels, clamped(intsAt(access.levelOrBias, lane), splatInt(0), lastLevel));
    const Ints slice = access.op.sampler.dimension == ir::Dimension::Three
                           ? fetchIndex(access, lane, 2, level.z.count)
                           : clamped(intsAt(access.layer, lane), splatInt(0), lastLayer);
    const Ints row = slice * level.y.count + fetchIndex(access, lane, 1, level.y.count);
    const Ints index = row * level.x.count + fetchIndex(access, lane, 0, level.x.count);
    storeTexels(access, lane, channelsOf(loadTexels(level.origins, index)));
  }
}

HWY_NOINLINE void gather(const TextureAccess& access) {
  const LaneLevels level = levelsAt(access.levels, splatInt(0));
  const std::size_t c = access.op.compares() ? 0 : access.op.component % 4;
  for (const int lane : ActiveVectors(access.lanes)) {
    const auto& [lowLeft, lowRight, highLeft, highRight] = footprintOf(access, positionAt(access, lane), level).texels;
    storeTexels(access, lane, {highLeft[c], highRight[c], lowRight[c], lowLeft[c]});
  }
}

HWY_NOINLINE void queryLod(const TextureAccess& access) {
  for (const int lane : ActiveVectors(access.lanes)) {
    const Floats detail = detailAt(access, lane);
    storeBits(access.filter == Filter::Mipmap ? clampedDetail(access, detail) : splat(0), access.results[0] + lane);
    storeBits(detail, access.results[1] + lane);
  }
}

}  // namespace
}  // namespace fragstep::HWY_NAMESPACE::texture

namespace fragstep::HWY_NAMESPACE {
namespace {

void readTexelsOnTarget(const TextureAccess& access) {
  switch (access.op.kind) {
    case ir::TextureOp::Kind::Fetch: texture::fetch(access); break;
    case ir::TextureOp::Kind::Gather: texture::gather(access); break;
    case ir::TextureOp::Kind::QueryLod: texture::queryLod(access); break;
    default: texture::sample(access);
  }
}

}  // namespace
}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(readTexelsOnTarget);

void readTexels(const TextureAccess& access) { HWY_DYNAMIC_DISPATCH(readTexelsOnTarget)(access); }

}  // namespace fragstep
#endif
