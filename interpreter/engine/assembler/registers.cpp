#include "interpreter/engine/assembler/registers.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "interpreter/engine/assembler/scratch.h"

namespace fragstep::assembler {
namespace {

bool commutes(Code code) {
  using enum Code;
  return code == Add || code == Multiply || code == AddInt || code == MultiplyInt || code == EqualInt || code == And ||
         code == Or || code == Xor || (MinInt <= code && code <= MaxUint);
}

// A value is a step in one vector, and is numbered by its place in the interleaved order.
class RegisterChooser {
 public:
  RegisterChooser(const Steps& steps, std::uint32_t vectors, RegisterFile file)
      : steps_(steps),
        vectors_(vectors),
        file_(file),
        values_(steps.size() * vectors),
        holders_(file.count, ir::kNone) {}

  std::vector<Instruction> run() && {
    findUses();
    instructions_.reserve(values_.size() * 2);
    for (now_ = 0; now_ < values_.size(); ++now_) choose();
    return std::move(instructions_);
  }

 private:
  struct Value {
    std::array<std::uint32_t, 3> operands{ir::kNone, ir::kNone, ir::kNone};
    std::array<std::uint32_t, 3> laterUses{};  // Of each operand: the next after this one.
    std::uint32_t nextUse = ir::kNone;
    std::uint32_t inRegister = ir::kNone;
    Location home;  // A copy in memory.
  };

  void findUses() {
    for (auto id = static_cast<std::uint32_t>(values_.size()); id-- > 0;) {
      Value& value = values_[id];
      for (std::size_t index = 0; index < value.operands.size(); ++index) {
        const StepId step = steps_[id / vectors_].operands[index];
        if (step == ir::kNone) continue;
        value.operands[index] = step * vectors_ + (steps_[step].isSameInAllLanes() ? 0 : id % vectors_);
        value.laterUses[index] = values_[value.operands[index]].nextUse;
      }
      for (const std::uint32_t operand : value.operands) {
        if (operand != ir::kNone) values_[operand].nextUse = id;
      }
    }
  }

  void choose() {
    const Step& step = steps_[now_ / vectors_];
    Value& value = values_[now_];
    if (step.staysInMemory()) {
      using enum Location::Kind;
      value.home = {step.code == Code::Slot ? Slot : step.code == Code::Scalar ? Scalar : Constant, step.number};
      return;
    }
    if (commutes(step.code) && staysOut(value.operands[0], value.laterUses[0])) {
      std::swap(value.operands[0], value.operands[1]);
      std::swap(value.laterUses[0], value.laterUses[1]);
    }
    Instruction instruction{step.code, step.number, now_ % vectors_};
    for (const std::size_t index : {0, 2, 1}) {
      const std::uint32_t operand = value.operands[index];
      if (operand == ir::kNone) continue;
      const bool inMemory = index == 1 && staysOut(operand, value.laterUses[index]);
      instruction.operands[index] = inMemory ? values_[operand].home : bringIn(operand);
    }
    const Location slot{Location::Kind::Slot, step.number};
    if (step.code == Code::Load) instruction.operands[0] = slot;
    if (step.code == Code::Store) {
      instruction.result = slot;
      // No run stores into a slot twice, so the slot can serve as a spill.
      if (Location& home = values_[value.operands[0]].home; home.kind == Location::Kind::None) home = slot;
    }
    passOperands(value);
    if (step.givesValue()) instruction.result = takeRegister(now_);
    instructions_.push_back(instruction);
    freeSpillsOf(value);
  }

  // A value that is read again is worth a register, but not another value's.
  bool staysOut(std::uint32_t id, std::uint32_t laterUse) const {
    const Value& value = values_[id];
    if (value.inRegister != ir::kNone || (value.home.isOneWord() && !file_.spreadsOperands)) return false;
    return laterUse == ir::kNone || std::ranges::count(holders_, ir::kNone) < 2;
  }

  Location bringIn(std::uint32_t id) {
    if (values_[id].inRegister != ir::kNone) return {Location::Kind::Register, values_[id].inRegister};
    const Location place = takeRegister(id);
    instructions_.push_back({Code::Load, 0, id % vectors_, place, {values_[id].home}});
    return place;
  }

  void passOperands(const Value& user) {
    for (std::size_t index = 0; index < user.operands.size(); ++index) {
      if (user.operands[index] == ir::kNone) continue;
      Value& operand = values_[user.operands[index]];
      operand.nextUse = user.laterUses[index];
      if (operand.nextUse == ir::kNone && operand.inRegister != ir::kNone)
        holders_[std::exchange(operand.inRegister, ir::kNone)] = ir::kNone;
    }
  }

  // Only after the instruction, since making room for its result may spill before it reads its operands.
  void freeSpillsOf(const Value& user) {
    for (const std::uint32_t id : user.operands) {
      if (id != ir::kNone && values_[id].nextUse == ir::kNone && values_[id].home.kind == Location::Kind::Spill)
        freeSpills_.push_back(std::exchange(values_[id].home, {}).number);
    }
  }

  // The operands of the instruction at hand are needed soonest, so they never leave.
  Location takeRegister(std::uint32_t id) {
    auto taken = std::ranges::find(holders_, ir::kNone);
    if (taken == holders_.end())
      taken = std::ranges::max_element(holders_, {}, [&](std::uint32_t holder) { return values_[holder].nextUse; });
    const Location place{Location::Kind::Register, static_cast<std::uint32_t>(taken - holders_.begin())};
    if (*taken != ir::kNone) evict(values_[*taken], place);
    *taken = id;
    values_[id].inRegister = place.number;
    return place;
  }

  void evict(Value& value, Location from) {
    value.inRegister = ir::kNone;
    if (value.home.kind != Location::Kind::None) return;
    if (freeSpills_.empty()) freeSpills_.push_back(spills_++);
    if (spills_ > kMostSpills) throw std::logic_error("a straight run has too many live values");
    value.home = {Location::Kind::Spill, freeSpills_.back()};
    freeSpills_.pop_back();
    instructions_.push_back({Code::Store, 0, 0, value.home, {from}});
  }

  const Steps& steps_;
  std::uint32_t vectors_;
  RegisterFile file_;
  std::vector<Value> values_;
  std::vector<std::uint32_t> holders_;  // By register.
  std::vector<std::uint32_t> freeSpills_;
  std::uint32_t spills_ = 0;
  std::uint32_t now_ = 0;
  std::vector<Instruction> instructions_;
};

}  // namespace

std::vector<Instruction> chooseRegisters(const Steps& steps, std::uint32_t vectors, RegisterFile file) {
  return RegisterChooser(steps, vectors, file).run();
}

}  // namespace fragstep::assembler
