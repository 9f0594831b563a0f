#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

Value checkExpression(Context& context, const Expr& node);  // May give a reference.
Value checkValue(Context& context, const Expr& node);       // Reads any reference.
Value checkCondition(Context& context, const Expr& node);
std::optional<std::int64_t> checkConstantInteger(Context& context, const Expr& node, std::string_view what);
std::vector<Value> checkArguments(Context& context, const Expr& call);

// Null for a name that the shader has not declared. Notes the use, and adopts the declaration's refusal.
const Symbol* lookUp(Context& context, const WrittenName& name);
// For a name that is unknown, or is not the `wanted` kind of thing.
void reportMisusedName(Context& context, const WrittenName& name, std::string_view wanted);

// access.cpp
Value checkMember(Context& context, const Expr& node);
Value checkIndex(Context& context, const Expr& node);
Value takeAddress(Context& context, Value operand, Span span);
Value dereference(Context& context, Value operand, Span span);

// operators.cpp
Value checkUnary(Context& context, const Expr& node);
Value checkBinary(Context& context, const Expr& node);
Value applyOperator(Context& context, std::string_view operation, Value left, Value right, Span span);

// constructors.cpp: `node` calls the name of a type.
Value checkConstructor(Context& context, const Expr& node);

// calls.cpp: only a statement may call a function that gives nothing, and it may not drop a result that must be used.
Value checkCall(Context& context, const Expr& node, bool isStatement);

}  // namespace fragstep::wgsl
