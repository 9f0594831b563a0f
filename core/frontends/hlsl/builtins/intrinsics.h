#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/frontends/hlsl/expressions/value.h"

// HLSL's built-in functions.
namespace fragstep::hlsl {

bool isIntrinsic(std::string_view name);
std::vector<std::string_view> intrinsicNames();
std::optional<SymbolInfo> describeIntrinsic(std::string_view name);
Value callIntrinsic(Context& context, const syntax::Name& name, std::span<Value> arguments, Span span);

// For a function that is left out: such as "atomics are". Else empty.
std::string_view refusalOfFunction(std::string_view name);
// For a function or a type of GLSL's that HLSL names otherwise. Else empty.
std::string_view hlslNameFor(std::string_view name);

// `printf` and `assert`, whose arguments include strings.
bool isReport(Context& context, const syntax::Path& callee);
Value checkReport(Context& context, const syntax::Expr& call);

// A call of `clip` is a statement, since it may discard. Gives the condition under which it does.
bool isClip(Context& context, const syntax::Expr& node);
Value checkClip(Context& context, const syntax::Expr& call);

}  // namespace fragstep::hlsl
