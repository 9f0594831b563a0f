#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/ir/texture_op.h"
#include "interpreter/engine/pixels/lanes.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

// Where one lane's texture read landed, by the sampler's own addressing.
struct SampleFootprint {
  struct Texel {
    int level = 0;
    int x = 0;
    int y = 0;
    int slice = 0;     // As TextureLevel::depth counts them.
    float weight = 1;  // The weighted values add up to the result. A gather blends nothing, and has weights of 1.
    std::array<ir::Word, 4> value{};  // As the sampler's type reads it; for a shadow sampler, the comparison's result.
  };

  std::array<float, 2> point{};  // From 0 to 1 across the slice, after wrapping and before any offset.
  int slice = 0;                 // Of the first texel's level.
  float level = 0;               // The mip level that was read; between two levels, their blend.
  // How far the point moves for a pixel's step in x and in y, in texels of level 0, and the level that this asks for.
  std::optional<std::array<std::array<float, 2>, 2>> gradients;
  float wantedLevel = 0;
  std::vector<Texel> texels;
};

// `operands` are a quad's, after the handle, and bit N of `activeLanes` says whether lane N took part. Nothing for an
// unbound sampler, or an op that reads no texel.
std::optional<SampleFootprint> footprintOfRead(const ir::TextureOp& op, const TextureBinding& binding,
                                               std::span<const std::array<ir::Word, kQuadLanes>> operands,
                                               unsigned activeLanes, int lane);

}  // namespace fragstep
