#include "interpreter/engine/lowering/phi_estimate.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

namespace fragstep::lowering {
namespace {

class PhiEstimator {
 public:
  PhiEstimator(const bytecode::Program& program, const CodeOutline& outline, std::span<const VariableHome> homes)
      : program_(program),
        outline_(outline),
        homes_(homes),
        jumpsToEndOf_(program.code.size()),
        returnsOf_(program.functionStarts.size()),
        aroundCallsOf_(program.functionStarts.size()),
        lastStore_(homes.size(), ir::kNone),
        operands_(homes.size()) {}

  std::vector<std::uint64_t> run() && {
    countJumps();
    walk(ir::kNone, 0);
    for (const ir::FunctionId function : std::views::reverse(outline_.calleesFirst())) {
      walk(function, program_.functionStarts[function]);
    }
    return std::move(operands_);
  }

 private:
  using Op = bytecode::Op;

  struct Construct {
    std::uint32_t opener = 0;
    std::uint64_t jumps = 0;  // To the ends of this construct and of all those around it.
  };

  void countJumps() {
    std::vector<std::uint32_t> breakable;
    for (std::uint32_t pc = 0; pc < program_.code.size(); ++pc) {
      const bytecode::Instruction& instruction = program_.code[pc];
      const Op op = instruction.op;
      if (op == Op::If) jumpsToEndOf_[pc] = 2;
      if (op == Op::Loop || op == Op::Block) breakable.push_back(pc);
      if (op == Op::Break) ++jumpsToEndOf_[breakable[breakable.size() - 1 - instruction.index()]];
      if (op == Op::Return) ++returnsOf_[outline_.functionAt(pc)];
      if (op != Op::EndLoop && op != Op::EndBlock) continue;
      ++jumpsToEndOf_[breakable.back()];
      breakable.pop_back();
    }
  }

  void walk(ir::FunctionId function, std::uint32_t start) {
    const std::uint64_t aroundCalls = function == ir::kNone ? 0 : aroundCallsOf_[function];
    open_ = {{start, function == ir::kNone ? 0 : returnsOf_[function]}};
    for (std::uint32_t pc = start; pc < outline_.closerOf(start); ++pc) {
      const bytecode::Instruction& instruction = program_.code[pc];
      const Op op = instruction.op;
      if (op == Op::If || op == Op::Loop || op == Op::Block)
        open_.push_back({pc, open_.back().jumps + jumpsToEndOf_[pc]});
      if (op == Op::EndIf || op == Op::EndLoop || op == Op::EndBlock) open_.pop_back();
      if (op == Op::Clear) store(instruction.index(), pc, aroundCalls);
      if (op == Op::Store) store(program_.addresses[instruction.index()].variable, pc, aroundCalls);
      if (op != Op::Call) continue;
      // Calls mostly share their constructs, so a sum over the calls would be far too high.
      std::uint64_t& around = aroundCallsOf_[instruction.index()];
      around = std::max(around, aroundCalls + open_.back().jumps);
    }
  }

  // Adds the constructs that have opened since the variable's last store, as the others are already counted.
  void store(ir::VariableId variable, std::uint32_t pc, std::uint64_t aroundCalls) {
    const VariableHome& home = homes_[variable];
    const std::uint32_t last = std::exchange(lastStore_[variable], pc);
    if (last != ir::kNone && open_.front().opener <= last && last < pc) {
      const auto firstNew = std::ranges::upper_bound(open_, last, {}, &Construct::opener);
      operands_[variable] += open_.back().jumps - std::prev(firstNew)->jumps;
    } else if (home.owner == ir::kNone) {
      operands_[variable] += aroundCalls + open_.back().jumps;
    } else if (!home.startsSet && home.owner == outline_.functionAt(pc)) {
      operands_[variable] += open_.back().jumps;
    }
  }

  const bytecode::Program& program_;
  const CodeOutline& outline_;
  std::span<const VariableHome> homes_;
  std::vector<std::uint32_t> jumpsToEndOf_;   // By the pc of a construct's opener.
  std::vector<std::uint64_t> returnsOf_;      // By function.
  std::vector<std::uint64_t> aroundCallsOf_;  // By function: the jumps of the constructs around its calls.
  std::vector<std::uint32_t> lastStore_;      // By variable.
  std::vector<std::uint64_t> operands_;
  std::vector<Construct> open_;  // The function itself comes first.
};

}  // namespace

std::vector<std::uint64_t> estimatePhiOperands(const bytecode::Program& program, const CodeOutline& outline,
                                               std::span<const VariableHome> homes) {
  return PhiEstimator(program, outline, homes).run();
}

}  // namespace fragstep::lowering
