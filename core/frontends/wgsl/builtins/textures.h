#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"

namespace fragstep::wgsl {

bool isTextureFunction(std::string_view name);
std::vector<std::string_view> textureFunctionNames();
std::optional<SymbolInfo> describeTextureFunction(std::string_view name);

Value callTextureFunction(Context& context, std::string_view name, std::vector<Value> arguments, Span span);

}  // namespace fragstep::wgsl
