#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/types/type.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

inline constexpr std::uint32_t kSlotBytes = kLanes * sizeof(ir::Word);

// Operands and results are byte offsets into a worker's memory: first the scalars, starting with the
// uniforms, then the slots. An op that may leave no lane running has in `b` the op to go on from, and
// in `result` the steps that this saves.
enum class Kernel : std::uint8_t {
  Primitive,      // `code`.
  Fused,          // Pattern `code`.
  SineAndCosine,  // The cosine goes to `a`.
  Copy,           // May also write masked-off lanes.
  Blend,          // Copies the running lanes only.
  LoadTable,      // The scalar at `a` + 4 * min(operand, `b`).
  LoadMemory,     // The slot at `a`, or min(operand, `b`) slots on.
  StoreMemory,    // Likewise, from the second operand.
  FillMemory,     // `b` slots from `a`.
  IsHelper,
  Texture,  // These four find their operands in site `a`.
  Observe,
  Check,
  Output,
  Count,  // Counter `a`.
  Demote,
  Discard,
  Branch,              // Lanes in which the operand is false wait at label `a`; see also SlotOp::inverted.
  BranchOnComparison,  // The same, on primitive `code` of two operands.
  Jump,                // All lanes wait at label `a`.
  Resume,              // The lanes at label `a` run again.
  LoopStart,
  LoopBack,       // Of loop `a`.
  Call,           // From bytecode op `a`.
  AfterCall,      // The callee may have discarded every lane.
  FunctionStart,  // Function `a`; gone once the calls are linked.
  Return,
  Yield,  // Unwinds the chain of kernels, in case the compiler made calls of their tail calls.
};

inline constexpr int kMostOperands = 6;

struct SlotOp {
  Kernel kernel = Kernel::Yield;
  std::uint8_t code = 0;
  std::uint8_t scalarOperands = 0;  // A bit for each.
  bool scalarResult = false;
  bool inverted = false;  // Of a branch: the lanes leave in which its condition is true.
  std::uint32_t result = 0;
  std::array<std::uint32_t, kMostOperands> operands{};
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

struct Operand {
  std::uint32_t offset = 0;
  bool scalar = false;
};

struct Site {
  std::uint32_t index = 0;   // A texture op, a bytecode op or a check.
  std::uint32_t inputs = 0;  // The operands that follow these are a texture's results, or what an op pushed.
  std::vector<Operand> operands;
};

}  // namespace fragstep
