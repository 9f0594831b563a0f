#pragma once

#include <span>
#include <string_view>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

// Reads and checks `files`, as one text, into the context's module. Gives the function `entry`, or kNone.
ir::FunctionId checkFiles(Context& context, std::span<const FileId> files, std::string_view entry);

// Lists the colour outputs, starting with the output that makes the picture.
void collectOutputs(Context& context);

}  // namespace fragstep::check
