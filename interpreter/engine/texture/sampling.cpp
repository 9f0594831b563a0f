#include "interpreter/engine/texture/sampling.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "interpreter/engine/kernels/derivatives.h"
#include "interpreter/engine/texture/access.h"
#include "interpreter/engine/texture/anisotropy.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/engine/texture/sampler_rules.h"

namespace fragstep {
namespace {

using AccessKind = ir::TextureOp::Kind;
using LevelSource = ir::TextureOp::Level;

// Every member is given, and no loop copies the operands: GCC would clear or copy by slow string instructions.
TextureAccess accessTo(const ir::TextureOp& op, const TextureBinding& binding, LaneMask lanes,
                       std::span<const ir::Word* const> operands, std::span<ir::Word* const> results) {
  const std::span<const TextureLevel> levels = binding.texture->levels();
  const Filter inOneLevel = blendsTexels(binding.filter) ? Filter::Linear : Filter::Nearest;
  const bool isCube = op.sampler.dimension == ir::Dimension::Cube;
  const auto wrapAlong = [&](int axis) {
    const Wrap wrap = binding.rules ? binding.rules->wraps[axis] : binding.wrap;
    return wrap == Wrap::Border || isCube ? Wrap::Clamp : wrap;
  };
  const std::uint32_t axes = op.axes();
  auto next = operands.begin();
  const auto takeIf = [&](bool given) { return given ? *next++ : nullptr; };
  const auto takeAxesIf = [&](bool given) {
    return std::array{takeIf(given), takeIf(given && axes > 1), takeIf(given && axes > 2)};
  };
  return {.op = op,
          .levels = levels,
          .filter = levels.size() > 1 ? binding.filter : inOneLevel,
          .wraps = {wrapAlong(0), wrapAlong(1), wrapAlong(2)},
          .border = binding.wrap == Wrap::Border && !isCube,
          .comparison = binding.comparison,
          .kind = binding.texture->kind(),
          .lanes = lanes,
          .coordinate = takeAxesIf(true),
          .layer = takeIf(op.coordinateSlots() > axes),
          .reference = takeIf(op.compares()),
          .levelOrBias = takeIf(op.level == LevelSource::Bias || op.level == LevelSource::Explicit),
          .xGradient = takeAxesIf(op.level == LevelSource::Gradient),
          .yGradient = takeAxesIf(op.level == LevelSource::Gradient),
          .offset = takeAxesIf(op.offset),
          .results = results};
}

// Null unless the access is one that the binding's own filter would get wrong.
const SamplerRules* rulesToFollow(const TextureAccess& access, const TextureBinding& binding) {
  if (!binding.rules) return nullptr;
  return needsFilterPerLane(access, *binding.rules) || isAnisotropic(access, *binding.rules) ? &*binding.rules
                                                                                             : nullptr;
}

void readFollowing(const TextureAccess& access, const SamplerRules* rules) {
  if (rules == nullptr) return readTexels(access);
  isAnisotropic(access, *rules) ? sampleAnisotropically(access, *rules) : sampleByRules(access, *rules);
}

void readWithQuadGradients(TextureAccess& access, const SamplerRules* rules) {
  alignas(64) std::array<std::array<ir::Word, kLanes>, 3> across;
  alignas(64) std::array<std::array<ir::Word, kLanes>, 3> up;
  const std::uint32_t axes = access.op.axes();
  for (std::uint32_t axis = 0; axis < axes; ++axis) {
    differencesInSlot<1, false>(access.coordinate[axis], across[axis].data(), access.lanes);
    differencesInSlot<2, false>(access.coordinate[axis], up[axis].data(), access.lanes);
    access.xGradient[axis] = across[axis].data();
    access.yGradient[axis] = up[axis].data();
  }
  readFollowing(access, rules);
}

void fillLanes(LaneMask lanes, ir::Word* result, ir::Word value) {
  for (int group = 0; group < kGroups; ++group) {
    if (lanes.group(group) != 0) std::fill_n(result + group * kGroupLanes, kGroupLanes, value);
  }
}

// An unbound sampler acts as one texel of (0, 0, 0, 1).
void accessUnbound(const ir::TextureOp& op, LaneMask lanes, std::span<ir::Word* const> results) {
  const ir::Word alpha = op.sampler.result == ir::Scalar::Float ? std::bit_cast<ir::Word>(1.0F) : 1;
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    const std::size_t channel = op.kind == AccessKind::Gather ? op.component : slot;
    const bool counts = op.kind == AccessKind::Size || op.kind == AccessKind::Levels;
    const ir::Word colour = channel == 3 ? alpha : 0;
    fillLanes(lanes, results[slot], counts ? 1 : colour);
  }
}

void querySize(const ir::TextureOp& op, std::span<const TextureLevel> levels, LaneMask lanes, const ir::Word* wanted,
               std::span<ir::Word* const> results) {
  const int facesPerLayer = op.sampler.dimension == ir::Dimension::Cube ? kCubeFaces : 1;
  const bool flat = op.sampler.dimension == ir::Dimension::One;
  lanes.forEach([&](int lane) {
    const int index = std::clamp(std::bit_cast<std::int32_t>(wanted[lane]), 0, static_cast<int>(levels.size()) - 1);
    const TextureLevel& level = levels[index];
    const std::array size{level.width, flat ? level.depth : level.height, level.depth / facesPerLayer};
    for (std::size_t slot = 0; slot < results.size(); ++slot) results[slot][lane] = static_cast<ir::Word>(size[slot]);
  });
}

}  // namespace

void accessTexture(const ir::TextureOp& op, const TextureBinding& binding, LaneMask lanes,
                   std::span<const ir::Word* const> operands, std::span<ir::Word* const> results) {
  if (!binding.texture || binding.texture->dimension() != op.sampler.dimension) {
    accessUnbound(op, lanes, results);
    return;
  }
  const std::span<const TextureLevel> levels = binding.texture->levels();
  if (op.kind == AccessKind::Size) {
    querySize(op, levels, lanes, operands[0], results);
    return;
  }
  if (op.kind == AccessKind::Levels) {
    fillLanes(lanes, results[0], static_cast<ir::Word>(levels.size()));
    return;
  }

  TextureAccess access = accessTo(op, binding, lanes, operands, results);
  const SamplerRules* rules = rulesToFollow(access, binding);
  if (op.usesQuad() && (rules != nullptr || usesMipmaps(access.filter) || op.kind == AccessKind::QueryLod)) {
    readWithQuadGradients(access, rules);
  } else {
    readFollowing(access, rules);
  }
}

std::optional<SampleFootprint> footprintOfRead(const ir::TextureOp& op, const TextureBinding& binding,
                                               std::span<const std::array<ir::Word, kQuadLanes>> operands,
                                               unsigned activeLanes, int lane) {
  const bool readsTexels = op.coordinateSlots() > 0 && op.kind != AccessKind::QueryLod;
  if (!readsTexels || !binding.texture || binding.texture->dimension() != op.sampler.dimension) return std::nullopt;
  std::deque<std::array<ir::Word, kLanes>> slots;
  const auto inAllLanes = [&](ir::Word word) {
    slots.emplace_back().fill(word);
    return slots.back().data();
  };
  std::vector<const ir::Word*> given;
  for (const std::array<ir::Word, kQuadLanes>& operand : operands) given.push_back(inAllLanes(operand[lane]));
  TextureAccess access = accessTo(op, binding, LaneMask::all(), given, {});
  for (std::uint32_t axis = 0; op.usesQuad() && axis < op.axes(); ++axis) {
    const auto quad = std::bit_cast<QuadFloats>(operands[axis]);
    access.xGradient[axis] = inAllLanes(std::bit_cast<ir::Word>(differencesInQuad<1, false>(quad, activeLanes)[0]));
    access.yGradient[axis] = inAllLanes(std::bit_cast<ir::Word>(differencesInQuad<2, false>(quad, activeLanes)[0]));
  }
  const SamplerRules* rules = rulesToFollow(access, binding);
  if (rules == nullptr) return listTexels(access);
  return isAnisotropic(access, *rules) ? listTexelsAnisotropically(access, *rules) : listTexelsByRules(access, *rules);
}

}  // namespace fragstep
