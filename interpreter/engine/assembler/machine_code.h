#pragma once

#include <memory>
#include <span>

#include "interpreter/engine/kernels/kernel.h"
#include "interpreter/engine/lowering/lowered_program.h"

namespace fragstep::assembler {

#ifdef FRAGSTEP_MACHINE_CODE
inline constexpr bool kIsBuiltIn = true;
#else
inline constexpr bool kIsBuiltIn = false;
#endif

// Gives a copy of `ops` in which the first op of each straight run has a kernel for the whole run. That kernel keeps
// values in registers, and needs a Scratch after the program's memory. The pointer also owns the code.
// Null where there is no machine code for the SIMD target, or the system forbids it.
std::shared_ptr<const BoundOp> assemble(const LoweredProgram& program, std::span<const BoundOp> ops);

}  // namespace fragstep::assembler
