// Which vectors an access runs in, and how their results are stored. Included once for each target.
#if defined(FRAGSTEP_TEXTURE_RESULTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_RESULTS_INL_H
#undef FRAGSTEP_TEXTURE_RESULTS_INL_H
#else
#define FRAGSTEP_TEXTURE_RESULTS_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "interpreter/engine/texture/addressing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

// A selection of a slot's vectors, each named by its first lane.
class VectorList {
 public:
  VectorList() = default;
  // The vectors in the groups that have an active lane.
  HWY_INLINE explicit VectorList(LaneMask lanes) {
    if (lanes == LaneMask::all()) {
      starts_ = kEveryStart;
      count_ = static_cast<int>(kEveryStart.size());
      return;
    }
    int lane = 0;
    for (std::uint64_t bits : lanes.words) {
      for (int group = 0; group < kGroups / 2; ++group, bits >>= kGroupLanes) {
        for (int part = 0; part < kGroupLanes / kVectorLanes; ++part, lane += kVectorLanes)
          addIf((bits & 0xff) != 0, lane);
      }
    }
  }

  HWY_INLINE void addIf(bool wanted, int lane) {
    starts_[count_] = static_cast<std::int16_t>(lane);
    count_ += wanted ? 1 : 0;
  }
  bool empty() const { return count_ == 0; }
  const std::int16_t* begin() const { return starts_.data(); }
  const std::int16_t* end() const { return starts_.data() + count_; }

 private:
  using Starts = std::array<std::int16_t, kLanes / kVectorLanes>;
  static constexpr Starts kEveryStart = [] {
    Starts starts{};
    for (std::size_t index = 0; index < starts.size(); ++index)
      starts[index] = static_cast<std::int16_t>(index * kVectorLanes);
    return starts;
  }();

  Starts starts_{};
  int count_ = 0;
};

HWY_INLINE void storeBits(Floats value, ir::Word* result) {
  const hn::RebindToUnsigned<FloatTag> words;
  hn::StoreU(hn::BitCast(words, value), words, result);
}

HWY_INLINE void storeChannels(const TextureAccess& access, int lane, const Channels& colour) {
  storeBits(colour[0], access.results[0] + lane);
  storeBits(colour[1], access.results[1] + lane);
  storeBits(colour[2], access.results[2] + lane);
  storeBits(colour[3], access.results[3] + lane);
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
  if (scalar == ir::Scalar::Float && access.results.size() == 4) {
    storeChannels(access, lane, texels);
    return;
  }
  const bool asStored = scalar == ir::Scalar::Float || access.kind == TexelKind::IntegerBits;
  for (std::size_t c = 0; c < access.results.size(); ++c) {
    storeBits(asStored ? texels[c] : asInteger(texels[c], scalar), access.results[c] + lane);
  }
}

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
