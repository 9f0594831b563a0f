#include "interpreter/engine/texture/anisotropy.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <tuple>
#include <utility>

#include "interpreter/engine/texture/lane_words.h"
#include "interpreter/engine/texture/sampler_rules.h"

namespace fragstep {
namespace {

// Splits an access into taps: plain samples, each with a footprint that is short enough for mipmaps alone.
class AnisotropicTaps {
 public:
  AnisotropicTaps(const TextureAccess& access, float mostAnisotropy) : access_(access), tap_(access) {
    access.lanes.forEach([&](int lane) { planLane(lane, mostAnisotropy); });
    for (std::size_t axis = 0; axis < 2; ++axis) {
      tap_.xGradient[axis] = across_[axis].words.data();
      tap_.yGradient[axis] = up_[axis].words.data();
    }
  }

  int most() const { return most_; }
  int count(int lane) const { return counts_[lane]; }

  // Has the lanes that take more than `index` taps, and lasts until the next call.
  const TextureAccess& tap(int index) {
    if (most_ == 1) return tap_;
    tap_.lanes = {};
    access_.lanes.forEach([&](int lane) {
      if (index >= counts_[lane]) return;
      tap_.lanes.add(lane);
      const float along = (static_cast<float>(index) + 0.5F) / static_cast<float>(counts_[lane]) - 0.5F;
      for (std::size_t axis = 0; axis < 2; ++axis)
        places_[axis].set(lane, floatAt(access_.coordinate[axis], lane) + along * longer_[axis].at(lane));
    });
    for (std::size_t axis = 0; axis < 2; ++axis) tap_.coordinate[axis] = places_[axis].words.data();
    return tap_;
  }

 private:
  static float floatAt(TextureAccess::Operand operand, int lane) { return std::bit_cast<float>(operand[lane]); }

  void planLane(int lane, float mostAnisotropy) {
    const auto width = static_cast<float>(access_.levels[0].width);
    const auto height = static_cast<float>(access_.levels[0].height);
    const std::array x{floatAt(access_.xGradient[0], lane), floatAt(access_.xGradient[1], lane)};
    const std::array y{floatAt(access_.yGradient[0], lane), floatAt(access_.yGradient[1], lane)};
    const auto squaredTexels = [&](const std::array<float, 2>& step) {
      return step[0] * width * (step[0] * width) + step[1] * height * (step[1] * height);
    };
    const std::array<float, 2>& longer = squaredTexels(y) > squaredTexels(x) ? y : x;
    const float area = std::abs(x[0] * y[1] - x[1] * y[0]) * width * height;
    // The footprint's length over its breadth, which counts as at least one texel.
    const float ratio = squaredTexels(longer) / std::max(area, std::sqrt(squaredTexels(longer)));
    const float anisotropy = ratio > 1 ? std::min(ratio, mostAnisotropy) : 1;
    counts_[lane] = static_cast<int>(2 * anisotropy + 1) / 2;
    most_ = std::max(most_, counts_[lane]);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      across_[axis].set(lane, x[axis] / anisotropy);
      up_[axis].set(lane, y[axis] / anisotropy);
      longer_[axis].set(lane, counts_[lane] > 1 ? longer[axis] : 0);
    }
  }

  const TextureAccess& access_;
  TextureAccess tap_;
  int most_ = 1;
  std::array<int, kLanes> counts_{};
  std::array<WordOfEachLane, 2> across_;
  std::array<WordOfEachLane, 2> up_;
  std::array<WordOfEachLane, 2> longer_;
  std::array<WordOfEachLane, 2> places_;
};

}  // namespace

bool isAnisotropic(const TextureAccess& access, const SamplerRules& rules) {
  const ir::TextureOp& op = access.op;
  return rules.isAnisotropic() && op.kind == ir::TextureOp::Kind::Sample && op.sampler.result == ir::Scalar::Float &&
         op.sampler.dimension == ir::Dimension::Two && (op.usesQuad() || op.level == ir::TextureOp::Level::Gradient);
}

void sampleAnisotropically(const TextureAccess& access, const SamplerRules& rules) {
  AnisotropicTaps taps(access, rules.anisotropy);
  if (taps.most() == 1) return sampleByRules(taps.tap(0), rules);
  const auto read = [&](const TextureAccess& tap) { sampleByRules(tap, rules); };
  TexelOfEachLane sums;
  TexelOfEachLane texels;
  for (int index = 0; index < taps.most(); ++index) {
    const TextureAccess& tap = taps.tap(index);
    readInto(index == 0 ? sums : texels, tap, tap.lanes, read);
    for (std::size_t slot = 0; index > 0 && slot < access.results.size(); ++slot)
      tap.lanes.forEach([&](int lane) { sums[slot].set(lane, sums[slot].at(lane) + texels[slot].at(lane)); });
  }
  for (std::size_t slot = 0; slot < access.results.size(); ++slot) {
    access.lanes.forEach([&](int lane) {
      const float mean = sums[slot].at(lane) / static_cast<float>(taps.count(lane));
      // A computed NaN's bits depend on the CPU.
      const bool isNewNan = std::isnan(mean) && taps.count(lane) > 1;
      const ir::Word bits = taps.count(lane) > 1 ? std::bit_cast<ir::Word>(mean) : sums[slot].words[lane];
      access.results[slot][lane] = isNewNan ? std::bit_cast<ir::Word>(std::numeric_limits<float>::quiet_NaN()) : bits;
    });
  }
}

SampleFootprint listTexelsAnisotropically(const TextureAccess& access, const SamplerRules& rules) {
  AnisotropicTaps taps(access, rules.anisotropy);
  SampleFootprint whole = listTexels(access);
  whole.texels.clear();
  const auto placeOf = [](const SampleFootprint::Texel& texel) { return std::tuple(texel.level, texel.y, texel.x); };
  for (int index = 0; index < taps.most(); ++index) {
    const SampleFootprint part = listTexelsByRules(taps.tap(index), rules);
    whole.level = part.level;
    whole.wantedLevel = part.wantedLevel;
    for (SampleFootprint::Texel texel : part.texels) {
      const float weight = std::exchange(texel.weight, 0) / static_cast<float>(taps.most());
      const auto same = std::ranges::find(whole.texels, placeOf(texel), placeOf);
      (same != whole.texels.end() ? *same : whole.texels.emplace_back(texel)).weight += weight;
    }
  }
  std::ranges::sort(whole.texels, {}, placeOf);
  return whole;
}

}  // namespace fragstep
