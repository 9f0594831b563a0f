#pragma once

#include <array>
#include <span>

#include "core/ir/texture_op.h"
#include "interpreter/engine/pixels/lanes.h"
#include "interpreter/engine/texture/footprint.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

// An access to a bound texture of the right dimension, with its operands sorted out. Each operand points at
// kLanes aligned words, or is null where the access has no such operand.
struct TextureAccess {
  using Operand = const ir::Word*;

  ir::TextureOp op;
  std::span<const TextureLevel> levels;
  Filter filter = Filter::Linear;  // Uses mipmaps only if there is more than one level.
  std::array<Wrap, 3> wraps{};     // By axis. Never Border, which is Clamp with `border` set. A cube clamps.
  bool border = false;             // Texels outside the texture count as zeros.
  Comparison comparison = Comparison::LessOrEqual;
  TexelKind kind = TexelKind::Numbers;
  LaneMask lanes;

  std::array<Operand, 3> coordinate{};
  Operand layer = nullptr;
  Operand reference = nullptr;
  Operand levelOrBias = nullptr;
  std::array<Operand, 3> xGradient{};  // Given or taken from the quad, wherever the level depends on them.
  std::array<Operand, 3> yGradient{};
  std::array<Operand, 3> offset{};
  std::span<ir::Word* const> results;
};

// Runs any access but Size and Levels.
void readTexels(const TextureAccess& access);
// For a Sample, Fetch or Gather whose lanes all have the same operands.
SampleFootprint listTexels(const TextureAccess& access);

}  // namespace fragstep
