#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "interpreter/engine/assembler/steps.h"

namespace fragstep::assembler {

// Where an instruction finds or leaves a vector.
struct Location {
  enum class Kind : std::uint8_t { None, Register, Slot, Spill, Scalar, Constant };

  Kind kind = Kind::None;
  std::uint32_t number = 0;  // Of the register or the spill, or else as in the Step of that name.

  bool isRegister() const { return kind == Kind::Register; }
  bool isOneWord() const { return kind == Kind::Scalar || kind == Kind::Constant; }
  bool operator==(const Location&) const = default;
};

// A step for one vector of a turn. Load and Store are plain moves from the first operand to the result; in any other,
// only the second operand may be in memory.
struct Instruction {
  Code code = Code::Load;
  std::uint32_t number = 0;
  std::uint32_t vector = 0;
  Location result;
  std::array<Location, 3> operands{};
};

struct RegisterFile {
  std::uint32_t count = 0;
  bool spreadsOperands = false;  // An operand in memory may be one word, as with AVX-512.
};

// Interleaves `vectors` copies of the steps. When registers run out, the value that is needed last leaves its own.
std::vector<Instruction> chooseRegisters(const Steps& steps, std::uint32_t vectors, RegisterFile file);

}  // namespace fragstep::assembler
