#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/hlsl/expressions/value.h"

namespace fragstep::hlsl {

using Nodes = std::span<const syntax::Expr* const>;

// expressions.cpp
Value checkExpression(Context& context, const syntax::Expr& node);
std::vector<Value> checkEach(Context& context, Nodes nodes);
Value checkCondition(Context& context, const syntax::Expr& node);  // One bool.
// An expression or a list in braces. The result's type is `type`, with a size if it is an array that lacks one.
Value checkInitialiser(Context& context, const syntax::Expr& node, const ir::Type& type);
Value valueOfVariable(const Context& context, ir::VariableId id, Span span);

// literals.cpp
Value checkNumber(Context& context, const syntax::Name& number);

// operators.cpp
Value checkUnary(Context& context, const syntax::Expr& node, Value operand);
Value checkBinary(Context& context, const syntax::Expr& node, std::span<Value> operands);
Value checkAssignment(Context& context, const syntax::Expr& node, std::span<Value> operands);
Value assign(Context& context, Value target, Value source, Span span);
// `a && b` or `a || b`, with both evaluated.
Value applyLogic(Context& context, bool isAnd, std::span<Value> operands, Span span);
// `test ? a : b`. Unless it `shortCircuits`, both are evaluated, and `test` may choose for each component.
Value applyChoice(Context& context, std::span<Value> operands, bool shortCircuits, Span span);

// access.cpp
Value checkMember(Context& context, const syntax::Expr& node, Value base);
Value checkIndex(Context& context, const syntax::Expr& node);
Value selectField(Value base, std::uint32_t field, Span span);

// calls.cpp
Value checkCall(Context& context, const syntax::Expr& node);

}  // namespace fragstep::hlsl
