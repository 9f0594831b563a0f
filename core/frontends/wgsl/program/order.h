#pragma once

#include <span>
#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// The module's declarations, each after those that it names, and the functions last. Reports cycles.
std::vector<const Declaration*> inDependencyOrder(Context& context, std::span<const Declaration* const> globals);

}  // namespace fragstep::wgsl
