#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

// Literals and bools have no precision.
enum class Precision : std::uint8_t { None, Relaxed, Full };

// A checked expression. A value of the error type has been reported already, so its uses report nothing more.
struct Value {
  ir::Expr expr;
  Precision precision = Precision::None;
  bool constant = false;  // A constant expression by the language's rules.
  bool place = false;     // An l-value: a variable or a variable's part.
  bool literal = false;   // Made only of integer literals, which SkSL converts to any numeric type.

  const ir::Type& type() const { return expr.type; }
  ir::Scalar scalar() const { return expr.type.shape().scalar; }
  Span span() const { return expr.span; }
  bool failed() const { return expr.type.isError(); }
};

Value failure(Span span);
bool anyFailed(std::span<const Value> values);
bool isInteger(const ir::Type& type);  // A scalar or vector of int or uint.
Precision precisionOf(const ir::Type& type, bool relaxed);

// Gives `expr` the operands, and the precision and constancy that follow from the operands.
Value combine(ir::Expr expr, std::span<Value> operands);
Value applyIntrinsic(Intrinsic intrinsic, ir::Type type, std::span<Value> operands, Span span);

bool convertsTo(const Context& context, ir::Scalar from, bool literal, ir::Scalar to);
bool convertsTo(const Context& context, const Value& value, const ir::Type& type);
void convertScalars(Value& value, ir::Scalar scalar);
// Converts implicitly, or else reports that `role` must have that type and makes `value` a failure.
bool coerce(Context& context, Value& value, const ir::Type& type, std::string_view role);
// Advice to add to a message about an integer where a float belongs, or nothing.
std::string conversionHint(const Context& context, const Value& value, const ir::Type& wanted);

// Checks that `target` may be stored to; `action` is such as "assign to".
bool requireWritable(Context& context, Value& target, std::string_view action);
// The value of a constant int or uint scalar; reports any other expression.
std::optional<std::int64_t> requireConstantInteger(Context& context, const Value& value, std::string_view role);
std::optional<std::int64_t> constantInteger(const Context& context, const Value& value);

std::string describeArguments(const Context& context, std::span<const Value> arguments);  // "(vec2, float)"

}  // namespace fragstep::check
