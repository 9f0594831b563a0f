#pragma once

#include <span>
#include <vector>

#include "core/frontends/wgsl/context.h"

// The IR has no pointers. A pointer that `let` names is the place that it was made from, with its indices kept. A
// pointer parameter is copied in, and out again if the function stores through it; that is the same as sharing the
// place, because WGSL forbids a call in which the difference could be seen.
namespace fragstep::wgsl {

// Reports pointer arguments that overlap, where the callee writes to one of them.
bool checkAliasing(Context& context, const Function& callee, std::span<const Value> arguments);

// Declares the variable in which the debugger shows what a pointer leads to, if that is worth its cost.
std::optional<ir::VariableId> showPointer(Context& context, const WrittenName& name, const ir::Expr& place,
                                          ir::Block& block);

// The stores that bring such variables up to date, after `roots` and perhaps any module-scope variable were written.
std::vector<ir::Expr> refreshPointers(const Context& context, std::span<const ir::VariableId> roots, bool anyGlobal,
                                      Span write);

// What a function does with module-scope variables, in its own body or through calls.
std::map<ir::VariableId, Accesses> globalsReachedBy(Context& context, const Usage& usage, Span span);

}  // namespace fragstep::wgsl
