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
#include "interpreter/engine/texture/cube.h"
#include "interpreter/engine/texture/sampler_rules.h"

namespace fragstep {
namespace {

using AccessKind = ir::TextureOp::Kind;
using LevelSource = ir::TextureOp::Level;

void sortOperands(std::span<const ir::Word* const> operands, TextureAccess& access) {
  const ir::TextureOp& op = access.op;
  auto next = operands.begin();
  const auto takeAxes = [&](std::array<TextureAccess::Operand, 3>& axes) {
    for (std::uint32_t axis = 0; axis < op.axes(); ++axis) axes[axis] = *next++;
  };
  takeAxes(access.coordinate);
  if (op.coordinateSlots() > op.axes()) access.layer = *next++;
  if (op.compares()) access.reference = *next++;
  if (op.level == LevelSource::Bias || op.level == LevelSource::Explicit) access.levelOrBias = *next++;
  if (op.level == LevelSource::Gradient) {
    takeAxes(access.xGradient);
    takeAxes(access.yGradient);
  }
  if (op.offset) takeAxes(access.offset);
}

TextureAccess accessTo(const ir::TextureOp& op, const TextureBinding& binding, LaneMask lanes,
                       std::span<const ir::Word* const> operands) {
  const std::span<const TextureLevel> levels = binding.texture->levels();
  TextureAccess access{
      .op = op,
      .levels = levels,
      .filter = levels.size() > 1 ? binding.filter : (blendsTexels(binding.filter) ? Filter::Linear : Filter::Nearest),
      .wraps = binding.rules ? binding.rules->wraps : std::array{binding.wrap, binding.wrap, binding.wrap},
      .border = binding.wrap == Wrap::Border && op.sampler.dimension != ir::Dimension::Cube,
      .comparison = binding.comparison,
      .kind = binding.texture->kind(),
      .lanes = lanes};
  for (Wrap& wrap : access.wraps) {
    if (wrap == Wrap::Border || op.sampler.dimension == ir::Dimension::Cube) wrap = Wrap::Clamp;
  }
  sortOperands(operands, access);
  return access;
}

// Null unless the access is one that the binding's own filter would get wrong.
const SamplerRules* rulesToFollow(const TextureAccess& access, const TextureBinding& binding) {
  return binding.rules && needsFilterPerLane(access, *binding.rules) ? &*binding.rules : nullptr;
}

void readFollowing(const TextureAccess& access, const SamplerRules* rules) {
  rules != nullptr ? sampleByRules(access, *rules) : readTexels(access);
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

  TextureAccess access = accessTo(op, binding, lanes, operands);
  access.results = results;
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
  TextureAccess access = accessTo(op, binding, LaneMask::all(), given);
  for (std::uint32_t axis = 0; op.usesQuad() && axis < op.axes(); ++axis) {
    const auto quad = std::bit_cast<QuadFloats>(operands[axis]);
    access.xGradient[axis] = inAllLanes(std::bit_cast<ir::Word>(differencesInQuad<1, false>(quad, activeLanes)[0]));
    access.yGradient[axis] = inAllLanes(std::bit_cast<ir::Word>(differencesInQuad<2, false>(quad, activeLanes)[0]));
  }
  const SamplerRules* rules = rulesToFollow(access, binding);
  return rules != nullptr ? listTexelsByRules(access, *rules) : listTexels(access);
}

}  // namespace fragstep
