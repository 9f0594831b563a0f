#pragma once

#include <span>

#include "core/ir/texture_op.h"
#include "interpreter/engine/pixels/lanes.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

// Runs a texture access in every group that has a lane in `lanes`. `operands` are those of ir::TextureOp
// after the handle; they and `results` each point at kLanes aligned words, and none overlaps a result.
// Masked-off lanes may hold anything, and their results do not matter. An implicit level comes from
// coarse differences, by the rule in primitive.h. No coordinate, however wild, reads outside the texture.
void accessTexture(const ir::TextureOp& op, const TextureBinding& binding, LaneMask lanes,
                   std::span<const ir::Word* const> operands, std::span<ir::Word* const> results);

}  // namespace fragstep
