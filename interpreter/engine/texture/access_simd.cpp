#include "interpreter/engine/kernels/targets.h"
#include "interpreter/engine/texture/access.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/texture/access_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/texture/filtering-inl.h"
#include "interpreter/engine/texture/footprint-inl.h"
#include "interpreter/engine/texture/plain-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {
namespace {

// A lane that gives the coarser level no weight must come out as if that level had not been read.
HWY_INLINE Floats mixLevel(Floats finer, Floats coarser, Floats weight) {
  return hn::IfThenElse(weight > splat(0), mix(finer, coarser, weight), finer);
}

HWY_INLINE Channels mixLevels(const Channels& finer, const Channels& coarser, Floats weight) {
  return {mixLevel(finer[0], coarser[0], weight), mixLevel(finer[1], coarser[1], weight),
          mixLevel(finer[2], coarser[2], weight), mixLevel(finer[3], coarser[3], weight)};
}

HWY_NOINLINE void sampleNearest(const TextureAccess& access) {
  for (const int lane : VectorList(access.lanes)) {
    const bool mipmapped = usesMipmaps(access.filter);
    const LaneLevels level =
        levelsAt(access.levels, mipmapped ? nearestInts(clampedDetail(access, detailAt(access, lane))) : splatInt(0));
    storeTexels(access, lane, nearest(access, positionAt(access, lane), level));
  }
}

HWY_NOINLINE Channels linearAt(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  const Channels read = linear(access, position, level);
  return access.reference != nullptr ? read : withBorder(access, position, level, true, read);
}

HWY_NOINLINE void sampleLinear(const TextureAccess& access) {
  const LaneLevels base = levelsAt(access.levels, splatInt(0));
  for (const int lane : VectorList(access.lanes)) {
    const Position position = positionAt(access, lane);
    if (access.filter != Filter::Mipmap) {
      storeBlend(access, lane, linearAt(access, position, base));
      continue;
    }
    const Taps taps = levelTaps(access, lane);
    const Channels finer = linearAt(access, position, levelsAt(access.levels, taps.first));
    if (math::any(taps.weight > splat(0))) {
      storeBlend(access, lane,
                 mixLevels(finer, linearAt(access, position, levelsAt(access.levels, taps.second)), taps.weight));
    } else {
      storeBlend(access, lane, finer);
    }
  }
}

HWY_NOINLINE void samplePlainWithBorder(const TextureAccess& access) {
  const bool blends = access.filter == Filter::Linear;
  const LaneLevels base = levelsAt(access.levels, splatInt(0));
  const VectorList vectors(access.lanes);
  // Worked out first, since the results may overwrite the coordinates.
  std::array<ir::Word, kLanes> shares{};
  for (const int lane : vectors)
    storeBits(shareInside(access, positionAt(access, lane), base, blends), shares.data() + lane);
  blends ? samplePlainLinear(access) : samplePlainNearest(access);
  for (const int lane : vectors) {
    for (ir::Word* result : access.results)
      storeBits(scaledBy(floatsAt(shares.data(), lane), floatsAt(result, lane)), result + lane);
  }
}

HWY_NOINLINE void sampleFlatShadow(const TextureAccess& access) {
  const TextureLevel& level = access.levels[0];
  const VectorList vectors(access.lanes);
  TileFootprints footprints;
  findFootprints(access, level, vectors, footprints);
  for (const int lane : vectors) {
    const Floats reference = floatsAt(access.reference, lane);
    const Floats x = footprints.xWeight.at(lane);
    const Floats below = mix(comparedDepths(access, reference, footprints.red(level, lane, 0)),
                             comparedDepths(access, reference, footprints.red(level, lane, 1)), x);
    const Floats above = mix(comparedDepths(access, reference, footprints.red(level, lane, 2)),
                             comparedDepths(access, reference, footprints.red(level, lane, 3)), x);
    storeBits(withOneNan(mix(below, above, footprints.yWeight.at(lane))), access.results[0] + lane);
  }
}

void sample(const TextureAccess& access) {
  const bool plain = isPlain(access.op);
  if (plain && access.border && !usesMipmaps(access.filter)) {
    samplePlainWithBorder(access);
  } else if (plain && access.filter == Filter::Nearest) {
    samplePlainNearest(access);
  } else if (plain && access.filter == Filter::Linear) {
    samplePlainLinear(access);
  } else if (plain && access.filter == Filter::Mipmap && !access.border) {
    samplePlainMipmap(access);
  } else if (isFlat(access.op) && access.reference != nullptr && access.filter == Filter::Linear && !access.border &&
             access.results.size() == 1) {
    sampleFlatShadow(access);
  } else if (access.op.sampler.result == ir::Scalar::Float && blendsTexels(access.filter)) {
    sampleLinear(access);
  } else {
    sampleNearest(access);  // Integers are never blended.
  }
}

HWY_NOINLINE void fetch(const TextureAccess& access) {
  if (isFlat(access.op) && fetchPlain(access)) return;
  for (const int lane : VectorList(access.lanes)) {
    const FetchedTexel texel = fetchedTexel(access, lane);
    const Ints index = (texel.slice * texel.level.y.count + texel.y) * texel.level.x.count + texel.x;
    storeTexels(access, lane, channelsOf(loadTexels(texel.level, index)));
  }
}

HWY_NOINLINE void gather(const TextureAccess& access) {
  const LaneLevels level = levelsAt(access.levels, splatInt(0));
  const std::size_t c = access.op.compares() ? 0 : access.op.component % 4;
  for (const int lane : VectorList(access.lanes)) {
    const auto& [lowLeft, lowRight, highLeft, highRight] = footprintOf(access, positionAt(access, lane), level).texels;
    storeTexels(access, lane, {highLeft[c], highRight[c], lowRight[c], lowLeft[c]});
  }
}

HWY_NOINLINE void queryLod(const TextureAccess& access) {
  for (const int lane : VectorList(access.lanes)) {
    const Floats detail = detailAt(access, lane);
    storeBits(usesMipmaps(access.filter) ? clampedDetail(access, detail) : splat(0), access.results[0] + lane);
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

void listTexelsOnTarget(const TextureAccess& access, SampleFootprint& footprint) {
  texture::FootprintLister(access, footprint).list();
}

}  // namespace
}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(readTexelsOnTarget);
HWY_EXPORT(listTexelsOnTarget);

void readTexels(const TextureAccess& access) { HWY_DYNAMIC_DISPATCH(readTexelsOnTarget)(access); }

SampleFootprint listTexels(const TextureAccess& access) {
  SampleFootprint footprint;
  HWY_DYNAMIC_DISPATCH(listTexelsOnTarget)(access, footprint);
  return footprint;
}

}  // namespace fragstep
#endif
