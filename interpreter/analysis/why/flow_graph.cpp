#include "interpreter/analysis/why/flow_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "interpreter/analysis/probe/probe_editor.h"
#include "interpreter/engine/lowering/code_outline.h"

namespace fragstep {
namespace {

// Finds which operands each result of an intrinsic is made from.
class DependenceBuilder final : public ScalarBuilder {
 public:
  static std::vector<std::vector<std::uint32_t>> of(const Signature& signature) {
    DependenceBuilder builder;
    for (const ir::Type& type : signature.operands) builder.operands_.resize(builder.operands_.size() + type.slots());
    std::vector<ScalarId> inputs(builder.operands_.size());
    std::iota(inputs.begin(), inputs.end(), ScalarId{0});

    std::vector<std::vector<std::uint32_t>> dependences;
    for (const ScalarId result : expand(signature, inputs, builder)) {
      std::vector<bool> used(builder.operands_.size());
      used[result] = true;
      for (std::size_t id = used.size(); id-- > inputs.size();) {
        if (!used[id]) continue;
        for (const ScalarId operand : builder.operands_[id]) used[operand] = true;
      }
      std::ranges::copy_if(inputs, std::back_inserter(dependences.emplace_back()),
                           [&](ScalarId input) { return used[input]; });
    }
    return dependences;
  }

  ScalarId constant(ir::Word /*bits*/) override { return apply(Primitive::Add, {}); }
  ScalarId apply(Primitive /*primitive*/, std::span<const ScalarId> operands) override {
    operands_.emplace_back(operands.begin(), operands.end());
    return static_cast<ScalarId>(operands_.size() - 1);
  }

 private:
  std::vector<std::vector<ScalarId>> operands_;
};

// For each If, the last op that is control-dependent on the If: a jump inside the If extends that to the jump's
// target. A discard is left out, because everything after a discard would depend on the If.
std::vector<std::uint32_t> reachOfBranches(const bytecode::Program& program) {
  using enum bytecode::Op;
  const lowering::CodeOutline outline(program, false);
  std::vector<std::uint32_t> reach(program.code.size());
  std::vector<std::uint32_t> open;
  std::vector<std::uint32_t> breakable;  // The open loops and blocks.
  const auto extendInnermost = [&](std::uint32_t end) {
    if (!open.empty()) reach[open.back()] = std::max(reach[open.back()], end);
  };
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
    const bytecode::Instruction& instruction = program.code[pc];
    if (instruction.op == If || instruction.op == Loop || instruction.op == Block) {
      open.push_back(pc);
      reach[pc] = outline.endOf(pc);
      if (instruction.op != If) breakable.push_back(pc);
    } else if (instruction.op == EndIf || instruction.op == EndLoop || instruction.op == EndBlock) {
      const std::uint32_t closed = open.back();
      open.pop_back();
      if (instruction.op != EndIf) breakable.pop_back();
      extendInnermost(reach[closed]);
    } else if (instruction.op == Break) {
      extendInnermost(outline.endOf(breakable[breakable.size() - 1 - instruction.index()]));
    } else if (instruction.op == Return) {
      extendInnermost(ir::kNone);
    }
  }
  return reach;
}

Executable showingEveryOp(const AnalysedRun& subject, const std::shared_ptr<const bytecode::Program>& program,
                          std::uint32_t output) {
  LoweringOptions lowering = subject.loweringFor(program);
  lowering.observes = [](std::uint32_t) { return true; };
  if (output != ir::kNone) lowering.outputs = std::vector{output};
  return Executable(program, lowering);
}

}  // namespace

// Mirrors the stack and the variables of one lane, with the ids of values in place of the values.
class FlowGraph::Recorder : public Observer {
 public:
  struct Finished : std::exception {};

  Recorder(FlowGraph& graph, const WhyTarget& target)
      : graph_(graph),
        program_(*graph.program_),
        target_(target),
        lane_(graph.invocation_.lane()),
        reach_(reachOfBranches(program_)),
        stores_(program_.variables.size()) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    using enum bytecode::Op;
    const bytecode::Instruction& instruction = program_.code[seen.pc];
    steps_.see(instruction.op, seen.pc);
    if (instruction.op == TraceLine && hasPart() && steps_.current().step >= target_.steps) throw Finished();
    while (decisions_.size() > calls_.back() && decisions_.back().reach < seen.pc) decisions_.pop_back();
    switch (instruction.op) {
      case Shuffle: return shuffle(program_.shuffles[instruction.index()]);
      case Load: return load(seen, program_.addresses[instruction.index()]);
      case Store: return store(seen, program_.addresses[instruction.index()]);
      case Clear:
        graph_.skips_.clear(instruction.index(), static_cast<ValueId>(graph_.words_.size()));
        return stores_[instruction.index()].clear();
      case Loop: return graph_.skips_.enterLoop(seen.pc);
      case TraceVar: return traceVariable(seen, program_.addresses[instruction.index()]);
      case If: return branch(seen);
      case EndIf: return merge(seen.pc);
      case Call:
        decisions_.push_back({addDecision(seen.pc, ir::kTrue, 0), ir::kNone});
        return calls_.push_back(decisions_.size());
      case EndFunction: decisions_.resize(calls_.back() - 1); return calls_.pop_back();
      case Discard:
      case Demote:
        if (!explainsOutput()) return;
        graph_.roots_ = {addDecision(seen.pc, ir::kTrue, 0)};
        throw Finished();
      case Report: return report(seen);
      case Output: return output(seen, instruction.index());
      case Texture: return sample(seen, program_.textureOps[instruction.index()]);
      case Apply:
        if (!graph_.dependences_.contains(instruction.index())) {
          graph_.dependences_[instruction.index()] = DependenceBuilder::of(program_.signatures[instruction.index()]);
        }
        return operate(seen);
      default: return operate(seen);
    }
  }

 private:
  struct Decision {
    ValueId value = 0;
    std::uint32_t reach = 0;
  };
  struct OpenIf {
    std::size_t depth = 0;  // The call depth.
    std::uint32_t pc = 0;
    std::size_t stack = 0;
    ValueId decision = 0;
  };

  bool explainsOutput() const { return !target_.expression && !target_.part; }
  bool hasPart() const { return target_.part && writes_ >= std::max<std::size_t>(target_.writes, 1); }
  ValueId control() const { return decisions_.empty() ? ir::kNone : decisions_.back().value; }

  // Adds an event whose inputs are the top `pops` entries of the stack.
  ValueId addEvent(std::uint32_t pc, ValueId control, std::size_t pops) {
    if (std::max(graph_.words_.size(), graph_.inputs_.size() / 2) > limits::kFollowedValues) {
      throw InputError("", fmt::format("this {} computes more than the limit of {} values that can be followed",
                                       graph_.invocation_.isVertex() ? "vertex" : "pixel", limits::kFollowedValues));
    }
    const auto first = static_cast<ValueId>(graph_.words_.size());
    graph_.events_.push_back({pc, steps_.current(), control, first, static_cast<std::uint32_t>(graph_.inputs_.size())});
    graph_.inputs_.insert(graph_.inputs_.end(), stack_.end() - static_cast<std::ptrdiff_t>(pops), stack_.end());
    stack_.resize(stack_.size() - pops);
    return first;
  }

  ValueId addValue(ir::Word word) {
    graph_.words_.push_back(word);
    return static_cast<ValueId>(graph_.words_.size() - 1);
  }

  ValueId addDecision(std::uint32_t pc, ir::Word outcome, std::size_t pops) {
    addEvent(pc, control(), pops);
    return addValue(outcome);
  }

  void operate(const Observation& seen) {
    if (seen.pushed.empty()) return stack_.resize(stack_.size() - seen.popped.size());
    addEvent(seen.pc, ir::kNone, seen.popped.size());
    for (const LaneValues values : seen.pushed) stack_.push_back(addValue(values[lane_]));
  }

  void sample(const Observation& seen, const ir::TextureOp& op) {
    if (op.usesQuad()) {
      QuadCoordinates& quad = graph_.quads_.emplace_back();
      quad.firstValue = static_cast<ValueId>(graph_.words_.size());
      for (int lane = 0; lane < kQuadLanes; ++lane) {
        quad.activeLanes |= seen.lanes.has(lane) ? 1U << lane : 0;
        for (std::uint32_t axis = 0; axis < op.axes(); ++axis) quad.axes[axis][lane] = seen.popped[1 + axis][lane];
      }
    }
    operate(seen);
  }

  void shuffle(const bytecode::Shuffle& shuffle) {
    const std::size_t first = stack_.size() - shuffle.pops;
    for (const std::uint32_t pick : shuffle.picks) stack_.push_back(ValueId{stack_[first + pick]});
    const auto popped = stack_.begin() + static_cast<std::ptrdiff_t>(first);
    stack_.erase(popped, popped + shuffle.pops);
  }

  std::uint32_t firstSlot(const Observation& seen, const bytecode::Address& address) const {
    return address.offset + (address.isDynamic() ? seen.popped.back()[lane_] : 0);
  }

  ValueId storeAt(ir::VariableId variable, std::uint32_t slot) const {
    return slot < stores_[variable].size() ? stores_[variable][slot] : ir::kNone;
  }

  // Like a store, a load has an input for each component, then any offset.
  void load(const Observation& seen, const bytecode::Address& address) {
    const std::uint32_t first = firstSlot(seen, address);
    for (const std::uint32_t component : address.components)
      stack_.push_back(storeAt(address.variable, first + component));
    const auto count = static_cast<std::ptrdiff_t>(address.components.size());
    if (address.isDynamic()) std::rotate(stack_.end() - count - 1, stack_.end() - count, stack_.end());
    if (count == 0) return operate(seen);
    addEvent(seen.pc, ir::kNone, address.components.size() + seen.popped.size());
    for (const LaneValues values : seen.pushed) stack_.push_back(addValue(values[lane_]));
  }

  void store(const Observation& seen, const bytecode::Address& address) {
    if (address.components.empty()) return operate(seen);
    // An expression that is being asked about does not depend on the branches around its line.
    const bool isProbes = !program_.code[seen.pc].span.valid() && program_.variables[address.variable].hidden &&
                          address.variable >= graph_.subject().shader().module->variables.size();
    addEvent(seen.pc, isProbes ? ir::kNone : control(), seen.popped.size());
    std::vector<ValueId>& slots = stores_[address.variable];
    slots.resize(program_.variables[address.variable].type.slots(), ir::kNone);
    for (std::size_t i = 0; i < address.components.size(); ++i) {
      slots[firstSlot(seen, address) + address.components[i]] = addValue(seen.popped[i][lane_]);
    }
  }

  void traceVariable(const Observation& seen, const bytecode::Address& address) {
    stack_.resize(stack_.size() - seen.popped.size());
    // What the variable holds may have been rounded to 16 bits.
    for (std::size_t i = 0; i < address.components.size(); ++i) {
      const ValueId stored = storeAt(address.variable, firstSlot(seen, address) + address.components[i]);
      if (stored != ir::kNone) graph_.words_[stored] = seen.pushed[i][lane_];
    }
    if (!target_.part || target_.part->variable != address.variable) return;
    if (hasPart()) throw Finished();
    if (++writes_ < target_.writes) return;
    for (std::uint32_t slot = 0; slot < target_.part->type.slots(); ++slot) {
      const ValueId stored = storeAt(address.variable, target_.part->offset + slot);
      if (stored != ir::kNone) graph_.roots_.push_back(stored);
    }
    if (target_.steps == 0) throw Finished();
  }

  void branch(const Observation& seen) {
    const ValueId decision = addDecision(seen.pc, seen.popped[0][lane_], 1);
    graph_.skips_.decide(seen.pc, seen.popped[0][lane_] != 0, decision);
    while (decisions_.size() > calls_.back() && decisions_.back().reach <= reach_[seen.pc]) decisions_.pop_back();
    decisions_.push_back({decision, reach_[seen.pc]});
    // Only an expression's arms leave values, and those arms hold no jumps, so their EndIf is sure to run.
    const bool mayLeaveValues =
        reach_[seen.pc] != ir::kNone && program_.code[reach_[seen.pc]].op == bytecode::Op::EndIf;
    if (mayLeaveValues) openIfs_.push_back({calls_.size(), seen.pc, stack_.size(), decision});
  }

  void merge(std::uint32_t pc) {
    if (openIfs_.empty() || openIfs_.back().depth != calls_.size() || reach_[openIfs_.back().pc] != pc) return;
    const OpenIf open = openIfs_.back();
    openIfs_.pop_back();
    const std::vector<ValueId> results(stack_.begin() + static_cast<std::ptrdiff_t>(open.stack), stack_.end());
    if (!results.empty()) addEvent(pc, open.decision, results.size());
    for (const ValueId result : results) stack_.push_back(addValue(graph_.words_[result]));
  }

  void report(const Observation& seen) {
    const bool isChosen = target_.expression && isProbeReport(program_, seen.pc) &&
                          choosesHit(target_.expression->hit, ++hits_, keptIsTrue());
    if (!isChosen) return operate(seen);
    addEvent(seen.pc, ir::kNone, seen.popped.size());
    graph_.roots_.clear();
    for (const LaneValues values : seen.popped) graph_.roots_.push_back(addValue(values[lane_]));
    if (target_.expression->hit.kind == Hit::Kind::Numbered) throw Finished();
  }

  void output(const Observation& seen, std::uint32_t index) {
    if (!explainsOutput()) return operate(seen);
    graph_.outputs_[index] = addEvent(seen.pc, ir::kNone, seen.popped.size());
    for (const LaneValues values : seen.popped) addValue(values[lane_]);
    const std::uint32_t usual = program_.stage == ir::Stage::Vertex
                                    ? bytecode::findOutput(program_, ir::Output::Role::Position)
                                    : program_.pictureOutput;
    if (index != (target_.output != ir::kNone ? target_.output : usual)) return;
    graph_.roots_ = graph_.valuesOfOutput(index);
    const CompiledPass& pass = graph_.subject().pass();
    if (index == program_.pictureOutput && pass.alpha == AlphaMode::Ignored && pass.kind == PassKind::Image) {
      graph_.roots_.pop_back();
    }
  }

  bool keptIsTrue() const { return !graph_.roots_.empty() && graph_.words_[graph_.roots_[0]] != 0; }

  FlowGraph& graph_;
  const bytecode::Program& program_;
  const WhyTarget& target_;
  int lane_;
  std::vector<std::uint32_t> reach_;
  StepCounter steps_;
  std::vector<ValueId> stack_;
  std::vector<std::vector<ValueId>> stores_;  // By variable and slot; empty while all are unset.
  std::vector<Decision> decisions_;
  std::vector<std::size_t> calls_{0};  // Where each call's own decisions start.
  std::vector<OpenIf> openIfs_;
  std::uint32_t hits_ = 0;
  std::size_t writes_ = 0;
};

FlowGraph::FlowGraph(const std::shared_ptr<const AnalysedRun>& subject, Pixel pixel, const WhyTarget& target,
                     const AnalysisOptions& options)
    : FlowGraph(subject, subject->fragmentAt(pixel, options), target, options) {}

FlowGraph::FlowGraph(const std::shared_ptr<const AnalysedRun>& subject, const Invocation& invocation,
                     const WhyTarget& target, const AnalysisOptions& options)
    : FlowGraph(subject,
                target.expression ? programReporting(*subject->shader().module, *target.expression)
                                  : subject->shader().program,
                invocation, target, options) {}

FlowGraph::FlowGraph(const std::shared_ptr<const AnalysedRun>& subject,
                     const std::shared_ptr<const bytecode::Program>& program, const Invocation& invocation,
                     const WhyTarget& target, const AnalysisOptions& options)
    : FlowGraph(subject, showingEveryOp(*subject, program, invocation.isVertex() ? ir::kNone : target.output),
                invocation, target, options) {}

FlowGraph::FlowGraph(std::shared_ptr<const AnalysedRun> subject, const Executable& observed,
                     const Invocation& invocation, const WhyTarget& target, const AnalysisOptions& options)
    : subject_(std::move(subject)), program_(observed.sharedProgram()), invocation_(invocation), skips_(*program_) {
  Recorder recorder(*this, target);
  try {
    subject_->watchInvocation(observed, invocation, options, recorder);
  } catch (const Recorder::Finished&) {
    return;
  } catch (const OutOfSteps&) {
    throw;
  } catch (const InputError&) {
    // Too many values to follow. If the cause is an endless loop, a plain run says so.
    Observer idle;
    subject_->watchInvocation(subject_->shader().executable(), invocation, options, idle);
    throw;
  }
}

std::vector<FlowGraph::ValueId> FlowGraph::valuesOfOutput(std::uint32_t output) const {
  const auto first = outputs_.find(output);
  if (first == outputs_.end()) return {};
  std::vector<ValueId> values(program_->outputs[output].type.slots());
  std::iota(values.begin(), values.end(), first->second);
  return values;
}

std::vector<ir::Word> FlowGraph::words(std::span<const ValueId> values) const {
  std::vector<ir::Word> words;
  words.reserve(values.size());
  for (const ValueId value : values) words.push_back(value == ir::kNone ? 0 : words_[value]);
  return words;
}

std::size_t FlowGraph::indexOfEvent(ValueId value) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(events_, value, {}, &Event::firstValue) - events_.begin() -
                                  1);
}

const FlowGraph::Event& FlowGraph::eventOf(ValueId value) const { return events_[indexOfEvent(value)]; }

std::pair<std::uint32_t, std::uint32_t> FlowGraph::inputRange(std::size_t event) const {
  return {events_[event].firstInput,
          event + 1 < events_.size() ? events_[event + 1].firstInput : static_cast<std::uint32_t>(inputs_.size())};
}

std::vector<FlowGraph::ValueId> FlowGraph::inputsOf(ValueId value) const {
  const auto [begin, end] = inputRange(indexOfEvent(value));
  return {inputs_.begin() + begin, inputs_.begin() + end};
}

void FlowGraph::appendSources(ValueId value, std::vector<ValueId>& sources) const {
  using enum bytecode::Op;
  const std::size_t index = indexOfEvent(value);
  const auto [begin, end] = inputRange(index);
  const bytecode::Instruction& instruction = instructionOf(events_[index]);
  const std::uint32_t component = value - events_[index].firstValue;
  const auto add = [&](std::uint32_t input) {
    if (inputs_[input] != ir::kNone) sources.push_back(inputs_[input]);
  };
  if (instruction.op == Apply) {
    for (const std::uint32_t operand : dependences_.at(instruction.index())[component]) add(begin + operand);
  } else if (instruction.op == Texture || instruction.op == Subscript || instruction.op == If) {
    for (std::uint32_t input = begin; input < end; ++input) add(input);
  } else if (begin < end) {
    add(begin + component);
    const bool isAccess = instruction.op == Load || instruction.op == Store;
    if (isAccess && program_->addresses[instruction.index()].isDynamic()) add(end - 1);
  }
}

std::uint32_t FlowGraph::slotOf(ValueId value) const {
  const std::size_t index = indexOfEvent(value);
  const bytecode::Address& address = program_->addresses[instructionOf(events_[index]).index()];
  const std::uint32_t offset = address.isDynamic() ? words_[inputs_[inputRange(index).second - 1]] : 0;
  return address.offset + offset + address.components[value - events_[index].firstValue];
}

bool FlowGraph::readsNoStore(ValueId value) const {
  const Event& event = eventOf(value);
  return instructionOf(event).op == bytecode::Op::Load &&
         inputs_[event.firstInput + value - event.firstValue] == ir::kNone;
}

std::optional<SampleFootprint> FlowGraph::footprintOf(ValueId sampled) const {
  const Event& event = eventOf(sampled);
  const ir::TextureOp& op = program_->textureOps[instructionOf(event).index()];
  const std::vector<ir::Word> given = words(inputsOf(sampled));
  const std::vector<TextureBinding>& textures = subject_->bindings.textures;
  if (given[0] >= textures.size()) return std::nullopt;
  std::vector<std::array<ir::Word, kQuadLanes>> operands(given.size() - 1);
  for (std::size_t slot = 0; slot < operands.size(); ++slot) operands[slot].fill(given[1 + slot]);
  if (!op.usesQuad()) return footprintOfRead(op, textures[given[0]], operands, 1, 0);
  const QuadCoordinates& quad = *std::ranges::lower_bound(quads_, event.firstValue, {}, &QuadCoordinates::firstValue);
  std::copy_n(quad.axes.begin(), op.axes(), operands.begin());
  return footprintOfRead(op, textures[given[0]], operands, quad.activeLanes, invocation_.lane());
}

std::vector<SkippedStore> FlowGraph::skippedBefore(ValueId load) const {
  const Event& event = eventOf(load);
  return skips_.between(program_->addresses[instructionOf(event).index()].variable, slotOf(load),
                        inputs_[event.firstInput + load - event.firstValue], load);
}

std::vector<SkippedStore> FlowGraph::skippedBeforeTarget(const VariablePart& part) const {
  std::vector<ValueId> stores(part.type.slots(), ir::kNone);
  for (const ValueId root : roots_) stores[slotOf(root) - part.offset] = root;
  std::vector<SkippedStore> skipped;
  for (std::uint32_t slot = 0; slot < stores.size(); ++slot) {
    std::ranges::copy(
        skips_.between(part.variable, part.offset + slot, stores[slot], static_cast<ValueId>(valueCount())),
        std::back_inserter(skipped));
  }
  return skipped;
}

ir::Scalar FlowGraph::scalarOf(ValueId value) const {
  using enum bytecode::Op;
  const Event& event = eventOf(value);
  const bytecode::Instruction& instruction = instructionOf(event);
  const auto scalarIn = [&](const ir::Type& type) {
    return type.isNumeric() ? type.shape().scalar : ir::scalarsOf(type)[value - event.firstValue];
  };
  switch (instruction.op) {
    case Push: return scalarIn(program_->constants[instruction.index()].type);
    case Load:
    case Store: return scalarIn(program_->addresses[instruction.index()].type);
    case Apply: return scalarIn(program_->signatures[instruction.index()].result);
    case Report: return scalarIn(program_->reports[instruction.index()].operands[0]);
    case EndIf: return scalarOf(inputs_[event.firstInput + value - event.firstValue]);
    case Texture: {
      const ir::TextureOp& op = program_->textureOps[instruction.index()];
      return op.coordinateSlots() == 0                  ? ir::Scalar::Int
             : op.kind == ir::TextureOp::Kind::QueryLod ? ir::Scalar::Float
                                                        : op.sampler.result;
    }
    case Subscript: return ir::Scalar::Int;
    case Input: return scalarIn(program_->inputs[instruction.index()].type);
    case Output: return scalarIn(program_->outputs[instruction.index()].type);
    default: return ir::Scalar::Bool;
  }
}

}  // namespace fragstep
