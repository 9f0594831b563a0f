#pragma once

#include <string>
#include <string_view>

#include "core/ir/module.h"

namespace fragstep {

// "main" if the text has such a function. Otherwise the first function that writes SV_Target: as the result, as a
// member of the result, or through an `out` parameter. For a vertex shader, the same with SV_Position. Empty if there
// is none.
std::string guessHlslEntry(std::string_view text, ir::Stage stage = ir::Stage::Fragment);

// A function gives SV_Position, and nothing suggests a pixel shader.
bool hasOnlyHlslVertexEntries(std::string_view text);

}  // namespace fragstep
