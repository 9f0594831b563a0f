#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {

// A function's result is "f()".
std::string shownNameOf(const ir::Variable& variable);
// The scalar, vector or matrix that holds `slot`, such as "lights[1].gain".
std::string leafName(const ir::Variable& variable, std::uint32_t slot);

struct NamedPart {
  std::string name;  // Such as "p", "p.xz" or "lights[1].gain".
  std::string value;
};
// `words` are the values of the variable's `slots`.
NamedPart describePart(const ir::Variable& variable, std::span<const std::uint32_t> slots,
                       std::span<const ir::Word> words);

// "1" or "(1, 2)"; a long list is cut short.
std::string formatScalars(std::span<const ir::Scalar> scalars, std::span<const ir::Word> words);
std::string formatFloats(std::span<const float> floats);

// The types of what an op pops.
std::vector<ir::Type> operandTypesOf(const bytecode::Program& program, std::uint32_t pc);
// An op with the values that it popped, such as "sqrt(-1.5)" or "1 / 0"; empty if the values would explain nothing.
std::string describeOperation(const bytecode::Program& program, std::uint32_t pc, std::span<const ir::Word> operands);

}  // namespace fragstep
