#pragma once

#include <cstdint>

namespace fragstep {

// The operations that only allowed behaviours need. Where a key is the last operand, it and the bits of the usual
// result decide how far the result moves, so that equal operands give equal results, as they do on any one GPU.
// clang-format off
#define FRAGSTEP_ALTERED_OPS(X)                                                                                  \
  X(Add) X(Subtract) X(Multiply) X(Divide) X(Sqrt) /* Operands, key: either float beside the exact result. */    \
  X(Nudge)                                         /* Value, bound, key: the value, moved by up to the bound. */ \
  X(MultiplyAdd)                                   /* a * b + c, rounded once. */                                \
  X(Flush)                                         /* A denormal becomes a zero of its sign. */
// clang-format on

#define X(name) name,
enum class AlteredOp : std::uint8_t { FRAGSTEP_ALTERED_OPS(X) };
#undef X

}  // namespace fragstep
