#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

// From a type as it is written to a Type.
namespace fragstep::wgsl {

Type resolveType(Context& context, const Expr& node);  // An error type after an error or a refusal.

// A `vec3`, `mat2x2` or `array` without its template list, which a constructor may infer.
struct Generator {
  int rows = 0;  // 0 for an array.
  int columns = 1;
};
std::optional<Generator> findGenerator(std::string_view name);

std::optional<Type> findNumericType(std::string_view name);  // Such as `f32`, `vec3u` and `mat4x4f`.
bool isBuiltInType(std::string_view name);
const std::vector<std::string>& builtInTypeNames();

// Checks the limits on a new array or struct.
Type withinLimits(Context& context, Type type, Span span);

// The template list of a `var`, or the like parts of a pointer's. `access` may be null.
std::optional<Memory> resolveMemory(Context& context, const Expr& space, const Expr* access);

}  // namespace fragstep::wgsl
