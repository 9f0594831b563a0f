#include "interpreter/engine/texture/sampler_rules.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#include "interpreter/engine/texture/lane_words.h"

namespace fragstep {
namespace {

struct LaneReading {
  bool blendsTexels = false;
  float level = 0;  // Between two levels, both are read.
};

// "Texture Minification" and "Texture Magnification" in the OpenGL specification.
LaneReading readingOfLane(const SamplerRules& rules, float detail, std::size_t levels) {
  detail = std::min(std::max(std::isnan(detail) ? 0 : detail, rules.detailRange[0]), rules.detailRange[1]);
  if (detail <= 0) return {rules.magnifiesLinearly, 0};
  const float level =
      rules.levels == SamplerRules::Levels::First ? 0 : std::min(detail, static_cast<float>(levels - 1));
  return {rules.minifiesLinearly, rules.levels == SamplerRules::Levels::Closest ? std::ceil(level + 0.5F) - 1 : level};
}

TextureAccess atLevels(TextureAccess access, bool blendsTexels, const WordOfEachLane& levels) {
  access.filter = blendsTexels ? Filter::Mipmap : Filter::NearestMipmap;
  access.levelOrBias = levels.words.data();
  access.xGradient = access.yGradient = {};
  return access;
}

TexelOfEachLane texelsOfLanes(const TextureAccess& access, LaneMask lanes) {
  TexelOfEachLane texels;
  readInto(texels, access, lanes, readTexels);
  return texels;
}

WordOfEachLane detailsOf(TextureAccess access) {
  access.op.kind = ir::TextureOp::Kind::QueryLod;
  return texelsOfLanes(access, access.lanes)[1];
}

}  // namespace

bool needsFilterPerLane(const TextureAccess& access, const SamplerRules& rules) {
  if (access.op.kind != ir::TextureOp::Kind::Sample || access.op.sampler.result != ir::Scalar::Float) return false;
  if (rules.magnifiesLinearly != rules.minifiesLinearly) return true;
  if (rules.levels == SamplerRules::Levels::First || access.levels.size() == 1) return false;
  return rules.minifiesLinearly != (rules.levels == SamplerRules::Levels::Blended) || rules.detailRange[0] > 0 ||
         rules.detailRange[1] < static_cast<float>(access.levels.size() - 1);
}

void sampleByRules(const TextureAccess& access, const SamplerRules& rules) {
  if (!needsFilterPerLane(access, rules)) return readTexels(access);
  const WordOfEachLane details = detailsOf(access);
  WordOfEachLane exact;
  WordOfEachLane finer;
  WordOfEachLane coarser;
  LaneMask linear;
  LaneMask nearest;
  LaneMask betweenLevels;
  access.lanes.forEach([&](int lane) {
    const auto [blendsTexels, level] = readingOfLane(rules, details.at(lane), access.levels.size());
    exact.set(lane, level);
    finer.set(lane, std::floor(level));
    coarser.set(lane, std::ceil(level));
    (blendsTexels ? linear : nearest).add(lane);
    if (!blendsTexels && level != std::floor(level)) betweenLevels.add(lane);
  });
  const TexelOfEachLane blended = texelsOfLanes(atLevels(access, true, exact), linear);
  const TexelOfEachLane fine = texelsOfLanes(atLevels(access, false, finer), nearest);
  const TexelOfEachLane coarse = texelsOfLanes(atLevels(access, false, coarser), betweenLevels);
  for (std::size_t slot = 0; slot < access.results.size(); ++slot) {
    access.lanes.forEach([&](int lane) {
      float value = (linear.has(lane) ? blended : fine)[slot].at(lane);
      if (betweenLevels.has(lane)) value += (exact.at(lane) - finer.at(lane)) * (coarse[slot].at(lane) - value);
      access.results[slot][lane] = std::bit_cast<ir::Word>(value);
    });
  }
}

SampleFootprint listTexelsByRules(const TextureAccess& access, const SamplerRules& rules) {
  if (!needsFilterPerLane(access, rules)) return listTexels(access);
  const auto listAt = [&](bool blendsTexels, float level) {
    WordOfEachLane levels;
    levels.words.fill(std::bit_cast<ir::Word>(level));
    return listTexels(atLevels(access, blendsTexels, levels));
  };
  const SampleFootprint asked = listTexels(access);
  const LaneReading reading = readingOfLane(rules, asked.wantedLevel, access.levels.size());
  const float coarserShare = reading.blendsTexels ? 0 : reading.level - std::floor(reading.level);
  SampleFootprint footprint = listAt(reading.blendsTexels, reading.level - coarserShare);
  if (coarserShare > 0) {
    footprint.texels.front().weight *= 1 - coarserShare;
    footprint.texels.push_back(listAt(false, std::ceil(reading.level)).texels.front());
    footprint.texels.back().weight *= coarserShare;
  }
  footprint.level = reading.level;
  footprint.gradients = asked.gradients;
  footprint.wantedLevel = asked.wantedLevel;
  return footprint;
}

}  // namespace fragstep
