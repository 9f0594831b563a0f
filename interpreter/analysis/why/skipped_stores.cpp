#include "interpreter/analysis/why/skipped_stores.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {
namespace {

bool mayWriteSlot(const bytecode::Address& address, std::uint32_t slot) {
  return std::ranges::any_of(address.components, [&](std::uint32_t component) {
    const std::uint32_t first = address.offset + component;
    if (slot < first || slot - first > address.dynamicReach) return false;
    return !address.isDynamic() || (slot - first) % address.dynamicStep == 0;
  });
}

}  // namespace

SkipLog::SkipLog(const bytecode::Program& program)
    : program_(program),
      targets_(program.code.size(), ir::kNone),
      statements_(program.code.size(), ir::kNone),
      stores_(program.variables.size()),
      clears_(program.variables.size()) {
  using enum bytecode::Op;
  std::vector<std::uint32_t> arms;                 // The If or Else of each open arm.
  std::vector<std::vector<std::uint32_t>> breaks;  // The Breaks out of each open loop or block.
  std::vector<std::uint32_t> openers;              // Of the same.
  std::uint32_t statement = ir::kNone;
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
    switch (program.code[pc].op) {
      case If:
        arms.push_back(pc);
        // A loop's test has an empty true arm, and an Else that shares its text.
        if (!openers.empty() && program.code[pc + 1].op == Else && program.code[pc + 1].span == program.code[pc].span)
          loopOfTest_[pc] = openers.back();
        break;
      case Else: targets_[std::exchange(arms.back(), pc)] = pc + 1; break;
      case EndIf:
        targets_[arms.back()] = pc;
        arms.pop_back();
        break;
      case Loop:
      case Block:
        breaks.emplace_back();
        openers.push_back(pc);
        break;
      case Break: breaks[breaks.size() - 1 - program.code[pc].index()].push_back(pc); break;
      case EndLoop:
      case EndBlock:
        for (const std::uint32_t jump : breaks.back()) targets_[jump] = pc;
        breaks.pop_back();
        openers.pop_back();
        break;
      case TraceLine: statement = pc; break;
      case EndFunction: statement = ir::kNone; break;
      default: break;
    }
    statements_[pc] = statement;
  }
}

void SkipLog::decide(std::uint32_t branch, bool outcome, std::uint32_t moment) {
  // Every loop ends some time, so its test explains something only if the body never ran.
  const auto test = loopOfTest_.find(branch);
  if (test != loopOfTest_.end() && !std::exchange(untested_[test->second], false) && !outcome) return;
  if (!isShown(program_.module->sources, program_.code[branch].span)) return;
  const auto [entry, isNew] = decisions_.try_emplace(branch);
  entry->second[outcome ? 1 : 0].push_back(moment);
  if (isNew) listStores(branch);
}

bool SkipLog::isShownStore(std::uint32_t pc) const {
  const bytecode::Instruction& instruction = program_.code[pc];
  return instruction.op == bytecode::Op::Store && statements_[pc] != ir::kNone &&
         !program_.variables[program_.addresses[instruction.index()].variable].hidden &&
         isShown(program_.module->sources, program_.code[statements_[pc]].span);
}

const std::vector<std::uint32_t>& SkipLog::globalStoresIn(ir::FunctionId function) {
  if (const auto known = globalStores_.find(function); known != globalStores_.end()) return known->second;
  std::vector<std::uint32_t> stores;
  std::vector<bool> seen(program_.functionStarts.size());
  for (std::vector<ir::FunctionId> waiting{function}; !waiting.empty();) {
    std::uint32_t pc = program_.functionStarts[waiting.back()];
    for (waiting.pop_back(); program_.code[pc].op != bytecode::Op::EndFunction; ++pc) {
      const bytecode::Instruction& instruction = program_.code[pc];
      if (instruction.op == bytecode::Op::Call && !seen[instruction.index()]) {
        seen[instruction.index()] = true;
        waiting.push_back(instruction.index());
      } else if (isShownStore(pc) &&
                 program_.variables[program_.addresses[instruction.index()].variable].function == ir::kNone) {
        stores.push_back(pc);
      }
    }
  }
  return globalStores_[function] = std::move(stores);
}

// Walks forwards from both arms at once. A store that only one arm can reach is skipped by the other. A loop's end
// leads on to what follows the loop, since a later turn's stores have their own decisions.
void SkipLog::listStores(std::uint32_t branch) {
  using enum bytecode::Op;
  constexpr unsigned kTrueArm = 1;
  constexpr unsigned kFalseArm = 2;
  std::map<std::uint32_t, unsigned> jumps{{targets_[branch], kFalseArm}};  // By target: the arms that lead there.
  unsigned arms = kTrueArm;
  const auto add = [&](std::uint32_t pc) {
    stores_[program_.addresses[program_.code[pc].index()].variable].push_back({pc, branch, arms == kFalseArm});
  };
  for (std::uint32_t pc = branch + 1;; ++pc) {
    if (!jumps.empty() && jumps.begin()->first == pc) arms |= jumps.extract(jumps.begin()).mapped();
    const bytecode::Instruction& instruction = program_.code[pc];
    const bool isOneArm = arms == kTrueArm || arms == kFalseArm;
    if (instruction.op == EndFunction || instruction.op == Epilogue || (!isOneArm && jumps.empty())) return;
    if (arms == 0) continue;
    if (instruction.op == If || instruction.op == Else || instruction.op == Break) jumps[targets_[pc]] |= arms;
    if (instruction.op == Else || instruction.op == Break || instruction.op == Return || instruction.op == Discard) {
      arms = 0;
    } else if (isOneArm && instruction.op == Call) {
      std::ranges::for_each(globalStoresIn(instruction.index()), add);
    } else if (isOneArm && isShownStore(pc)) {
      add(pc);
    }
  }
}

std::vector<SkippedStore> SkipLog::between(ir::VariableId variable, std::uint32_t slot, std::uint32_t stored,
                                           std::uint32_t used) const {
  std::vector<SkippedStore> skipped;
  if (stored == ir::kNone) {
    const auto later = std::ranges::upper_bound(clears_[variable], used);
    stored = later == clears_[variable].begin() ? 0 : *std::prev(later);
  }
  for (const Store& store : stores_[variable]) {
    const std::vector<std::uint32_t>& moments = decisions_.at(store.branch)[store.outcome ? 1 : 0];
    const auto first = std::ranges::lower_bound(moments, stored);
    const auto end = std::lower_bound(first, moments.end(), used);
    if (first == end || !mayWriteSlot(program_.addresses[program_.code[store.pc].index()], slot)) continue;
    skipped.push_back({statements_[store.pc], store.branch, *std::prev(end), static_cast<std::size_t>(end - first)});
  }
  return skipped;
}

}  // namespace fragstep
