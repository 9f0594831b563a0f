#pragma once

#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace fragstep {

// The words of a block's struct, read from a buffer in the layout std140. Those past the buffer's end are zero.
std::vector<ir::Word> wordsOfStd140(const ir::UniformBlock& block, std::string_view buffer);

}  // namespace fragstep
