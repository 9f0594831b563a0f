#pragma once

#include <string_view>

#include "core/frontends/hlsl/context/context.h"

namespace fragstep::hlsl {

// entry_point.cpp. The function that the request names, or else the likeliest for its stage. Says why if there is none.
ir::FunctionId findEntryPoint(Context& context);
// Whether the function gives a value that has this semantic, which is in lower case and without an index.
bool givesSemantic(const Context& context, ir::FunctionId id, std::string_view semantic);

// stage_interface.cpp. Calls the function with the stage's inputs, and makes its results the stage's outputs.
void connectEntryPoint(Context& context, ir::FunctionId id);

}  // namespace fragstep::hlsl
