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
    const bool mipmapped = access.filter == Filter::Mipmap;
    const LaneLevels level =
        levelsAt(access.levels, mipmapped ? nearestInts(clampedDetail(access, detailAt(access, lane))) : splatInt(0));
    storeTexels(access, lane, nearest(access, positionAt(access, lane), level));
  }
}

HWY_NOINLINE Channels linearAt(const TextureAccess& access, const Position& position, const LaneLevels& level) {
  return linear(access, position, level);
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

void sample(const TextureAccess& access) {
  if (isPlain(access.op)) {
    switch (access.filter) {
      case Filter::Nearest: samplePlainNearest(access); break;
      case Filter::Linear: samplePlainLinear(access); break;
      case Filter::Mipmap: samplePlainMipmap(access); break;
    }
  } else if (access.op.sampler.result == ir::Scalar::Float && access.filter != Filter::Nearest) {
    sampleLinear(access);
  } else {
    sampleNearest(access);  // Integers are never blended.
  }
}

HWY_NOINLINE void fetch(const TextureAccess& access) {
  if (isPlain(access.op) && fetchPlain(access)) return;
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
