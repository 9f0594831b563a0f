#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/lowering/code_outline.h"
#include "interpreter/engine/lowering/variable_plan.h"

namespace fragstep::lowering {

// By variable: about how many phi operands each of its slots would need as a cell. A cell needs an operand for every
// jump to the end of every construct that changes the cell, so many variables among many jumps need quadratically many.
std::vector<std::uint64_t> estimatePhiOperands(const bytecode::Program& program, const CodeOutline& outline,
                                               std::span<const VariableHome> homes);

}  // namespace fragstep::lowering
