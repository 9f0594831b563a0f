#include "interpreter/engine/lowering/code_outline.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fragstep::lowering {
namespace {

// Bytecode ops that inlining may add. Past this, lowering costs more than the calls would.
constexpr std::uint64_t kInliningBudget = 150'000;
// Inlining recurses, so a chain of functions is cut into calls at this depth.
constexpr int kInliningDepth = 64;

}  // namespace

CodeOutline::CodeOutline(const bytecode::Program& program, bool inlining)
    : program_(program),
      closers_(program.code.size()),
      functions_(program.code.size(), ir::kNone),
      calls_(program.functionStarts.size()),
      inlined_(program.functionStarts.size()),
      inACall_(program.functionStarts.size()) {
  matchClosers();
  orderFunctions();
  if (inlining) chooseInlining();
  for (const ir::FunctionId function : std::views::reverse(calleesFirst_)) {
    if (!inlined_[function]) inACall_[function] = true;
    if (!inACall_[function]) continue;
    for (const ir::FunctionId callee : calls_[function]) inACall_[callee] = true;
  }
}

std::uint32_t CodeOutline::endOf(std::uint32_t opener) const {
  const std::uint32_t closer = closers_[opener + 1];
  return program_.code[closer].op == bytecode::Op::Else ? closers_[closer + 1] : closer;
}

void CodeOutline::matchClosers() {
  using enum bytecode::Op;
  std::vector<std::uint32_t> open;
  for (auto pc = static_cast<std::uint32_t>(program_.code.size()); pc-- > 0;) {
    const bytecode::Op op = program_.code[pc].op;
    if (op == EndFunction || op == Epilogue) open.clear();
    if (op == If || op == Else || op == bytecode::Op::Loop || op == Block) open.pop_back();
    if (op == Else || op == EndIf || op == EndLoop || op == EndBlock || op == EndFunction || op == Epilogue) {
      open.push_back(pc);
    }
    closers_[pc] = open.back();
  }
  for (ir::FunctionId function = 0; function < program_.functionStarts.size(); ++function) {
    const std::uint32_t start = program_.functionStarts[function];
    if (start == ir::kNone) continue;
    for (std::uint32_t pc = start; pc <= closers_[start]; ++pc) functions_[pc] = function;
  }
}

void CodeOutline::orderFunctions() {
  for (std::uint32_t pc = 0; pc < program_.code.size(); ++pc) {
    if (program_.code[pc].op != bytecode::Op::Call) continue;
    (functions_[pc] == ir::kNone ? topCalls_ : calls_[functions_[pc]]).push_back(program_.code[pc].index());
  }
  std::vector<bool> seen(calls_.size());
  std::vector<std::pair<ir::FunctionId, std::size_t>> path;
  const auto visit = [&](ir::FunctionId function) {
    if (!seen[function]) path.emplace_back(function, 0);
    seen[function] = true;
  };
  for (const ir::FunctionId root : topCalls_) {
    for (visit(root); !path.empty();) {
      const auto [function, next] = path.back();
      if (next < calls_[function].size()) {
        ++path.back().second;
        visit(calls_[function][next]);
      } else {
        calleesFirst_.push_back(function);
        path.pop_back();
      }
    }
  }
}

// Inlines every function whose copies add no more ops than a threshold. The threshold halves until the total fits.
void CodeOutline::chooseInlining() {
  std::vector<std::uint64_t> sites(calls_.size());
  for (const bytecode::Instruction& instruction : program_.code) {
    if (instruction.op == bytecode::Op::Call) ++sites[instruction.index()];
  }
  std::vector<std::uint64_t> sizes(calls_.size());
  std::vector<int> depths(calls_.size());
  for (std::uint64_t threshold = kInliningBudget;; threshold /= 2) {
    std::uint64_t added = 0;
    for (const ir::FunctionId function : calleesFirst_) {
      const std::uint32_t start = program_.functionStarts[function];
      sizes[function] = closers_[start] - start + 1;
      depths[function] = 1;
      for (const ir::FunctionId callee : calls_[function]) {
        if (!inlined_[callee]) continue;
        sizes[function] += sizes[callee];
        depths[function] = std::max(depths[function], depths[callee] + 1);
      }
      const std::uint64_t copies = (sites[function] - 1) * sizes[function];
      inlined_[function] = copies <= threshold && depths[function] <= kInliningDepth;
      if (inlined_[function]) added += copies;
    }
    if (added <= kInliningBudget) return;
  }
}

}  // namespace fragstep::lowering
