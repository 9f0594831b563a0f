#include "interpreter/engine/lowering/variable_plan.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "interpreter/engine/lowering/phi_estimate.h"

namespace fragstep::lowering {
namespace {

struct Survey {
  std::uint32_t stores = 0;
  bool used = false;
  bool severalFunctions = false;
  bool seenInACall = false;
  bool widelyIndexed = false;
};

const bytecode::Address* addressOf(const bytecode::Program& program, const bytecode::Instruction& instruction) {
  return info(instruction.op).operand == bytecode::OperandKind::Address ? &program.addresses[instruction.index()]
                                                                        : nullptr;
}

// Of a store, or with null of a clear.
bool setsWhole(const bytecode::Address* address, const VariableHome& home) {
  return address == nullptr || (!address->isDynamic() && address->components.size() == home.slots);
}

}  // namespace

VariablePlan::VariablePlan(const bytecode::Program& program, const CodeOutline& outline, bool shadows)
    : program_(program),
      outline_(outline),
      planes_(shadows ? 2 : 1),
      homes_(program.variables.size()),
      globalsStoredBy_(program.functionStarts.size()),
      toClear_(program.functionStarts.size() + 1) {
  surveyAccesses();
  findUnchangedParameters();
  spillTangledVariables();
  assignHomes();
  for (const ir::FunctionId function : outline.calleesFirst()) {
    const std::uint32_t start = program.functionStarts[function];
    std::vector<std::uint32_t> cells = cellsStoredIn(start, outline.closerOf(start));
    std::erase_if(cells, [&](std::uint32_t cell) { return homeOfCell(cell).owner != ir::kNone; });
    globalsStoredBy_[function] = std::move(cells);
  }
}

void VariablePlan::surveyAccesses() {
  using bytecode::Op;
  std::vector<Survey> surveys(homes_.size());
  for (std::uint32_t pc = 0; pc < program_.code.size(); ++pc) {
    const bytecode::Instruction& instruction = program_.code[pc];
    const bytecode::Address* address = addressOf(program_, instruction);
    if (address == nullptr && instruction.op != Op::Clear) continue;
    const ir::VariableId variable = address != nullptr ? address->variable : instruction.index();
    const ir::FunctionId function = outline_.functionAt(pc);
    Survey& survey = surveys[variable];
    VariableHome& home = homes_[variable];
    if (!survey.used) {
      home.slots = program_.variables[variable].type.slots();
      home.owner = function;
      home.firstPc = pc;
      home.startsSet = (address == nullptr || instruction.op == Op::Store) && setsWhole(address, home);
    }
    home.lastPc = pc;
    survey.used = true;
    survey.stores += instruction.op == Op::Store || instruction.op == Op::Clear ? 1 : 0;
    survey.severalFunctions |= function != home.owner;
    survey.seenInACall |= function != ir::kNone && outline_.runsInACall(function);
    survey.widelyIndexed |= address != nullptr && choicesOf(*address) > kSelectChoices;
  }

  for (const ir::FunctionId id : outline_.calleesFirst()) {
    const ir::Function& function = program_.module->functions[id];
    const auto claim = [&](ir::VariableId variable) {
      homes_[variable].owner = id;
      homes_[variable].crossesCall = true;
    };
    std::ranges::for_each(function.parameters, claim);
    if (function.result != ir::kNone) claim(function.result);
  }

  for (ir::VariableId variable = 0; variable < homes_.size(); ++variable) {
    const Survey& survey = surveys[variable];
    VariableHome& home = homes_[variable];
    if (!survey.used) continue;
    const ir::Storage storage = program_.variables[variable].storage;
    const std::uint32_t closer = outline_.closerOf(home.firstPc);
    bool seenAcrossCall = false;
    if (home.crossesCall) {
      home.startsSet = false;
      seenAcrossCall = !outline_.isInlined(home.owner);
    } else if (storage != ir::Storage::Local || survey.severalFunctions) {
      home.owner = ir::kNone;
      home.startsSet = home.startsSet && program_.code[closer].op == Op::Epilogue;
      home.lastPc = ir::kNone;
      seenAcrossCall = survey.seenInACall;
    } else {
      home.startsSet = home.startsSet && home.lastPc <= closer;
    }
    home.setOnce = home.startsSet && survey.stores == 1;
    using enum VariableHome::Kind;
    home.kind = storage == ir::Storage::Uniform ? Uniform : (seenAcrossCall || survey.widelyIndexed ? Memory : Cells);
  }
}

// A caller sets a parameter just before its call, so an inlined function that only reads it sees that very value.
void VariablePlan::findUnchangedParameters() {
  for (const ir::FunctionId function : outline_.calleesFirst()) {
    for (const ir::VariableId parameter : program_.module->functions[function].parameters)
      homes_[parameter].setOnce = outline_.isInlined(function);
  }
  for (std::uint32_t pc = 0; pc < program_.code.size(); ++pc) {
    const bytecode::Instruction& instruction = program_.code[pc];
    const bytecode::Address* address = addressOf(program_, instruction);
    if (instruction.op != bytecode::Op::Store && instruction.op != bytecode::Op::Clear) continue;
    VariableHome& home = homes_[address != nullptr ? address->variable : instruction.index()];
    if (home.crossesCall && (outline_.functionAt(pc) == home.owner || !setsWhole(address, home))) home.setOnce = false;
  }
}

// Memory needs no phis, so moving the worst variables there keeps the graph's size linear in the program's.
void VariablePlan::spillTangledVariables() {
  // Cells are faster than memory, so the bounds are generous.
  constexpr std::uint64_t kMostPhiOperands = 400'000;
  constexpr std::uint64_t kFewestWorthSpilling = 128;
  const std::vector<std::uint64_t> operands = estimatePhiOperands(program_, outline_, homes_);
  std::vector<ir::VariableId> tangled;
  std::uint64_t total = 0;
  for (ir::VariableId variable = 0; variable < homes_.size(); ++variable) {
    if (homes_[variable].kind != VariableHome::Kind::Cells || operands[variable] < kFewestWorthSpilling) continue;
    tangled.push_back(variable);
    total += operands[variable] * homes_[variable].slots;
  }
  std::ranges::sort(tangled, std::greater(), [&](ir::VariableId id) { return std::pair(operands[id], id); });
  for (auto next = tangled.begin(); total > kMostPhiOperands; ++next) {
    homes_[*next].kind = VariableHome::Kind::Memory;
    total -= operands[*next] * homes_[*next].slots;
  }
}

void VariablePlan::assignHomes() {
  for (ir::VariableId variable = 0; variable < homes_.size(); ++variable) {
    VariableHome& home = homes_[variable];
    if (home.kind == VariableHome::Kind::Uniform) {
      home.first = program_.uniformOffsets[variable];
    } else if (home.kind == VariableHome::Kind::Cells) {
      home.first = cells();
      cellVariables_.insert(cellVariables_.end(), std::size_t{home.slots} * planes_, variable);
    } else if (home.kind == VariableHome::Kind::Memory) {
      home.first = memorySlots_;
      memorySlots_ += home.slots * planes_;
      if (!home.startsSet && !home.crossesCall) {
        (home.owner == ir::kNone ? toClear_.back() : toClear_[home.owner]).push_back(variable);
      }
    }
  }
}

const std::vector<ir::VariableId>& VariablePlan::needsClearing(ir::FunctionId function) const {
  return function == ir::kNone ? toClear_.back() : toClear_[function];
}

std::vector<std::uint32_t> VariablePlan::cellsStoredIn(std::uint32_t begin, std::uint32_t end) const {
  std::vector<std::uint32_t> cells;
  std::size_t tidied = 0;
  const auto tidy = [&] {
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    tidied = cells.size();
  };
  for (std::uint32_t pc = begin; pc < end; ++pc) {
    addStoredCells(program_.code[pc], cells);
    if (cells.size() > 2 * tidied + 4096) tidy();
  }
  tidy();
  return cells;
}

void VariablePlan::addStoredCells(const bytecode::Instruction& instruction, std::vector<std::uint32_t>& cells) const {
  if (instruction.op == bytecode::Op::Call) {
    const std::vector<std::uint32_t>& stored = globalsStoredBy_[instruction.index()];
    cells.insert(cells.end(), stored.begin(), stored.end());
  } else if (instruction.op == bytecode::Op::Clear) {
    const VariableHome& home = homes_[instruction.index()];
    if (home.kind != VariableHome::Kind::Cells) return;
    for (std::uint32_t slot = 0; slot < home.slots * planes_; ++slot) cells.push_back(home.first + slot);
  } else if (instruction.op == bytecode::Op::Store) {
    const bytecode::Address& address = program_.addresses[instruction.index()];
    const VariableHome& home = homes_[address.variable];
    if (home.kind != VariableHome::Kind::Cells) return;
    for (std::uint32_t plane = 0; plane < planes_; ++plane) {
      for (std::uint32_t choice = 0; choice < choicesOf(address); ++choice) {
        const std::uint32_t base = home.first + plane * home.slots + address.offset + choice * address.dynamicStep;
        for (const std::uint32_t component : address.components) cells.push_back(base + component);
      }
    }
  }
}

}  // namespace fragstep::lowering
