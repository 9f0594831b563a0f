#pragma once

#include <span>
#include <vector>

#include "core/frontends/glsl/context/context.h"
#include "core/frontends/glsl/expressions/value.h"
#include "core/frontends/glsl/parser/tree.h"

namespace fragstep::check {

Value checkExpression(Context& context, const syntax::Expr& node);
Value checkCondition(Context& context, const syntax::Expr& node);
// Checks an expression or a braced list, and converts the value to `type`. The value supplies missing array sizes.
Value checkInitialiser(Context& context, const syntax::Expr& node, const ir::Type& type, std::string_view role);
Value valueOfVariable(const Context& context, ir::VariableId id, Span span);

// The parts of checkExpression.
Value checkNumber(Context& context, const syntax::Expr& node);
Value checkWord(Context& context, const syntax::Expr& node);  // May give an array that has no size yet.
Value checkMember(Context& context, const syntax::Expr& node);
Value checkIndex(Context& context, const syntax::Expr& node);
Value checkLength(Context& context, const syntax::Expr& call);
Value checkUnary(Context& context, const syntax::Expr& node);
Value checkBinary(Context& context, const syntax::Expr& node);
Value checkAssignment(Context& context, const syntax::Expr& node);
Value checkCall(Context& context, const syntax::Expr& node);
std::vector<Value> checkArguments(Context& context, std::span<const syntax::Expr* const> nodes);
Value construct(Context& context, const ir::Type& type, std::vector<Value> arguments, Span span);
Value callFunction(Context& context, ir::FunctionId id, std::span<Value> arguments, Span span);

// Gives a built-in array its full size, or reports that the user's array needs a size.
void requireSize(Context& context, Value& value);
// Converts one of two numeric values so that both have the same scalar type.
bool unifyScalars(const Context& context, Value& left, Value& right);

}  // namespace fragstep::check
