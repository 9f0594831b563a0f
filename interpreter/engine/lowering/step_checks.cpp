#include "interpreter/engine/lowering/step_checks.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "interpreter/engine/lowering/code_outline.h"
#include "interpreter/engine/lowering/step_costs.h"

namespace fragstep::lowering {
namespace {

// A shader has only 32-bit integers, so the steps left are `left` + `refills` * kRefill.
constexpr std::uint64_t kRefill = std::uint64_t{1} << 30;
// A call that costs less than this, its loops apart, cannot keep a run going for long, and needs no check.
constexpr std::uint64_t kStepsOfALargeCall = 100'000;

class StepCheckWriter {
 public:
  explicit StepCheckWriter(const bytecode::Program& source)
      : source_(source), outline_(source, false), costs_(source, outline_), program_(source) {
    program_.code.clear();
    program_.reports.push_back({.kind = ir::ReportKind::Assert});
    findLargeFunctions();
  }

  bytecode::Program write() && {
    for (std::uint32_t* const counter : {&left_, &refills_}) {
      const std::uint32_t budget = addInteger(ir::Storage::Uniform);
      *counter = addInteger(ir::Storage::Global);
      emit(Op::Load, budget);
      emit(Op::Store, *counter);
    }
    std::uint64_t uncharged = 0;
    for (std::uint32_t pc = 0; pc < source_.code.size(); ++pc) {
      // The outputs follow the last check, and so do not matter.
      if (!source_.outputs.empty() && pc == source_.outputs.front().firstPc) pc = source_.outputs.back().lastPc + 1;
      const bytecode::Instruction& instruction = source_.code[pc];
      const ir::FunctionId function = outline_.functionAt(pc);
      if (function != ir::kNone && source_.functionStarts[function] == pc) program_.functionStarts[function] = here();
      uncharged += costs_.ofOp(pc);
      if (changesLanes(instruction.op) && uncharged > 0) add(left_, 0 - std::min(std::exchange(uncharged, 0), kRefill));
      if (instruction.op == Op::EndLoop || (instruction.op == Op::Call && isLarge_[instruction.index()])) {
        check(instruction.span);
      }
      program_.code.push_back(instruction);
    }
    program_.outputs.clear();
    program_.pictureOutput = ir::kNone;
    return std::move(program_);
  }

 private:
  using Op = bytecode::Op;

  static bool changesLanes(Op op) {
    using enum bytecode::Op;
    constexpr std::array kChanging{If,    Else, EndIf,  bytecode::Op::Loop, EndLoop, EndBlock,
                                   Break, Call, Return, EndFunction,        Discard, Epilogue};
    return std::ranges::find(kChanging, op) != kChanging.end();
  }

  void findLargeFunctions() {
    std::vector<std::uint64_t> steps(source_.functionStarts.size());
    isLarge_.resize(steps.size());
    for (const ir::FunctionId function : outline_.calleesFirst()) {
      const std::uint32_t start = source_.functionStarts[function];
      steps[function] = costs_.ofRange(start, outline_.closerOf(start));
      for (const ir::FunctionId callee : outline_.callsIn(function)) steps[function] += steps[callee];
      steps[function] = std::min(steps[function], kStepsOfALargeCall);
      isLarge_[function] = steps[function] == kStepsOfALargeCall;
    }
  }

  // Adds a variable, and gives the index of its address.
  std::uint32_t addInteger(ir::Storage storage) {
    const auto variable = static_cast<ir::VariableId>(program_.variables.size());
    program_.variables.push_back({.name = "$steps", .type = integer_, .storage = storage, .hidden = true});
    program_.uniformOffsets.push_back(storage == ir::Storage::Uniform ? program_.uniformSlots++ : ir::kNone);
    program_.addresses.push_back({.variable = variable, .components = {0}, .type = integer_});
    return static_cast<std::uint32_t>(program_.addresses.size() - 1);
  }

  std::uint32_t here() const { return static_cast<std::uint32_t>(program_.code.size()); }

  void emit(Op op, std::size_t operand = 0, Span span = {}) {
    program_.code.push_back({.op = op, .operand = static_cast<std::int32_t>(operand), .span = span});
  }

  void applyWithConstant(std::uint32_t address, Intrinsic intrinsic, std::uint64_t constant, const ir::Type& result) {
    emit(Op::Load, address);
    program_.constants.push_back({integer_, {static_cast<ir::Word>(constant)}});
    emit(Op::Push, program_.constants.size() - 1);
    program_.signatures.push_back({intrinsic, {integer_, integer_}, result});
    emit(Op::Apply, program_.signatures.size() - 1);
  }

  // `amount` wraps, and so may stand for a negative number.
  void add(std::uint32_t address, std::uint64_t amount) {
    applyWithConstant(address, Intrinsic::Add, amount, integer_);
    emit(Op::Store, address);
  }

  void beginIfNegative(std::uint32_t address) {
    applyWithConstant(address, Intrinsic::Less, 0, ir::Type::scalar(ir::Scalar::Bool));
    emit(Op::If);
  }

  // Writes `if (left < 0) { left += kRefill; if (--refills < 0) report(); }`.
  void check(Span span) {
    beginIfNegative(left_);
    add(left_, kRefill);
    add(refills_, ~std::uint64_t{0});
    beginIfNegative(refills_);
    emit(Op::Report, program_.reports.size() - 1, span);
    emit(Op::EndIf);
    emit(Op::EndIf);
  }

  const bytecode::Program& source_;
  CodeOutline outline_;
  StepCosts costs_;
  bytecode::Program program_;
  ir::Type integer_ = ir::Type::scalar(ir::Scalar::Int);
  std::vector<bool> isLarge_;  // By function.
  std::uint32_t left_ = 0;     // These two are addresses.
  std::uint32_t refills_ = 0;
};

}  // namespace

bytecode::Program withStepChecks(const bytecode::Program& program) { return StepCheckWriter(program).write(); }

std::array<ir::Word, 2> uniformOfBudget(std::uint64_t steps) {
  return {static_cast<ir::Word>(steps % kRefill), static_cast<ir::Word>(std::min(steps / kRefill, 2 * kRefill - 1))};
}

}  // namespace fragstep::lowering
