#pragma once

#include <span>

#include "core/frontends/hlsl/expressions/value.h"

namespace fragstep::hlsl {

struct ChosenFunction {
  ir::FunctionId id = ir::kNone;  // kNone if none can take the arguments.
  bool ambiguous = false;
};

// The overload, or the instance of a template, whose arguments need the least conversion in all.
ChosenFunction chooseFunction(Context& context, const FunctionSet& functions, const syntax::Path& callee,
                              std::span<const Value> arguments);

}  // namespace fragstep::hlsl
