#include "interpreter/engine/machine/lane_machine.h"

#include <algorithm>
#include <limits>
#include <new>
#include <stdexcept>
#include <utility>

#include "core/support/cancellation.h"
#include "interpreter/engine/machine/fault_finder.h"
#include "interpreter/engine/machine/step_audit.h"
#include "interpreter/engine/texture/sampling.h"

namespace fragstep {
namespace {

constexpr std::uint64_t kStepsBetweenPolls = 1'000'000;
constexpr std::uint32_t kColdRuns = 32;
constexpr std::size_t kTextureOperands = 16;
constexpr std::size_t kTextureResults = 4;

// Left unset, so that a quad's trace touches only the pages that it uses.
auto allocateWords(std::size_t count) {
  auto words = hwy::AllocateAligned<ir::Word>(count);
  if (!words) throw std::bad_alloc();
  return words;
}

}  // namespace

BoundProgram::BoundProgram(const Executable& source) : executable(source), code(source.boundCode()) {}

LaneMachine::LaneMachine(const BoundProgram& program, const Bindings& bindings, const RunOptions& options,
                         Observer* observer)
    : program_(program),
      lowered_(program.executable.lowered()),
      bindings_(bindings),
      options_(options),
      observer_(observer),
      words_(allocateWords(program.code->memoryBytes() / sizeof(ir::Word))),
      memory_(reinterpret_cast<std::byte*>(words_.get())),
      scratch_(allocateWords((kTextureOperands + kTextureResults) * kLanes)),
      counterSlots_(allocateWords((lowered_.counters.size() + 1) * kLanes)),
      state_{.waiting = std::vector<LaneMask>(lowered_.labels),
             .jumpsBeforeLoop = std::vector<std::uint64_t>(lowered_.loops.size()),
             .counters = std::vector<RunCounter>(lowered_.counters.size()),
             .counterSlots = counterSlots_.get(),
             .sites = lowered_.sites.data(),
             .effects = this} {
  std::ranges::copy(lowered_.scalars, words_.get());
  const std::size_t given = std::min<std::size_t>(bindings.uniforms.size(), program.executable.program().uniformSlots);
  std::copy_n(bindings.uniforms.begin(), given, words_.get());
  for (const BoundOp* op = program.code->prologue(); op != nullptr;) op = op->run(op, memory_, 0, state_);
  for (const LoweredInput input : lowered_.inputs) {
    inputs_.push_back({input.slot, words_.get() + input.offset / sizeof(ir::Word)});
    std::fill_n(inputs_.back().words, kLanes, 0);
  }
}

void LaneMachine::run(LaneMask lanes, LaneMask helpers) {
  state_.running = lanes;
  state_.groups = groupsOf(lanes);
  state_.discarded = {};
  state_.helpers = helpers;
  // A lone quad, as in a trace, always runs on the kernels: they are the reference.
  const bool mayAssemble =
      options_.machineCode != MachineCode::Never && lanes.without(LaneMask::below(kQuadLanes)).any();
  const std::uint32_t coldRuns = options_.machineCode == MachineCode::AtOnce ? 0 : kColdRuns;
  state_.ops = mayAssemble ? program_.code->opsForRun(coldRuns) : program_.code->ops();
  execute(lanes);
  reportCounts();
}

bool LaneMachine::hasOutput(std::uint32_t index) const {
  return index < lowered_.outputs.size() && !lowered_.outputs[index].slots.empty();
}

LaneValues LaneMachine::output(std::uint32_t index, std::uint32_t slot) const {
  return valuesOf(memory_, lowered_.outputs.at(index).slots.at(slot));
}

void LaneMachine::readColours(std::uint32_t index, std::array<Colour, kLanes>& colours) const {
  const std::vector<Operand>& channels = lowered_.outputs.at(index).slots;
  if (channels.size() != colours.front().size()) throw std::logic_error("an output is not a colour that was asked for");
  gatherColours(memory_, channels, state_.discarded, colours.front().data());
}

void LaneMachine::execute(LaneMask lanes) {
  const BoundOp* const ops = state_.ops;
  const std::uint64_t* const stepsEndedBy = lowered_.stepsEndedBy.data();
  std::uint64_t mostSteps = 0;  // No lane has spent more on the turns and calls that have ended.
  std::uint64_t auditAbove = StepAudit::threshold(options_.maxSteps);
  std::uint64_t pollAbove = std::min(kStepsBetweenPolls, auditAbove);
  throwIfCancelled(options_.stop);
  state_.jumps = 0;
  for (const BoundOp* op = ops; op != nullptr; ++state_.jumps) {
    op = op->run(op, memory_, roundedUp(state_.groups), state_);
    mostSteps += stepsEndedBy[state_.jumpedFrom - ops];
    if (mostSteps <= pollAbove) continue;
    throwIfCancelled(options_.stop);
    if (mostSteps > auditAbove) {
      program_.executable.audit().check({bindings_, options_, inputs_, lanes, state_.helpers});
      auditAbove = std::numeric_limits<std::uint64_t>::max();
    }
    reportCounts();  // So that the counts cannot overflow.
    pollAbove = std::min(mostSteps + kStepsBetweenPolls, auditAbove);
  }
}

void LaneMachine::reportCounts() {
  for (const std::uint32_t index : state_.countersInUse) {
    const RunCounter counter = std::exchange(state_.counters[index], {});
    if (observer_ == nullptr) continue;
    const std::span<const std::uint32_t> tallies = lowered_.counters[index];
    observer_->count(tallies, counter.lanes, {&counter.repeats, true});
    if (counter.earlierLanes.any()) {
      observer_->count(tallies, counter.earlierLanes, {state_.counterSlots + std::size_t{index} * kLanes, false});
    }
  }
  state_.countersInUse.clear();
}

Span LaneMachine::longestOpenLoop() const {
  const auto observed = std::ranges::find_if(lowered_.ops, [&](const SlotOp& op) {
    return op.kernel == Kernel::Observe && &lowered_.sites[op.a] == lastObserved_;
  });
  std::vector<const BoundOp*> places = state_.calls;
  places.push_back(state_.ops + (observed - lowered_.ops.begin()));
  Span blamed;
  for (const BoundOp* place : places) {
    const auto index = static_cast<std::uint32_t>(place - state_.ops);
    for (std::size_t id = 0; id < lowered_.loops.size(); ++id) {
      const LoweredLoop& loop = lowered_.loops[id];
      const bool isOpen = loop.firstOp <= index && index < loop.endOp;
      if (isOpen && (!blamed.valid() || state_.jumpsBeforeLoop[id] <= state_.jumps / 2)) blamed = loop.span;
    }
  }
  return blamed;
}

void LaneMachine::texture(const Site& site) {
  const LaneValues handles = valuesOf(memory_, site.operands.front());
  if (handles.uniform) return textureWith(site, handles[0], false);

  for (LaneMask left = state_.running; left.any();) {
    LaneMask same;
    ir::Word handle = 0;
    left.forEach([&](int lane) {
      if (!same.any()) handle = handles[lane];
      if (handles[lane] == handle) same.add(lane);
    });
    textureWith(site, handle, true);
    for (std::size_t i = site.inputs; i < site.operands.size(); ++i) {
      const ir::Word* const sampled = scratchSlot(kTextureOperands + i - site.inputs);
      ir::Word* const result = words_.get() + site.operands[i].offset / sizeof(ir::Word);
      same.forEach([&](int lane) { result[lane] = sampled[lane]; });
    }
    left = left.without(same);
  }
}

void LaneMachine::textureWith(const Site& site, ir::Word handle, bool intoScratch) {
  std::array<const ir::Word*, kTextureOperands> operands;  // Clearing it would take longer than filling it.
  std::array<ir::Word*, kTextureResults> results{};
  for (std::size_t i = 1; i < site.inputs; ++i) {
    const LaneValues values = valuesOf(memory_, site.operands[i]);
    if (values.uniform) std::fill_n(scratchSlot(i), kLanes, values[0]);
    operands[i - 1] = values.uniform ? scratchSlot(i) : values.words;
  }
  const std::size_t resultCount = site.operands.size() - site.inputs;
  for (std::size_t i = 0; i < resultCount; ++i) {
    results[i] = intoScratch ? scratchSlot(kTextureOperands + i)
                             : words_.get() + site.operands[site.inputs + i].offset / sizeof(ir::Word);
  }
  const TextureBinding unbound;
  accessTexture(lowered_.textureOps[site.index],
                handle < bindings_.textures.size() ? bindings_.textures[handle] : unbound, state_.running,
                std::span(operands).first(site.inputs - 1), std::span(results).first(resultCount));
}

void LaneMachine::observe(const Site& site) {
  if (observer_ == nullptr) return;
  lastObserved_ = &site;
  if (site.operands.empty()) return observer_->observe({site.index, state_.running, {}, {}});
  observed_.clear();
  for (const Operand operand : site.operands) observed_.push_back(valuesOf(memory_, operand));
  const std::span<const LaneValues> all(observed_);
  observer_->observe({site.index, state_.running, all.first(site.inputs), all.subspan(site.inputs)});
}

void LaneMachine::check(const Site& site) {
  if (observer_ == nullptr) return;
  const LaneMask shown = state_.running.without(state_.helpers | state_.discarded);
  findFaults(lowered_.checks[site.index], site,
             {program_.executable.program(), memory_, bindings_.textures, state_.running, shown}, *observer_);
}

}  // namespace fragstep
