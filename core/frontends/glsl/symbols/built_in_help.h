#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/frontends/glsl/context/dialect.h"

namespace fragstep::check {

// The overloads that the dialect has, with a line on what the function does. Nothing if the dialect lacks it.
std::optional<SymbolInfo> describeBuiltInFunction(const Dialect& dialect, std::string_view name);
// The functions worth offering. Some may be missing from the dialect; vendors' spellings are left out.
std::vector<std::string> listedBuiltInFunctions(const Dialect& dialect);

std::string_view helpOfBuiltInVariable(std::string_view name);  // Empty for any other name.

}  // namespace fragstep::check
