#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {
namespace {

bool isBranch(const SlotOp& op) { return op.kernel == Kernel::Branch || op.kernel == Kernel::BranchOnComparison; }
bool waitsAtLabel(const SlotOp& op) { return isBranch(op) || op.kernel == Kernel::Jump; }

// Removes needless jumps. The tail of the list is simplified as each op is added, since a removal often allows another.
class JumpTidier {
 public:
  explicit JumpTidier(const LoweredProgram& program) : waiters_(program.labels), aliases_(program.labels) {
    std::iota(aliases_.begin(), aliases_.end(), 0);
    for (const SlotOp& op : program.ops) {
      if (waitsAtLabel(op)) ++waiters_[op.a];
    }
    for (const SlotOp& op : program.ops) add(op);
    for (SlotOp& op : ops_) {
      if (waitsAtLabel(op)) op.a = resolve(op.a);
    }
  }

  std::vector<SlotOp> take() && { return std::move(ops_); }

 private:
  LabelId resolve(LabelId label) {
    while (aliases_[label] != label) label = aliases_[label] = aliases_[aliases_[label]];
    return label;
  }

  bool endsWith(Kernel kernel) const { return !ops_.empty() && ops_.back().kernel == kernel; }

  void add(const SlotOp& op) {
    // Lanes that would only wake to jump on can wait at the far label at once.
    while (op.kernel == Kernel::Jump && endsWith(Kernel::Resume)) {
      aliases_[ops_.back().a] = op.a;
      waiters_[op.a] += waiters_[ops_.back().a];
      ops_.pop_back();
    }
    if (op.kernel == Kernel::Jump &&
        (endsWith(Kernel::Jump) || endsWith(Kernel::Discard) || endsWith(Kernel::LoopBack))) {
      --waiters_[op.a];
      return;
    }
    if (op.kernel == Kernel::Resume) {
      while (!ops_.empty() && waitsAtLabel(ops_.back()) && resolve(ops_.back().a) == op.a) {
        ops_.pop_back();
        --waiters_[op.a];
      }
      // A branch round a jump is the opposite branch.
      if (endsWith(Kernel::Jump) && ops_.size() > 1 && isBranch(ops_[ops_.size() - 2]) &&
          resolve(ops_[ops_.size() - 2].a) == op.a) {
        const LabelId far = ops_.back().a;
        ops_.pop_back();
        ops_.back().a = far;
        ops_.back().inverted = !ops_.back().inverted;
        --waiters_[op.a];
      }
      if (waiters_[op.a] == 0) return;
    }
    ops_.push_back(op);
  }

  std::vector<SlotOp> ops_;
  std::vector<int> waiters_;
  std::vector<LabelId> aliases_;
};

void linkCalls(std::vector<SlotOp>& ops) {
  std::unordered_map<ir::FunctionId, std::uint32_t> starts;
  std::uint32_t kept = 0;
  for (const SlotOp& op : ops) {
    if (op.kernel == Kernel::FunctionStart) {
      starts[op.a] = kept;
    } else {
      ops[kept++] = op;
    }
  }
  ops.resize(kept);
  for (SlotOp& op : ops) {
    if (op.kernel == Kernel::Call) op.b = starts.at(op.b);
  }
}

void linkLoops(LoweredProgram& program) {
  for (std::uint32_t index = 0; index < program.ops.size(); ++index) {
    SlotOp& op = program.ops[index];
    if (op.kernel == Kernel::LoopStart) program.loops[op.a].firstOp = index + 1;
    if (op.kernel != Kernel::LoopBack) continue;
    op.b = program.loops[op.a].firstOp;
    program.loops[op.a].endOp = index + 1;
  }
}

// The first op after which lanes may be waiting at each label. In a loop they wait from earlier turns.
std::vector<std::uint32_t> findFirstWaits(const LoweredProgram& program) {
  std::vector<std::uint32_t> resumes(program.labels);
  for (std::uint32_t index = 0; index < program.ops.size(); ++index) {
    if (program.ops[index].kernel == Kernel::Resume) resumes[program.ops[index].a] = index;
  }
  std::vector<std::uint32_t> firstWaits(program.labels, kNone);
  std::vector<const LoweredLoop*> open;
  for (std::uint32_t index = 0; index < program.ops.size(); ++index) {
    const SlotOp& op = program.ops[index];
    if (op.kernel == Kernel::LoopStart && program.loops[op.a].endOp != 0) open.push_back(&program.loops[op.a]);
    if (op.kernel == Kernel::LoopBack) open.pop_back();
    if (!waitsAtLabel(op)) continue;
    const auto left = std::ranges::find_if(open, [&](const LoweredLoop* loop) { return loop->endOp <= resumes[op.a]; });
    firstWaits[op.a] = std::min(firstWaits[op.a], left == open.end() ? index : (*left)->firstOp);
  }
  return firstWaits;
}

void linkSkips(LoweredProgram& program) {
  const std::vector<std::uint32_t> firstWaits = findFirstWaits(program);
  std::vector<std::uint32_t> ahead;  // Resumes and the function's Return, the nearest last.
  for (auto index = static_cast<std::uint32_t>(program.ops.size()); index-- > 0;) {
    SlotOp& op = program.ops[index];
    if (op.kernel == Kernel::Return) {
      ahead = {index};
      op.a = kNone;  // So that no branch mistakes the Return for the branch's label.
    }
    while (ahead.size() > 1 && firstWaits[program.ops[ahead.back()].a] > index) ahead.pop_back();
    if (waitsAtLabel(op) || op.kernel == Kernel::Resume || op.kernel == Kernel::Discard ||
        op.kernel == Kernel::AfterCall) {
      op.b = ahead.back();
    }
    if (op.kernel == Kernel::Resume) ahead.push_back(index);
  }
}

void boundSteps(LoweredProgram& program) {
  auto body = program.stepsOfBodies.begin();
  program.stepsEndedBy.resize(program.ops.size());
  for (std::size_t index = 0; index < program.ops.size(); ++index) {
    const SlotOp& op = program.ops[index];
    if (op.kernel == Kernel::LoopBack) program.stepsEndedBy[index] = program.loops[op.a].stepsOfTurn;
    if (op.kernel == Kernel::Return) program.stepsEndedBy[index] = *body++;
  }
}

}  // namespace

void linkJumps(LoweredProgram& program) {
  program.ops = JumpTidier(program).take();
  linkCalls(program.ops);
  linkLoops(program);
  boundSteps(program);
  linkSkips(program);
}

}  // namespace fragstep::lowering
