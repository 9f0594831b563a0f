#include "interpreter/engine/assembler/straight_run.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_map>
#include <utility>

#include "interpreter/engine/assembler/step_builder.h"
#include "interpreter/engine/kernels/fused_ops.h"

namespace fragstep::assembler {
namespace {

constexpr std::uint32_t kWordSize = sizeof(ir::Word);
// An alarm repeats the whole run, so runs with checks are short.
constexpr std::uint32_t kMostOpsOfCheckedRun = 96;

bool isIndexed(const SlotOp& op) { return op.kernel == Kernel::LoadMemory || op.kernel == Kernel::StoreMemory; }

bool hasSteps(const SlotOp& op) {
  switch (op.kernel) {
    case Kernel::Primitive: return StepBuilder::knows(static_cast<Primitive>(op.code));
    case Kernel::Fused:
    case Kernel::Copy:
    case Kernel::Blend: return true;
    case Kernel::LoadTable:
    case Kernel::LoadMemory:
    case Kernel::StoreMemory: return (op.scalarOperands & 1) != 0;
    case Kernel::Check: return op.code == 0;
    default: return false;
  }
}

bool givesResult(const SlotOp& op) { return op.kernel != Kernel::Check && op.kernel != Kernel::StoreMemory; }

class RunTranslator {
 public:
  RunTranslator(const LoweredProgram& program, std::uint32_t first, const Scratch& scratch)
      : program_(program), first_(first), scratch_(scratch) {}

  StraightRun run() && {
    findEnd();
    for (std::uint32_t index = first_; index < run_.end; ++index) translate(index);
    if (run_.hasAlarm) raiseAlarm();
    loadBeforeOverwriting();
    run_.scalarSteps = std::move(scalars_).finish();
    run_.laneSteps = std::move(lanes_).finish();
    run_.undoingSteps = std::move(undoing_).finish();
    return std::move(run_);
  }

 private:
  struct ScalarResult {
    StepId step = ir::kNone;
    std::uint32_t scratchWord = 0;
    bool isStored = false;
  };

  void findEnd() {
    bool indexes = false;
    for (run_.end = first_; run_.end - first_ < kMostOpsOfRun; ++run_.end) {
      const SlotOp& op = program_.ops[run_.end];
      const bool checks = run_.hasAlarm || op.kernel == Kernel::Check;
      // What an indexed store overwrites has no backup.
      indexes = indexes || op.kernel == Kernel::StoreMemory;
      const bool tooLongToCheck = run_.end - first_ >= kMostOpsOfCheckedRun || lastWriters_.size() >= kMostBackups;
      if (!hasSteps(op) || (checks && (indexes || tooLongToCheck))) break;
      run_.hasAlarm = checks;
      if (givesResult(op)) lastWriters_[op.result] = run_.end;
    }
  }

  void translate(std::uint32_t index) {
    const SlotOp& op = program_.ops[index];
    if (op.kernel == Kernel::Check) return check(program_.sites[op.a], op.b);
    if (isIndexed(op)) return accessMemory(index);
    op.scalarResult ? setScalar(index, valueOf(op)) : setSlot(index, valueOf(op));
  }

  StepId valueOf(const SlotOp& op) {
    StepBuilder& steps = op.scalarResult ? scalars_ : lanes_;
    const auto operand = [&](std::size_t index) {
      return op.scalarResult ? scalarAt(op.operands[index]) : lanesOf(op.operand(index));
    };
    const auto subtree = [&](const auto& self, std::string_view pattern, std::size_t at) -> StepId {
      const std::optional<Primitive> primitive = primitiveOfSymbol(pattern[at]);
      if (!primitive) return operand(operandOfSymbol(pattern[at]));
      std::array<StepId, 3> parts{};
      const auto count = static_cast<std::size_t>(subtreesOfSymbol(pattern[at]));
      for (std::size_t part = 0, next = at + 1; part < count; ++part, next = endOfSubtree(pattern, next))
        parts[part] = self(self, pattern, next);
      return steps.apply(*primitive, std::span(parts).first(count));
    };
    switch (op.kernel) {
      case Kernel::Fused: return subtree(subtree, kFusedOps[op.code], 0);
      case Kernel::Copy: return operand(0);
      case Kernel::Blend: return lanes_.add(Code::Select, lanesOf({op.result, false}), operand(0), running());
      case Kernel::LoadTable: return scalars_.add(Code::Fetch, offsetOfElement(op, kWordSize));
      default: break;
    }
    std::array<StepId, 3> operands{};
    const auto primitive = static_cast<Primitive>(op.code);
    const auto count = static_cast<std::size_t>(info(primitive).operands);
    for (std::size_t index = 0; index < count; ++index) operands[index] = operand(index);
    return steps.apply(primitive, std::span(operands).first(count));
  }

  StepId offsetOfElement(const SlotOp& op, std::uint32_t stride) {
    const StepId index = scalars_.add(Code::MinUint, scalarAt(op.operands[0]), scalars_.constant(op.b));
    const StepId bytes = scalars_.add(Code::ShiftLeft, index, scalars_.constant(std::countr_zero(stride)));
    return scalars_.add(Code::AddInt, bytes, scalars_.constant(op.a));
  }

  void accessMemory(std::uint32_t index) {
    const SlotOp& op = program_.ops[index];
    const std::optional<ir::Word> fixed = program_.constantAt(op.operands[0]);
    const std::uint32_t place =
        fixed ? op.a + std::min(*fixed, op.b) * kSlotBytes : keep(index, offsetOfElement(op, kSlotBytes));
    const StepId held = lanes_.at(fixed ? Code::Load : Code::LoadIndexed, place);
    if (op.kernel == Kernel::LoadMemory) return setSlot(index, held);
    const StepId blended = lanes_.add(Code::Select, held, lanesOf(op.operand(1)), running());
    lanes_.at(Code::StoreIndexed, fixed ? keep(index, scalars_.constant(place)) : place, blended);
  }

  // A sum is finite only if all of its terms are. It may also overflow, but a false alarm costs only time.
  void check(const Site& site, std::uint32_t results) {
    // No step may read the checked op's operands, but after an alarm the kernels will.
    for (const Operand operand : std::span(site.operands).first(site.inputs)) {
      if (!operand.scalar) lanesOf(operand);
    }
    for (std::size_t index = site.inputs; index < site.operands.size(); ++index) {
      const bool isResult = index < site.inputs + results;
      StepId& soFar = isResult ? sumOfResults_ : anyCondition_;
      const StepId value = lanesOf(site.operands[index]);
      soFar = soFar == ir::kNone ? value : lanes_.add(isResult ? Code::Add : Code::Or, soFar, value);
    }
  }

  void raiseAlarm() {
    StepId suspicion = anyCondition_ == ir::kNone ? lanes_.constant(0) : anyCondition_;
    if (sumOfResults_ != ir::kNone)
      suspicion = lanes_.add(Code::Or, suspicion, lanes_.add(Code::Subtract, sumOfResults_, sumOfResults_));
    lanes_.add(Code::Alarm, lanes_.add(Code::And, suspicion, running()));
  }

  StepId running() { return lanes_.leaf(Code::Running, 0); }

  StepId scalarFromMemory(StepBuilder& steps, std::uint32_t offset) const {
    const std::optional<ir::Word> bits = program_.constantAt(offset);
    return bits ? steps.constant(*bits) : steps.leaf(Code::Scalar, offset);
  }

  StepId scalarAt(std::uint32_t offset) {
    const auto result = scalarResults_.find(offset);
    return result != scalarResults_.end() ? result->second.step : scalarFromMemory(scalars_, offset);
  }

  StepId lanesOf(Operand operand) {
    if (operand.scalar) {
      const auto result = scalarResults_.find(operand.offset);
      return result == scalarResults_.end() ? scalarFromMemory(lanes_, operand.offset)
                                            : lanes_.leaf(Code::Scalar, placeOf(result->second));
    }
    const auto [entry, isFirstRead] = slotValues_.try_emplace(operand.offset);
    if (isFirstRead) entry->second = inputs_[operand.offset] = lanes_.at(Code::Slot, operand.offset);
    return entry->second;
  }

  std::uint32_t scratchWordOf(std::uint32_t index) const { return scratch_.scalars + (index - first_) * kWordSize; }

  std::uint32_t keep(std::uint32_t index, StepId scalar) {
    scalars_.at(Code::StoreScalar, scratchWordOf(index), scalar);
    return scratchWordOf(index);
  }

  std::uint32_t placeOf(ScalarResult& result) {
    if (!std::exchange(result.isStored, true)) scalars_.at(Code::StoreScalar, result.scratchWord, result.step);
    return result.scratchWord;
  }

  bool outlivesRun(std::uint32_t index) const {
    const SlotOp& op = program_.ops[index];
    return lastWriters_.at(op.result) == index && op.neededUntil >= program_.ops[run_.end].position;
  }

  void setScalar(std::uint32_t index, StepId value) {
    const std::uint32_t offset = program_.ops[index].result;
    ScalarResult& result = scalarResults_[offset] = {value, scratchWordOf(index)};
    if (outlivesRun(index)) run_.scalarMoves.emplace_back(offset, placeOf(result));
  }

  void setSlot(std::uint32_t index, StepId value) {
    const std::uint32_t offset = program_.ops[index].result;
    slotValues_[offset] = value;
    if (!outlivesRun(index)) return;
    if (const auto input = inputs_.find(offset); input != inputs_.end() && run_.hasAlarm) {
      const std::uint32_t backup = scratch_.backups + backups_++ * kSlotBytes;
      lanes_.at(Code::Store, backup, input->second);
      undoing_.at(Code::Store, offset, undoing_.at(Code::Slot, backup));
    }
    lanes_.at(Code::Store, offset, value);
  }

  // A Copy makes no step, so a slot's old value can be wanted after the slot is written.
  void loadBeforeOverwriting() {
    Steps& steps = lanes_.steps();
    std::vector<bool> overwritten(steps.size());
    for (const Step& step : steps) {
      for (const StepId operand : step.operands) {
        if (operand != ir::kNone && overwritten[operand]) steps[operand].code = Code::Load;
      }
      const auto input = step.code == Code::Store ? inputs_.find(step.number) : inputs_.end();
      if (input != inputs_.end()) overwritten[input->second] = true;
    }
  }

  const LoweredProgram& program_;
  std::uint32_t first_;
  const Scratch& scratch_;
  StraightRun run_;
  StepBuilder scalars_;
  StepBuilder lanes_;
  StepBuilder undoing_;
  // These four are by offset.
  std::unordered_map<std::uint32_t, std::uint32_t> lastWriters_;
  std::unordered_map<std::uint32_t, ScalarResult> scalarResults_;
  std::unordered_map<std::uint32_t, StepId> slotValues_;
  std::unordered_map<std::uint32_t, StepId> inputs_;  // What the slots held before the run.
  StepId sumOfResults_ = ir::kNone;
  StepId anyCondition_ = ir::kNone;
  std::uint32_t backups_ = 0;
};

}  // namespace

StraightRun straightRunAt(const LoweredProgram& program, std::uint32_t first, const Scratch& scratch) {
  return RunTranslator(program, first, scratch).run();
}

}  // namespace fragstep::assembler
