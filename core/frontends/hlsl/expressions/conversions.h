#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/hlsl/expressions/value.h"

// HLSL converts any number to any other, spreads a scalar over a vector or a matrix, and cuts either short.
// A cast or an initialiser also flattens structs and arrays into their components.
namespace fragstep::hlsl {

bool convertsImplicitly(const Context& context, const ir::Type& from, const ir::Type& to);
void convert(Context& context, Value& value, const ir::Type& type);  // For a conversion that is known to exist.
void convertScalars(Context& context, Value& value, ir::Scalar scalar);

// Converts implicitly, and warns if components are lost. Otherwise reports what `role` must be, and fails `value`.
bool coerce(Context& context, Value& value, const ir::Type& type, std::string_view role);
Value cast(Context& context, Value value, const ir::Type& type, Span span);

// The items' components in a row, which must fill `type` exactly. An array without a size takes what they need.
Value flatten(Context& context, std::span<Value> items, ir::Type type, Span span);

// The scalar type in which operands meet.
Numeric commonScalar(std::span<const Value> operands);
// The shape in which an operator's operands meet.
std::optional<Numeric> commonShape(const Numeric& one, const Numeric& other);
// Converts an operand of a component-wise operation, which needs no scalar spread.
void fitOperand(Context& context, Value& operand, const Numeric& common);

}  // namespace fragstep::hlsl
