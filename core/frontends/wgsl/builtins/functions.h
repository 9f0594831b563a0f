#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

bool isBuiltInFunction(std::string_view name);                // Also one that is refused.
const std::vector<std::string_view>& builtInFunctionNames();  // Those that can be run.
std::optional<SymbolInfo> describeBuiltInFunction(std::string_view name);

Value checkBuiltInCall(Context& context, const Expr& node);

}  // namespace fragstep::wgsl
