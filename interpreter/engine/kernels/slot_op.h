#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/types/type.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

inline constexpr std::uint32_t kSlotBytes = kLanes * sizeof(ir::Word);

// A slot op names its operands and its result by their byte offsets in a machine's memory. That memory holds first the
// scalars, a word each and starting with the uniforms, and then the slots, which have a word for each lane.
//
// For example, with the uniform `k` at offset 0, `x` in the slot at 512 and `y` in the slot at 1024,
// `if (x < k) y = x * k;` can become:
//
//   0  {.kernel = BranchOnComparison, .code = Less, .scalarOperands = 0b10, .operands = {512, 0}, .a = 7, .b = 3}
//   1  {.kernel = Primitive, .code = Multiply, .scalarOperands = 0b10, .result = 1536, .operands = {512, 0}}
//   2  {.kernel = Blend, .result = 1024, .operands = {1536}}
//   3  {.kernel = Resume, .a = 7}
//
// Bit 1 of `scalarOperands` says that the second operand, `k`, is a scalar. Op 0 makes the lanes with x >= k wait at
// label 7. Op 1 may write every lane of its temporary slot, but op 2 copies only the running lanes into `y`. Op 3 wakes
// the waiting lanes. If op 0 leaves no lane running, the machine skips to op `b`, here op 3; `b` means the same in
// Branch, Jump, Resume, Discard and AfterCall.
//
// The letters below are the fields of SlotOp.
// clang-format off
#define FRAGSTEP_KERNELS(X) /* name, family */                                                                         \
  X(Primitive, Primitive)     /* The primitive `code`. */                                                              \
  X(Fused, Fused)             /* Pattern `code` of fused_ops.h. */                                                     \
  X(Altered, Altered)         /* The AlteredOp `code`. */                                                              \
  X(SineAndCosine, Math)      /* The sine goes to `result`, and the cosine to offset `a`. */                           \
  X(Copy, Memory)             /* May also write masked-off lanes. */                                                   \
  X(Blend, Memory)            /* Copies the running lanes only. */                                                     \
  X(LoadTable, Memory)        /* Loads the scalar at offset `a` + 4 * min(operand, `b`). */                            \
  X(LoadMemory, Memory)       /* Loads the slot at offset `a` + kSlotBytes * min(operand, `b`). */                     \
  X(StoreMemory, Memory)      /* Stores the second operand in the slot that LoadMemory would load. */                  \
  X(FillMemory, Memory)       /* Stores the operand in `b` slots from offset `a`. */                                   \
  X(IsHelper, Memory)                                                                                                  \
  X(Texture, Control)         /* The operands are in Site `a`. */                                                      \
  X(Observe, Control)         /* The operands are in Site `a`. */                                                      \
  X(Check, Control)           /* The operands are in Site `a`. */                                                      \
  X(Count, Control)           /* Adds a run to counter `a`. */                                                         \
  X(Demote, Control)                                                                                                   \
  X(Discard, Control)                                                                                                  \
  X(Branch, Control)          /* The lanes in which the operand is false wait at label `a`; see SlotOp::inverted. */   \
  X(BranchOnComparison, Control) /* A Branch on the primitive `code` of two operands. */                                  \
  X(Jump, Control)            /* All running lanes wait at label `a`. */                                               \
  X(Resume, Control)          /* The lanes that wait at label `a` run again. */                                        \
  X(LoopStart, Control)       /* Of loop `a`. */                                                                       \
  X(LoopBack, Control)        /* Goes to op `b`, the first op of loop `a`. */                                          \
  X(Call, Control)            /* Calls op `b`, from bytecode op `a`. */                                                \
  X(AfterCall, Control)       /* Skips ahead if the callee has discarded every lane. */                                \
  X(FunctionStart, Control)   /* Marks function `a` until the calls are linked. */                                     \
  X(Return, Control)                                                                                                   \
  X(Yield, Control)           /* Unwinds the C++ stack, in case the compiler did not make real tail calls. */
// clang-format on

#define X(name, family) name,
enum class Kernel : std::uint8_t { FRAGSTEP_KERNELS(X) };
#undef X

// Which source file holds a kernel. For Primitive, the PrimitiveFamily decides.
enum class KernelFamily : std::uint8_t { Primitive, Fused, Altered, Math, Memory, Control };

#define X(name, family) KernelFamily::family,
inline constexpr std::array kKernelFamilies{FRAGSTEP_KERNELS(X)};
#undef X

constexpr KernelFamily familyOf(Kernel kernel) { return kKernelFamilies[static_cast<std::size_t>(kernel)]; }

inline constexpr int kMostOperands = 6;

struct Operand {
  std::uint32_t offset = 0;
  bool scalar = false;
};

struct SlotOp {
  Kernel kernel = Kernel::Yield;
  std::uint8_t code = 0;
  std::uint8_t scalarOperands = 0;  // Bit N is set if operand N is a scalar.
  bool scalarResult = false;
  bool inverted = false;  // Of a branch: the lanes leave in which its condition is true.
  std::uint32_t result = 0;
  std::array<std::uint32_t, kMostOperands> operands{};
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  // No op whose `position` is above `neededUntil` reads this result, so machine code need not always store it.
  std::uint32_t position = 0;
  std::uint32_t neededUntil = std::numeric_limits<std::uint32_t>::max();

  Operand operand(std::size_t index) const { return {operands[index], ((scalarOperands >> index) & 1) != 0}; }
};

// The operands of an op that has too many for a SlotOp.
struct Site {
  std::uint32_t index = 0;   // Of the texture op, bytecode op or check.
  std::uint32_t inputs = 0;  // How many operands are read. The rest are a texture's results, or what an op pushed.
  std::vector<Operand> operands;
};

}  // namespace fragstep
