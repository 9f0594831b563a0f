#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "interpreter/analysis/common/step_counter.h"
#include "interpreter/analysis/probe/probe.h"
#include "interpreter/analysis/why/skipped_stores.h"
#include "interpreter/engine/texture/footprint.h"
#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// What is to be explained: the colour or the position, unless a member is set.
struct WhyTarget {
  std::optional<ProbeRequest> expression;
  std::optional<VariablePart> part;
  std::size_t writes = 0;  // The moment for `part`: how many writes to its variable the lane's trace has shown.
  std::size_t steps = 0;   // How many steps have begun by then. Branches in them may have skipped further writes.
  std::uint32_t output = ir::kNone;  // An index into Program::outputs.
};

// Every scalar that one invocation computed, linked to the scalars that it was computed from.
class FlowGraph {
 public:
  using ValueId = std::uint32_t;  // Later values have greater ids.

  // One run of one op. An If or a Call gives one value, which stands for the decision to run what follows; an
  // EndIf gives the result of a conditional expression.
  struct Event {
    std::uint32_t pc = 0;
    StepCounter::Statement statement;
    ValueId control = ir::kNone;  // The decision on which the event is control-dependent.
    ValueId firstValue = 0;
    std::uint32_t firstInput = 0;
  };

  // Runs the invocation, or the fragment that shows at the pixel. Throws InputError past limits::kFollowedValues.
  FlowGraph(const std::shared_ptr<const AnalysedRun>& subject, const Invocation& invocation, const WhyTarget& target,
            const AnalysisOptions& options);
  FlowGraph(const std::shared_ptr<const AnalysedRun>& subject, Pixel pixel, const WhyTarget& target,
            const AnalysisOptions& options);
  // Runs `program` in place of the pass's own, such as the program of the pass's varyings.
  FlowGraph(const std::shared_ptr<const AnalysedRun>& subject, const std::shared_ptr<const bytecode::Program>& program,
            const Invocation& invocation, const WhyTarget& target, const AnalysisOptions& options);
  // For many invocations of one program: `observed` is lowered to show every op.
  FlowGraph(std::shared_ptr<const AnalysedRun> subject, const Executable& observed, const Invocation& invocation,
            const WhyTarget& target, const AnalysisOptions& options);

  const AnalysedRun& subject() const { return *subject_; }
  const std::shared_ptr<const AnalysedRun>& sharedSubject() const { return subject_; }
  const bytecode::Program& program() const { return *program_; }
  const std::shared_ptr<const bytecode::Program>& sharedProgram() const { return program_; }
  const Invocation& invocation() const { return invocation_; }
  Pixel pixel() const { return invocation_.pixel; }
  StepPlace placeAt(std::size_t step) const { return {subject_->run, invocation_, step}; }
  // The values of the target; for a discarded pixel, the discard. Empty if the pixel never got there.
  const std::vector<ValueId>& roots() const { return roots_; }
  std::vector<ValueId> valuesOfOutput(std::uint32_t output) const;  // Empty if the run did not give that output.

  std::size_t valueCount() const { return words_.size(); }
  ir::Word word(ValueId value) const { return words_[value]; }
  std::vector<ir::Word> words(std::span<const ValueId> values) const;
  ir::Scalar scalarOf(ValueId value) const;
  const std::deque<Event>& events() const { return events_; }
  const Event& eventOf(ValueId value) const;
  const bytecode::Instruction& instructionOf(const Event& event) const { return program_->code[event.pc]; }
  std::vector<ValueId> inputsOf(ValueId value) const;  // All the inputs of the value's event.
  // Only the inputs that this component depends on; for a load, the store that it reads.
  void appendSources(ValueId value, std::vector<ValueId>& sources) const;
  std::uint32_t slotOf(ValueId value) const;  // The slot in the variable, for a load or a store.
  // Whether the value reads a variable that was not set, or a uniform.
  bool readsNoStore(ValueId value) const;
  std::optional<SampleFootprint> footprintOf(ValueId sampled) const;
  // The assignments that branches left out between a load and the store that it reads.
  std::vector<SkippedStore> skippedBefore(ValueId load) const;
  // The same for a target that is part of a variable, since each of its slots was last stored.
  std::vector<SkippedStore> skippedBeforeTarget(const VariablePart& part) const;

 private:
  class Recorder;
  using Dependences = std::vector<std::vector<std::uint32_t>>;  // For each result, which operands.

  // What a sample's implicit level was taken from.
  struct QuadCoordinates {
    ValueId firstValue = 0;
    unsigned activeLanes = 0;
    std::array<std::array<ir::Word, kQuadLanes>, 3> axes{};
  };

  std::size_t indexOfEvent(ValueId value) const;
  std::pair<std::uint32_t, std::uint32_t> inputRange(std::size_t event) const;

  std::shared_ptr<const AnalysedRun> subject_;
  std::shared_ptr<const bytecode::Program> program_;
  Invocation invocation_;
  std::deque<Event> events_;
  std::deque<ir::Word> words_;
  std::deque<ValueId> inputs_;
  std::map<std::uint32_t, Dependences> dependences_;  // By signature.
  std::vector<ValueId> roots_;
  std::map<std::uint32_t, ValueId> outputs_;  // The first value of each.
  std::deque<QuadCoordinates> quads_;
  SkipLog skips_;
};

// Some values of a graph.
struct GraphValues {
  std::shared_ptr<const FlowGraph> graph;
  std::vector<FlowGraph::ValueId> values;
};

}  // namespace fragstep
