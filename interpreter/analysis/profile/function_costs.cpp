#include "interpreter/analysis/profile/function_costs.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "interpreter/engine/lowering/code_outline.h"

namespace fragstep {

std::uint32_t CallTallies::tallyOf(std::uint32_t pc, std::span<const ir::FunctionId> callers) {
  if (plan_.regionCountedAt[pc] == ir::kNone && program_.code[pc].op != bytecode::Op::Call) return ir::kNone;
  auto& [chain, tallies] = *chains_.try_emplace({callers.begin(), callers.end()}).first;
  const auto [entry, isNew] = tallies.try_emplace(pc, tallies_.size());
  if (isNew) tallies_.push_back({pc, plan_.regionCountedAt[pc], &chain});
  return entry->second;
}

std::vector<FunctionProfile> CallTallies::functions(std::span<const std::uint64_t> runs) const {
  std::vector<FunctionProfile> profiles(program_.functionStarts.size());
  // A function that was too big to inline starts chains of its own, which do not say who called it.
  std::vector<bool> startsChains(profiles.size());
  for (const auto& [chain, tallies] : chains_) {
    if (chain.front() != ir::kNone) startsChains[chain.front()] = true;
  }
  std::vector<std::map<ir::FunctionId, std::uint64_t>> callsApart(profiles.size());  // By caller: calls of those.
  for (std::size_t index = 0; index < tallies_.size(); ++index) {
    const Tally& tally = tallies_[index];
    const bytecode::Instruction& instruction = program_.code[tally.pc];
    const bool isCall = instruction.op == bytecode::Op::Call;
    const std::uint64_t cost = isCall ? 0 : runs[index] * plan_.regions[tally.region].cost;
    if (isCall) profiles[instruction.index()].calls += runs[index];
    for (const ir::FunctionId function : *tally.chain) {
      if (function == ir::kNone || runs[index] == 0) continue;
      profiles[function].totalCost += cost;
      if (function == tally.chain->back()) profiles[function].ownCost += cost;
      if (isCall && startsChains[instruction.index()]) callsApart[function][instruction.index()] += runs[index];
    }
  }

  std::vector<FunctionProfile> shown;
  const SourceSet& sources = program_.module->sources;
  const lowering::CodeOutline outline(program_, false);
  for (const ir::FunctionId id : outline.calleesFirst()) {
    FunctionProfile& profile = profiles[id];
    for (const auto& [calleeId, calls] : callsApart[id]) {
      const FunctionProfile& callee = profiles[calleeId];
      const double share = static_cast<double>(calls) / static_cast<double>(callee.calls);
      profile.totalCost += static_cast<std::uint64_t>(std::llround(static_cast<double>(callee.totalCost) * share));
      profile.estimated = profile.estimated || callee.estimated || calls < callee.calls;
    }
    const ir::Function& function = program_.module->functions[id];
    if (function.hidden || !isShown(sources, function.span)) continue;
    profile.name = function.name;
    profile.declaration = function.declaration;
    profile.place = placeOf(sources, function.span);
    shown.push_back(profile);
  }
  std::ranges::sort(shown, std::greater(),
                    [](const FunctionProfile& function) { return std::pair(function.totalCost, function.place.line); });
  return shown;
}

}  // namespace fragstep
