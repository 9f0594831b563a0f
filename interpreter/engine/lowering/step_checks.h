#pragma once

#include <array>
#include <cstdint>

#include "core/bytecode/bytecode.h"

namespace fragstep::lowering {

// A copy of `program` in which each invocation counts its own steps (see StepCosts). An invocation that has spent more
// than the budget runs the copy's last Report when it next repeats a loop or calls a large tree of functions. The
// budget is a uniform that follows the program's own uniforms.
bytecode::Program withStepChecks(const bytecode::Program& program);

std::array<ir::Word, 2> uniformOfBudget(std::uint64_t steps);

}  // namespace fragstep::lowering
