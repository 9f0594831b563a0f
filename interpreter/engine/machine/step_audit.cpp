#include "interpreter/engine/machine/step_audit.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "interpreter/engine/lowering/step_checks.h"

namespace fragstep {
namespace {

// Hears only the Report of a lane that is over its budget.
class OverspendObserver : public Observer {
 public:
  struct Overspent {
    std::uint32_t pc;
  };

  void observe(const Observation& seen) override { throw Overspent{seen.pc}; }
};

}  // namespace

StepAudit::StepAudit(std::shared_ptr<const bytecode::Program> program, const LoweringOptions& options)
    : shader_{options.unedited ? options.unedited : program},
      lowering_{
          .mediump16 = options.mediump16, .behaviours = options.behaviours, .constantInputs = options.constantInputs} {
  if (program != shader_.program) edited_.program = std::move(program);
}

// An early audit refuses an endless loop sooner, above all under a slow observer, but repeats the work of a long run.
std::uint64_t StepAudit::threshold(std::uint64_t budget) {
  constexpr std::uint64_t kLongRun = 16'000'000;
  return std::max(std::min(budget, kLongRun), budget / 8);
}

void StepAudit::check(const Run& run) const {
  const std::uint64_t budget = run.options.maxSteps;
  check(shader_, run, budget);
  if (!edited_.program) return;
  // The additions may loop for ever too, so they get a budget of their own on top.
  const std::uint64_t additions = std::max(budget, limits::kDefaultSteps);
  check(edited_, run, budget + std::min(additions, std::numeric_limits<std::uint64_t>::max() - budget));
}

const Executable& StepAudit::countingForm(const Subject& subject) const {
  const std::scoped_lock lock(mutex_);
  if (!subject.counting) {
    const auto program = std::make_shared<const bytecode::Program>(lowering::withStepChecks(*subject.program));
    LoweringOptions options = lowering_;
    options.observes = [&](std::uint32_t pc) {
      return program->code[pc].op == bytecode::Op::Report && program->code[pc].index() + 1 == program->reports.size();
    };
    subject.counting.emplace(program, options);
  }
  return *subject.counting;
}

void StepAudit::check(const Subject& subject, const Run& run, std::uint64_t budget) const {
  const BoundProgram program(countingForm(subject));
  Bindings bindings = run.bindings;
  bindings.uniforms.resize(subject.program->uniformSlots);
  for (const ir::Word word : lowering::uniformOfBudget(budget)) bindings.uniforms.push_back(word);
  RunOptions options = run.options;
  options.maxSteps = std::numeric_limits<std::uint64_t>::max();

  OverspendObserver observer;
  LaneMachine machine(program, bindings, options, &observer);
  std::vector<const ir::Word*> given(subject.program->inputSlots);
  for (const InputSlot input : run.inputs) given.at(input.slot) = input.words;
  for (const InputSlot input : machine.inputs()) {
    if (given[input.slot] != nullptr) std::copy_n(given[input.slot], kLanes, input.words);
  }
  try {
    machine.run(run.lanes, run.helpers);
  } catch (const OverspendObserver::Overspent& overspent) {
    const Span loop = machine.longestOpenLoop();
    throw OutOfSteps(subject.program->module->sources,
                     loop.valid() ? loop : program.executable.program().code[overspent.pc].span, budget);
  }
}

}  // namespace fragstep
