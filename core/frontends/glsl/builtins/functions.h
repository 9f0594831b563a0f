#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/expressions/value.h"

namespace fragstep::check {

bool isBuiltInFunction(const Dialect& dialect, std::string_view name);
// Where a function exists that this dialect lacks; nothing for a name that its language never has.
std::optional<Since> sinceOfBuiltInFunction(const Dialect& dialect, std::string_view name);
std::vector<std::string_view> builtInFunctionNames(const Dialect& dialect);

// Nothing, with `arguments` untouched, if no form of the function takes them.
std::optional<Value> callBuiltIn(Context& context, std::string_view name, std::span<Value> arguments, bool exactOnly,
                                 Span span);
std::string explainBuiltInMismatch(const Context& context, std::string_view name, std::span<const Value> arguments);

}  // namespace fragstep::check
