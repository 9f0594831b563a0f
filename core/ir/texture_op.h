#pragma once

#include <cstdint>

#include "core/types/type.h"

namespace fragstep::ir {

// A texture access. Its operands come in this order, each only where it applies: handle, coordinate
// (with the layer last), depth reference, level or bias, x gradient, y gradient, offset. Front ends do
// the division of a projective access.
struct TextureOp {
  enum class Kind : std::uint8_t {
    Sample,    // Four components, or one for a shadow sampler.
    Fetch,     // Integer coordinate and level; four components.
    Gather,    // Four components.
    Size,      // No coordinate; an integer level; an int for each of `sizeSlots`.
    Levels,    // No coordinate; an int.
    QueryLod,  // The coordinate has no layer; two floats.
  };
  enum class Level : std::uint8_t { None, Implicit, Bias, Explicit, Gradient };

  Kind kind = Kind::Sample;
  Level level = Level::Implicit;  // Fetch and Size: Explicit. Gather and Levels: None. QueryLod: Implicit.
  Opaque sampler;
  bool offset = false;
  std::uint8_t component = 0;  // The channel that Gather reads.

  std::uint32_t axes() const {
    return sampler.dimension == Dimension::Cube ? 3 : static_cast<std::uint32_t>(sampler.dimension) + 1;
  }
  std::uint32_t coordinateSlots() const {
    if (kind == Kind::Size || kind == Kind::Levels) return 0;
    return axes() + (sampler.arrayed && kind != Kind::QueryLod ? 1 : 0);
  }
  std::uint32_t sizeSlots() const {
    return (sampler.dimension == Dimension::Cube ? 2 : axes()) + (sampler.arrayed ? 1 : 0);
  }
  bool compares() const { return sampler.shadow && (kind == Kind::Sample || kind == Kind::Gather); }
  bool usesQuad() const { return level == Level::Implicit || level == Level::Bias; }

  // The count includes the handle.
  std::uint32_t operandSlots() const {
    const std::uint32_t levelSlots = level == Level::Bias || level == Level::Explicit ? 1 : 0;
    return 1 + coordinateSlots() + (compares() ? 1 : 0) + levelSlots + (level == Level::Gradient ? 2 * axes() : 0) +
           (offset ? axes() : 0);
  }
  std::uint32_t resultSlots() const {
    if (kind == Kind::Size) return sizeSlots();
    if (kind == Kind::QueryLod) return 2;
    return kind == Kind::Levels || (kind == Kind::Sample && sampler.shadow) ? 1 : 4;
  }
};

}  // namespace fragstep::ir
