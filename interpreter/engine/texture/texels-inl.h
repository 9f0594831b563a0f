// Loads and blends a texel for each lane. Included once for each target.
//
// Gather instructions are slow on many CPUs, so a texel is loaded whole into a 128-bit block. Texels are blended
// in that form, and turned into a vector for each channel once, at the end.
#if defined(FRAGSTEP_TEXTURE_TEXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_TEXTURE_TEXELS_INL_H
#undef FRAGSTEP_TEXTURE_TEXELS_INL_H
#else
#define FRAGSTEP_TEXTURE_TEXELS_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/intrinsics/math/vectors-inl.h"
#include "interpreter/engine/pixels/frame.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::texture {

namespace hn = hwy::HWY_NAMESPACE;
using math::Floats;
using math::FloatTag;
using math::Ints;
using math::IntTag;
using math::Mask;
using math::splat;
using math::splatInt;

inline constexpr int kVectorLanes = static_cast<int>(hn::MaxLanes(FloatTag()));

// A vector for each of red, green, blue and alpha.
using Channels = std::array<Floats, 4>;

// Block b of part p is the texel of lane 4b + p. With one lane to a vector, the parts are its channels.
struct Texels {
  Floats part0;
  Floats part1;
  Floats part2;
  Floats part3;
};

struct LaneInts {
  alignas(32) std::array<std::int32_t, kVectorLanes> values;

  HWY_INLINE explicit LaneInts(Ints vector) { hn::Store(vector, IntTag(), values.data()); }
  HWY_INLINE Ints vector() const { return hn::Load(IntTag(), values.data()); }
};

HWY_INLINE Ints floatOffsetOf(Ints texelIndex) { return hn::ShiftLeft<2>(texelIndex); }

// `Origins` gives a lane's first texel, and `offsets` count floats from there.
template <class Origins>
HWY_INLINE const float* texelAddress(const Origins& origins, const std::int32_t* offsets, int lane) {
  return reinterpret_cast<const float*>(origins[lane]) + static_cast<std::uint32_t>(offsets[lane]);
}

#if HWY_TARGET == HWY_SCALAR

template <class Origins>
HWY_INLINE Floats loadPart(FloatTag /*tag*/, const Origins& origins, const std::int32_t* offsets, int part) {
  return splat(texelAddress(origins, offsets, 0)[part]);
}

template <int kPart>
HWY_INLINE Floats spreadPart(Floats value) {
  return value;
}

HWY_INLINE Channels channelsOf(const Texels& texels) {
  return {texels.part0, texels.part1, texels.part2, texels.part3};
}

#else

template <class Tag, class Origins>
HWY_INLINE Floats loadPart(Tag tag, const Origins& origins, const std::int32_t* offsets, int part) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, texelAddress(origins, offsets, part));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, hn::LoadU(half, texelAddress(origins, offsets, part + 4)),
                       hn::LoadU(half, texelAddress(origins, offsets, part)));
  }
}

// Puts each lane's value in all four channels of its texel.
template <int kPart>
HWY_INLINE Floats spreadPart(Floats value) {
  return hn::Broadcast<kPart>(value);
}

HWY_INLINE Channels channelsOf(const Texels& texels) {
  const FloatTag tag;
  const Floats evenLow = hn::InterleaveLower(tag, texels.part0, texels.part2);
  const Floats oddLow = hn::InterleaveLower(tag, texels.part1, texels.part3);
  const Floats evenHigh = hn::InterleaveUpper(tag, texels.part0, texels.part2);
  const Floats oddHigh = hn::InterleaveUpper(tag, texels.part1, texels.part3);
  return {hn::InterleaveLower(tag, evenLow, oddLow), hn::InterleaveUpper(tag, evenLow, oddLow),
          hn::InterleaveLower(tag, evenHigh, oddHigh), hn::InterleaveUpper(tag, evenHigh, oddHigh)};
}

#endif

template <class Origins>
HWY_INLINE Texels loadTexels(const Origins& origins, const std::int32_t* offsets) {
  const FloatTag tag;
  return {loadPart(tag, origins, offsets, 0), loadPart(tag, origins, offsets, 1), loadPart(tag, origins, offsets, 2),
          loadPart(tag, origins, offsets, 3)};
}

HWY_INLINE Floats mix(Floats a, Floats b, Floats weight) { return a + weight * (b - a); }

HWY_INLINE Texels mix(const Texels& a, const Texels& b, Floats weight) {
  return {mix(a.part0, b.part0, spreadPart<0>(weight)), mix(a.part1, b.part1, spreadPart<1>(weight)),
          mix(a.part2, b.part2, spreadPart<2>(weight)), mix(a.part3, b.part3, spreadPart<3>(weight))};
}

}  // namespace fragstep::HWY_NAMESPACE::texture
HWY_AFTER_NAMESPACE();

#endif
