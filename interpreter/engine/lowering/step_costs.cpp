#include "interpreter/engine/lowering/step_costs.h"

#include <algorithm>
#include <array>
#include <map>

namespace fragstep::lowering {
namespace {

constexpr std::uint32_t kTextureSteps = 64;
constexpr std::uint32_t kIndexedSlotSteps = 4;
// Copying a value of up to this many slots is free, as it is in a GPU's registers.
constexpr std::uint32_t kFreelyCopiedSlots = 64;
// A loop's turn costs at least this much, so that an endless loop that computes nothing still ends soon.
constexpr std::uint64_t kFewestStepsInATurn = 3;
constexpr std::uint64_t kMostOpsInAStep = 16;

std::uint32_t stepsToCopy(std::size_t slots) {
  return slots > kFreelyCopiedSlots ? static_cast<std::uint32_t>(slots) : 0;
}

// Prices ops in the order of the code. Arithmetic on constants and uniforms alone is free, since it runs once a frame.
class OpPricer {
 public:
  explicit OpPricer(const bytecode::Program& program) : program_(program) {}

  std::uint32_t price(const bytecode::Instruction& instruction) {
    using bytecode::Op;
    const bytecode::StackEffect effect = bytecode::stackEffect(program_, instruction);
    const bool fixedOperands = effect.pops <= fixedEntries_;
    fixedEntries_ -= std::min(fixedEntries_, effect.pops);
    bool fixed = false;
    std::uint32_t steps = 0;
    switch (instruction.op) {
      case Op::Push: fixed = true; break;
      case Op::Shuffle: fixed = fixedOperands; break;
      case Op::Apply:
        fixed = fixedOperands;
        steps = fixed ? 0 : stepsOf(program_.signatures[instruction.index()]);
        break;
      case Op::Load:
      case Op::Store: {
        const bytecode::Address& address = program_.addresses[instruction.index()];
        const ir::Variable& variable = program_.variables[address.variable];
        const auto slots = static_cast<std::uint32_t>(address.components.size());
        fixed = !address.isDynamic() && (variable.storage == ir::Storage::Uniform || !variable.knownValue.empty());
        steps = fixed ? 0 : address.isDynamic() ? kIndexedSlotSteps * slots : stepsToCopy(slots);
        break;
      }
      case Op::Clear: steps = stepsToCopy(program_.variables[instruction.index()].type.slots()); break;
      case Op::Texture: steps = kTextureSteps; break;
      case Op::Call:
      case Op::EndLoop: steps = 1; break;
      case Op::Else:
      case Op::EndIf: fixedEntries_ = 0; break;
      default: break;
    }
    if (effect.pushes > 0) fixedEntries_ = fixed ? fixedEntries_ + effect.pushes : 0;
    return steps;
  }

 private:
  // Expanding an intrinsic is slow, and a shader has few different signatures.
  std::uint32_t stepsOf(const Signature& signature) {
    const auto codeOf = [](const ir::Type& type) {
      return type.slots() << 8U | std::uint32_t{type.shape().columns} << 2U |
             static_cast<std::uint32_t>(type.shape().scalar);
    };
    std::array<std::uint32_t, 6> key{static_cast<std::uint32_t>(signature.intrinsic), codeOf(signature.result)};
    for (std::size_t i = 0; i < signature.operands.size(); ++i) key.at(2 + i) = codeOf(signature.operands[i]);
    const auto [entry, isNew] = known_.try_emplace(key);
    if (isNew) entry->second = static_cast<std::uint32_t>(costOf(signature));
    return entry->second;
  }

  const bytecode::Program& program_;
  std::uint32_t fixedEntries_ = 0;  // How many entries at the top of the stack come from constants and uniforms alone.
  std::map<std::array<std::uint32_t, 6>, std::uint32_t> known_;
};

}  // namespace

StepCosts::StepCosts(const bytecode::Program& program, const CodeOutline& outline)
    : costs_(program.code.size()), sums_(program.code.size()), sumsBefore_(program.code.size()) {
  struct OpenLoop {
    std::uint32_t pc;
    std::uint64_t stepsBefore;
  };
  OpPricer pricer(program);
  std::vector<OpenLoop> loops;
  std::uint64_t steps = 0;
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
    const bytecode::Instruction& instruction = program.code[pc];
    costs_[pc] = pricer.price(instruction);
    if (instruction.op == bytecode::Op::Loop) loops.push_back({pc, steps});
    if (instruction.op == bytecode::Op::EndLoop) {
      const std::uint64_t fewest = std::max(kFewestStepsInATurn, (pc - loops.back().pc) / kMostOpsInAStep);
      const std::uint64_t body = steps - loops.back().stepsBefore;
      if (body < fewest) costs_[pc] = static_cast<std::uint32_t>(fewest - body);
      loops.pop_back();
    }
    steps += costs_[pc];
  }
  for (const ir::FunctionId function : outline.calleesFirst()) {
    sumFunction(program, outline, program.functionStarts[function]);
  }
  sumFunction(program, outline, 0);
}

void StepCosts::sumFunction(const bytecode::Program& program, const CodeOutline& outline, std::uint32_t start) {
  std::uint64_t sum = 0;
  for (std::uint32_t pc = start; pc <= outline.closerOf(start); ++pc) {
    sumsBefore_[pc] = sum;
    sum += costs_[pc];
    const bytecode::Instruction& instruction = program.code[pc];
    if (instruction.op == bytecode::Op::Call && outline.isInlined(instruction.index())) {
      sum += sums_[outline.closerOf(program.functionStarts[instruction.index()])];
    }
    sums_[pc] = sum;
  }
}

}  // namespace fragstep::lowering
