#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/ir/module.h"

// A straight run of slot ops as vector instructions in single-assignment form, before registers are chosen.
namespace fragstep::assembler {

using StepId = std::uint32_t;

// Offsets count bytes in the machine's memory. `a`, `b` and `c` are the operands.
enum class Code : std::uint8_t {
  // These three stay where they are until an instruction needs them in a register.
  Slot,      // The slot at offset `number`.
  Scalar,    // The word at offset `number`, in every lane.
  Constant,  // The word `number`, in every lane.

  Running,      // All ones in the running lanes.
  Load,         // Like Slot, but read at once, since a later step writes there.
  LoadIndexed,  // The slot whose offset is the word at offset `number`.
  Fetch,        // The word whose offset is `a`, in every lane.

  Add,
  Subtract,
  Multiply,
  Divide,
  LesserOrSecond,  // A tie or a NaN gives `b`.
  GreaterOrSecond,
  NumberOrSecond,  // `a`, unless that is NaN.
  Sqrt,
  Round,    // In the Rounding `number`.
  Compare,  // By the Predicate `number`.
  Truncate,
  IntToFloat,
  AddInt,
  SubtractInt,
  MultiplyInt,
  MinInt,
  MaxInt,
  MinUint,
  MaxUint,
  GreaterInt,
  EqualInt,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRightInt,
  ShiftRightUint,
  Select,  // `c` ? `b` : `a`

  // The rest give no value.
  Store,         // Into the slot at offset `number`.
  StoreIndexed,  // Into the slot that LoadIndexed would read.
  StoreScalar,   // The first lane, at offset `number`.
  Alarm,         // Raises the run's alarm if any bit is set.
};

// The immediates of x86's VCMPPS and VROUNDPS.
enum class Predicate : std::uint8_t { Equal = 0, Less = 1, LessEqual = 2, Unordered = 3, NotEqual = 4, Ordered = 7 };
enum class Rounding : std::uint8_t { Even = 8, Down = 9, Up = 10, TowardsZero = 11 };

struct Step {
  Code code = Code::Constant;
  std::uint32_t number = 0;
  std::array<StepId, 3> operands{ir::kNone, ir::kNone, ir::kNone};

  bool staysInMemory() const { return code <= Code::Constant; }
  bool isSameInAllLanes() const { return code == Code::Scalar || code == Code::Constant; }
  bool givesValue() const { return code < Code::Store; }
};

using Steps = std::vector<Step>;

}  // namespace fragstep::assembler
