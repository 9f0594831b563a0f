#include "core/bytecode/bytecode.h"

#include <algorithm>

namespace fragstep::bytecode {
namespace {

std::uint32_t totalSlots(const std::vector<ir::Type>& types) {
  std::uint32_t slots = 0;
  for (const ir::Type& type : types) slots += type.slots();
  return slots;
}

template <class Items>
std::uint32_t countOf(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

}  // namespace

StackEffect stackEffect(const Program& program, const Instruction& instruction) {
  const std::uint32_t index = instruction.index();
  switch (instruction.op) {
    case Op::Push: return {0, countOf(program.constants[index].words)};
    case Op::Shuffle: return {program.shuffles[index].pops, countOf(program.shuffles[index].picks)};
    case Op::Load:
    case Op::Store:
    case Op::TraceVar: {
      const Address& address = program.addresses[index];
      const std::uint32_t offset = address.isDynamic() ? 1 : 0;
      const std::uint32_t count = countOf(address.components);
      return {offset + (instruction.op == Op::Store ? count : 0), instruction.op == Op::Load ? count : 0};
    }
    case Op::Subscript: return {1, 1};
    case Op::Apply: return {totalSlots(program.signatures[index].operands), program.signatures[index].result.slots()};
    case Op::Texture: return {program.textureOps[index].operandSlots(), program.textureOps[index].resultSlots()};
    case Op::Input: return {0, program.inputs[index].type.slots()};
    case Op::Output: return {program.outputs[index].type.slots(), 0};
    case Op::IsHelper: return {0, 1};
    case Op::Report: return {totalSlots(program.reports[index].operands), 0};
    case Op::If: return {1, 0};
    default: return {};
  }
}

std::uint32_t findInput(const Program& program, ir::Input::Role role) {
  const auto found = std::ranges::find(program.inputs, role, &Input::role);
  return found == program.inputs.end() ? ir::kNone : static_cast<std::uint32_t>(found - program.inputs.begin());
}

std::uint32_t findOutput(const Program& program, ir::Output::Role role) {
  const auto found = std::ranges::find(program.outputs, role, &Output::role);
  return found == program.outputs.end() ? ir::kNone : static_cast<std::uint32_t>(found - program.outputs.begin());
}

}  // namespace fragstep::bytecode
