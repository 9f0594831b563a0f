#include "interpreter/debugger/session/op_steps.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "interpreter/trace/recorder.h"

namespace fragstep {
namespace {

constexpr std::size_t kStepsKeptBefore = 32;
constexpr std::size_t kStepsKeptAfter = 128;
constexpr std::size_t kMostOpsInAStep = 20'000;
constexpr std::size_t kMostOpsElsewhere = 2'000'000;  // Other lanes may loop for ever while the selected lane waits.
constexpr std::size_t kStackShown = 64;

class OpRecorder : public Observer {
 public:
  struct Finished {};

  OpRecorder(const bytecode::Program& program, const Trace& trace, int lane, std::size_t first, std::size_t wanted)
      : program_(program), events_(trace.events.read()), lane_(lane), first_(first), wanted_(wanted) {
    pending_ = events_.next(next_);
  }

  void observe(const Observation& seen) override {
    const auto lanes = static_cast<QuadMask>(seen.lanes.words[0] & kWholeQuad);
    const bytecode::Instruction& instruction = program_.code[seen.pc];
    const bool isOurs = (lanes & maskOf(lane_)) != 0;
    if (isOurs && !steps.empty() && steps.back().size() < kMostOpsInAStep) {
      steps.back().push_back({seen.pc, lanes, position_, shownStack(lanes)});
    }
    if (lines_ > wanted_ && ++opsSinceWanted_ > kMostOpsElsewhere) throw Finished();
    applyToStacks(instruction, seen, lanes);
    followTrace(seen.pc);
    if (!isOurs || instruction.op != bytecode::Op::TraceLine) return;
    if (lines_ > wanted_ + kStepsKeptAfter) {
      steps.emplace_back();
      throw Finished();
    }
    if (lines_++ >= first_) steps.emplace_back();
  }

  std::vector<std::vector<OpStep>> steps;

 private:
  struct Entry {
    ir::Scalar scalar = ir::Scalar::Float;
    ir::Word word = 0;
  };

  // One op gives one event, or several that open and close calls.
  void followTrace(std::uint32_t pc) {
    for (bool more = true; more && pending_ && next_.site->pc == pc; pending_ = events_.next(next_)) {
      more = next_.kind() == EventKind::Enter || next_.kind() == EventKind::Exit || next_.kind() == EventKind::Scope;
      position_ = next_.after;
    }
  }

  std::vector<ir::Scalar> pushedScalars(const bytecode::Instruction& instruction) const {
    using enum bytecode::Op;
    const std::uint32_t index = instruction.index();
    switch (instruction.op) {
      case Push: return ir::scalarsOf(program_.constants[index].type);
      case Load: return ir::scalarsOf(program_.addresses[index].type);
      case Apply: return ir::scalarsOf(program_.signatures[index].result);
      case Input: return ir::scalarsOf(program_.inputs[index].type);
      case Subscript: return {ir::Scalar::Int};
      case IsHelper: return {ir::Scalar::Bool};
      case Texture: {
        const ir::TextureOp& op = program_.textureOps[index];
        const ir::Scalar scalar = op.kind == ir::TextureOp::Kind::QueryLod ? ir::Scalar::Float : op.sampler.result;
        return {std::vector(op.resultSlots(), op.coordinateSlots() == 0 ? ir::Scalar::Int : scalar)};
      }
      default: return {};
    }
  }

  // Each lane has a stack of its own, so the arms of a branch need no care.
  void applyToStacks(const bytecode::Instruction& instruction, const Observation& seen, QuadMask lanes) {
    const bytecode::StackEffect effect = bytecode::stackEffect(program_, instruction);
    if (effect.pops == 0 && effect.pushes == 0) return;
    std::vector<ir::Scalar> scalars = pushedScalars(instruction);
    scalars.resize(effect.pushes, ir::Scalar::Float);
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if ((lanes & maskOf(lane)) == 0) continue;
      std::vector<Entry>& stack = stacks_[lane];
      stack.resize(std::max<std::size_t>(stack.size(), effect.pops));
      const std::size_t base = stack.size() - effect.pops;
      if (instruction.op == bytecode::Op::Shuffle) {
        const std::vector<std::uint32_t>& picks = program_.shuffles[instruction.index()].picks;
        for (std::size_t i = 0; i < picks.size(); ++i) scalars[i] = stack[base + picks[i]].scalar;
      }
      stack.resize(base);
      for (std::size_t i = 0; i < effect.pushes; ++i) stack.push_back({scalars[i], seen.pushed[i][lane]});
    }
  }

  std::vector<StackEntry> shownStack(QuadMask lanes) const {
    std::vector<StackEntry> shown(std::min(stacks_[lane_].size(), kStackShown));
    for (std::size_t depth = 0; depth < shown.size(); ++depth) {
      StackEntry& entry = shown[shown.size() - 1 - depth];
      entry.scalar = stacks_[lane_][stacks_[lane_].size() - 1 - depth].scalar;
      for (int lane = 0; lane < kQuadLanes; ++lane) {
        const std::vector<Entry>& stack = stacks_[lane];
        if ((lanes & maskOf(lane)) != 0 && depth < stack.size())
          entry.words[lane] = stack[stack.size() - 1 - depth].word;
      }
    }
    return shown;
  }

  const bytecode::Program& program_;
  EventLog::Reader events_;
  TraceEvent next_;
  bool pending_ = false;
  Position position_ = 0;
  int lane_;
  std::size_t first_;
  std::size_t wanted_;
  std::size_t lines_ = 0;
  std::size_t opsSinceWanted_ = 0;
  std::array<std::vector<Entry>, kQuadLanes> stacks_;
};

}  // namespace

OpSteps::OpSteps(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run)
    : trace_(std::move(trace)), run_(std::move(run)) {}

const std::vector<OpStep>& OpSteps::of(int lane, std::size_t step, const std::stop_token& stop) {
  if (lane == lane_ && step >= firstStep_ && step - firstStep_ < steps_.size()) return steps_[step - firstStep_];
  lane_ = lane;
  firstStep_ = step - std::min(step, kStepsKeptBefore);
  steps_.clear();
  if (run_ != nullptr) {
    OpRecorder recorder(*run_->program, *trace_, lane, firstStep_, step);
    try {
      if (!executable_) {
        executable_.emplace(run_->program, LoweringOptions{.observes = [](std::uint32_t) { return true; },
                                                           .mediump16 = run_->mediump16,
                                                           .behaviours = run_->behaviours});
      }
      // The trace shows that the step is reached, and the recorder ends the run soon after.
      const RunOptions options{.threads = 1, .maxSteps = std::numeric_limits<std::int64_t>::max(), .stop = stop};
      runQuad(*executable_, run_->bindings, options, inputsOf(*trace_), &recorder);
    } catch (const OpRecorder::Finished&) {
      if (firstStep_ + recorder.steps.size() > step + 1) recorder.steps.pop_back();  // The run was cut short.
    } catch (const InputError&) {
      recorder.steps.clear();  // Observing every op can take a program past a limit.
    }
    steps_ = std::move(recorder.steps);
  }
  steps_.resize(std::max(steps_.size(), step - firstStep_ + 1));
  return steps_[step - firstStep_];
}

}  // namespace fragstep
