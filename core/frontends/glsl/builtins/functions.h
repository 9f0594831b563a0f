#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/expressions/value.h"

namespace fragstep::check {

bool isBuiltInFunction(const Dialect& dialect, std::string_view name);
// The versions that have a function which this version lacks; nothing if no version of the language has it.
std::optional<Since> sinceOfBuiltInFunction(const Dialect& dialect, std::string_view name);
std::vector<std::string_view> builtInFunctionNames(const Dialect& dialect);

// Nothing, with `arguments` untouched, if no overload of the function fits.
std::optional<Value> callBuiltIn(Context& context, std::string_view name, std::span<Value> arguments, bool exactOnly,
                                 Span span);
std::string explainBuiltInMismatch(const Context& context, std::string_view name, std::span<const Value> arguments);

}  // namespace fragstep::check
