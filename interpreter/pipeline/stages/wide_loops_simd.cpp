#define FRAGSTEP_PAIRS_GROUPS
#include "interpreter/engine/kernels/targets.h"
#include "interpreter/pipeline/stages/wide_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/pipeline/stages/wide_loops_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <limits>

HWY_BEFORE_NAMESPACE();
namespace fragstep::raster::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Takes as many whole vectors of this width as there are, and gives the first lane that is left.
template <class Tag>
HWY_INLINE std::size_t interpolateWith(Tag tag, const LaneWeights& weights, std::size_t lane, std::size_t end,
                                       const std::array<const std::uint32_t*, 3>& corners,
                                       std::span<std::uint32_t* const> results) {
  const std::size_t last = end - (end - lane) % hn::Lanes(tag);
  const hn::RebindToUnsigned<Tag> wordTag;
  for (std::size_t column = 0; lane < last && column < results.size(); ++column) {
    // Differences from the first corner keep a value that all corners share exact.
    const auto first = hn::BitCast(tag, hn::Set(wordTag, corners[0][column]));
    const auto toSecond = hn::BitCast(tag, hn::Set(wordTag, corners[1][column])) - first;
    const auto toThird = hn::BitCast(tag, hn::Set(wordTag, corners[2][column])) - first;
    std::uint32_t* const words = results[column];
    for (std::size_t at = lane; at < last; at += hn::Lanes(tag)) {
      const auto value =
          first + (hn::LoadU(tag, &weights.second[at]) * toSecond + hn::LoadU(tag, &weights.third[at]) * toThird);
      hn::StoreU(hn::BitCast(wordTag, value), wordTag, words + at);
    }
  }
  return last;
}

void interpolateOnTarget(const LaneWeights& weights, std::size_t begin, std::size_t end,
                         const std::array<const std::uint32_t*, 3>& corners, std::span<std::uint32_t* const> results) {
  begin = interpolateWith(hn::ScalableTag<float>(), weights, begin, end, corners, results);
  interpolateWith(hn::CappedTag<float, kQuadLanes>(), weights, begin, end, corners, results);
}

void roundToStepsOnTarget(float* channels, const float* lowest, const float* highest, const float* steps) {
  const hn::ScalableTag<float> tag;
  const auto shifter = hn::Set(tag, 0x1.8p23F);
  for (std::size_t at = 0; at < std::size_t{4} * kLanes; at += hn::Lanes(tag)) {
    const auto low = hn::LoadDup128(tag, lowest + at % 4);
    const auto high = hn::LoadDup128(tag, highest + at % 4);
    const auto scale = hn::LoadDup128(tag, steps + at % 4);
    auto value = hn::LoadU(tag, channels + at);
    value = hn::IfThenElseZero(value == value, value);
    value = hn::Min(hn::Max(value, low), high);
    hn::StoreU(((value * scale + shifter) - shifter) / scale, tag, channels + at);
  }
}

// Adding a power of two 13 bits above a magnitude's own leaves it the 10 bits of a half's fraction.
void roundToHalvesOnTarget(float* channels) {
  const hn::ScalableTag<float> tag;
  const auto infinity = hn::Set(tag, std::numeric_limits<float>::infinity());
  for (std::size_t at = 0; at < std::size_t{4} * kLanes; at += hn::Lanes(tag)) {
    const auto value = hn::LoadU(tag, channels + at);
    const auto magnitude = hn::Abs(value);
    const auto shifter = hn::And(hn::Max(magnitude, hn::Set(tag, 0x1p-14F)), infinity) * hn::Set(tag, 0x1p13F);
    const auto rounded = hn::IfThenElse(magnitude < hn::Set(tag, 0x1p17F), (magnitude + shifter) - shifter, magnitude);
    hn::StoreU(hn::CopySignToAbs(hn::IfThenElse(rounded > hn::Set(tag, 65504), infinity, rounded), value), tag,
               channels + at);
  }
}

}  // namespace
}  // namespace fragstep::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep::raster {

HWY_EXPORT(interpolateOnTarget);
HWY_EXPORT(roundToStepsOnTarget);
HWY_EXPORT(roundToHalvesOnTarget);

void interpolateLanes(const LaneWeights& weights, std::size_t begin, std::size_t end,
                      std::array<const std::uint32_t*, 3> corners, std::span<std::uint32_t* const> results) {
  HWY_DYNAMIC_DISPATCH(interpolateOnTarget)(weights, begin, end, corners, results);
}

void roundToSteps(std::span<Colour, kLanes> colours, const Colour& lowest, const Colour& highest, const Colour& steps) {
  alignas(16) const std::array limits{lowest, highest, steps};
  HWY_DYNAMIC_DISPATCH(roundToStepsOnTarget)(colours.front().data(), limits[0].data(), limits[1].data(),
                                             limits[2].data());
}

void roundAllToHalves(std::span<Colour, kLanes> colours) {
  HWY_DYNAMIC_DISPATCH(roundToHalvesOnTarget)(colours.front().data());
}

}  // namespace fragstep::raster
#endif
