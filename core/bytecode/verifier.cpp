#include "core/bytecode/verifier.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/intrinsics/signature.h"

namespace fragstep::bytecode {
namespace {

bool fitsItsVariable(const Address& address, const Program& program) {
  if (address.variable >= program.variables.size()) return false;
  if (address.isDynamic() ? address.dynamicReach % address.dynamicStep != 0 : address.dynamicReach != 0) return false;
  const std::uint64_t farthest = std::uint64_t{address.offset} + address.dynamicReach;
  const std::uint32_t slots = program.variables[address.variable].type.slots();
  return std::ranges::all_of(address.components, [&](std::uint32_t component) { return farthest + component < slots; });
}

bool hasSoundOperand(const Program& program, const Instruction& instruction) {
  const std::uint32_t index = instruction.index();
  const auto entry = [index](const auto& table) { return index < table.size() ? &table[index] : nullptr; };
  switch (info(instruction.op).operand) {
    case OperandKind::None:
    case OperandKind::Count: return true;
    case OperandKind::Constant: {
      const Constant* constant = entry(program.constants);
      return constant != nullptr && constant->words.size() == constant->type.slots();
    }
    case OperandKind::Shuffle: {
      const Shuffle* shuffle = entry(program.shuffles);
      return shuffle != nullptr &&
             std::ranges::all_of(shuffle->picks, [&](std::uint32_t pick) { return pick < shuffle->pops; });
    }
    case OperandKind::Address: {
      const Address* address = entry(program.addresses);
      return address != nullptr && fitsItsVariable(*address, program) &&
             (instruction.op != Op::Store || program.variables[address->variable].storage != ir::Storage::Uniform);
    }
    case OperandKind::Subscript: {
      const Subscript* subscript = entry(program.subscripts);
      return subscript != nullptr && subscript->length > 0 &&
             (subscript->offsets.empty() || subscript->offsets.size() == subscript->length);
    }
    case OperandKind::Signature: return index < program.signatures.size() && isWellFormed(program.signatures[index]);
    case OperandKind::Texture: return index < program.textureOps.size();
    case OperandKind::Input: {
      const Input* input = entry(program.inputs);
      return input != nullptr && std::uint64_t{input->firstSlot} + input->type.slots() <= program.inputSlots;
    }
    case OperandKind::Output: return index < program.outputs.size();
    case OperandKind::Report: return index < program.reports.size();
    case OperandKind::Function:
      return index < program.module->functions.size() && index < program.functionStarts.size() &&
             (instruction.op != Op::Call || program.functionStarts[index] != ir::kNone);
    case OperandKind::Variable: return index < program.variables.size();
    case OperandKind::Inlined: break;
  }
  return index == ir::kNone || index < program.module->inlinedCalls.size();
}

// Follows a function, or the code before the Epilogue, from start to end, and stops at the first problem.
class RoutineVerifier {
 public:
  RoutineVerifier(const Program& program, Op terminator) : program_(program), terminator_(terminator) {}

  // Leaves `pc` on the last op read. Gives the problem, or an empty text.
  std::string_view run(std::size_t& pc) {
    for (; pc < program_.code.size(); ++pc) {
      const Instruction& instruction = program_.code[pc];
      if (!hasSoundOperand(program_, instruction)) return "its operand is out of range or malformed";
      const StackEffect effect = stackEffect(program_, instruction);
      if (effect.pops > now_.stack) return "it pops more than the stack holds";
      now_.stack += std::int64_t{effect.pushes} - effect.pops;
      const std::string_view problem = follow(instruction);
      if (!problem.empty() || instruction.op == terminator_) return problem;
    }
    return "the code runs off its end";
  }

 private:
  // Trace scopes count only where `live`: no lane gets past a jump.
  struct Point {
    std::int64_t stack = 0;
    std::int64_t scopes = 0;
    bool live = true;
  };
  struct Mask {
    Op opener;
    Point entry;
    Point otherWay;  // The state on the other path to the mask's end: by the other arm, or by a break.
  };

  bool innermostIs(Op opener) const { return !masks_.empty() && masks_.back().opener == opener; }
  bool scopesDifferFrom(std::int64_t scopes) const { return now_.live && now_.scopes != scopes; }

  std::string_view follow(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::If: masks_.push_back({Op::If, now_, now_}); break;
      case Op::Loop:
      case Op::Block: masks_.push_back({instruction.op, now_, {now_.stack, now_.scopes, false}}); break;
      case Op::Else:
        if (!innermostIs(Op::If)) return "it has no if";
        if (scopesDifferFrom(masks_.back().entry.scopes)) return "trace scopes do not balance";
        masks_.back().opener = Op::Else;
        masks_.back().otherWay = std::exchange(now_, masks_.back().entry);
        break;
      case Op::EndIf: return close(innermostIs(Op::Else) ? Op::Else : Op::If);
      case Op::EndLoop: return close(Op::Loop);
      case Op::EndBlock: return close(Op::Block);
      case Op::Break: return leave(instruction.operand);
      case Op::Return:
        if (terminator_ != Op::EndFunction) return "it stands outside a function";
        if (scopesDifferFrom(0)) return "it leaves trace scopes open";
        now_.live = false;
        break;
      case Op::Discard: now_.live = false; break;
      case Op::TraceScope:
        now_.scopes += instruction.operand;
        if (instruction.operand == 0 || instruction.operand > 1) return "its count is neither +1 nor negative";
        if (now_.live && now_.scopes < 0) return "it closes a trace scope that is not open";
        break;
      case Op::TraceEnter: entered_.push_back(instruction.index()); break;
      case Op::TraceExit:
        if (entered_.empty() || entered_.back() != instruction.index()) return "it has no trace_enter";
        entered_.pop_back();
        break;
      case Op::EndFunction:
      case Op::Epilogue: return finish(instruction.op);
      default: break;
    }
    return {};
  }

  std::string_view close(Op opener) {
    if (!innermostIs(opener)) return "it does not close the innermost mask";
    const Mask mask = masks_.back();
    masks_.pop_back();
    if (now_.stack != mask.otherWay.stack) return "the stack's depth depends on the path taken";
    if (scopesDifferFrom(mask.entry.scopes)) return "trace scopes do not balance";
    now_.live = mask.otherWay.live || (now_.live && opener != Op::Loop);
    now_.scopes = mask.entry.scopes;
    return {};
  }

  std::string_view leave(std::int32_t skipped) {
    for (std::size_t level = masks_.size(); level-- > 0;) {
      Mask& mask = masks_[level];
      if ((mask.opener != Op::Loop && mask.opener != Op::Block) || skipped-- != 0) continue;
      if (scopesDifferFrom(mask.entry.scopes)) return "it leaves trace scopes open";
      mask.otherWay.live |= std::exchange(now_.live, false);
      return {};
    }
    return "it leaves more loops than are open";
  }

  std::string_view finish(Op op) const {
    if (op != terminator_) return "it ends the wrong kind of code";
    if (!masks_.empty()) return "a mask is still open";
    if (now_.stack != 0) return "the stack is not empty";
    if (!entered_.empty()) return "a trace_enter has no trace_exit";
    return scopesDifferFrom(0) ? "trace scopes do not balance" : "";
  }

  const Program& program_;
  Op terminator_;
  Point now_;
  std::vector<Mask> masks_;
  std::vector<ir::FunctionId> entered_;
};

void verifyUniforms(const Program& program, std::vector<std::string>& problems) {
  for (ir::VariableId id = 0; id < program.variables.size(); ++id) {
    const ir::Variable& variable = program.variables[id];
    if (variable.storage != ir::Storage::Uniform) continue;
    if (id >= program.uniformOffsets.size() ||
        std::uint64_t{program.uniformOffsets[id]} + variable.type.slots() > program.uniformSlots) {
      problems.push_back(fmt::format("uniform '{}' lies outside the uniform slots", variable.name));
    }
  }
}

}  // namespace

std::vector<std::string> verify(const Program& program) {
  std::vector<std::string> problems;
  verifyUniforms(program, problems);
  std::vector<std::uint32_t> starts = program.functionStarts;
  std::erase(starts, ir::kNone);
  std::ranges::sort(starts);
  starts.insert(starts.begin(), 0);

  for (std::size_t routine = 0; routine < starts.size(); ++routine) {
    std::size_t pc = starts[routine];
    const std::size_t end = routine + 1 < starts.size() ? starts[routine + 1] : program.code.size();
    std::string_view problem = RoutineVerifier(program, routine == 0 ? Op::Epilogue : Op::EndFunction).run(pc);
    if (problem.empty() && pc + 1 != end) problem = "what follows it is not the start of a function";
    if (problem.empty()) continue;
    const std::string_view mnemonic = pc < program.code.size() ? info(program.code[pc].op).mnemonic : "end";
    problems.push_back(fmt::format("{} {}: {}", pc, mnemonic, problem));
  }
  return problems;
}

}  // namespace fragstep::bytecode
