#include "interpreter/analysis/diff/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/support/cancellation.h"
#include "interpreter/analysis/common/step_counter.h"
#include "interpreter/analysis/common/value_names.h"
#include "interpreter/pipeline/draw_questions.h"

namespace fragstep {
namespace {

constexpr std::size_t kEffectsLength = 200;

bool isCompared(bytecode::Op op) {
  using enum bytecode::Op;
  return StepCounter::needs(op) || op == TraceVar || op == If || op == EndLoop || op == Call || op == EndFunction;
}

Colour positionOfVertex(const Draw& draw, const Invocation& vertex, const RunOptions& options) {
  const VertexId id{vertex.vertex, vertex.instance};
  const VertexValues values = valuesOfVertices(draw, {&id, 1}, options).front();
  Colour position{};
  std::ranges::transform(
      values.outputs.at(bytecode::findOutput(draw.vertex.executable.program(), ir::Output::Role::Position)),
      position.begin(), [](ir::Word word) { return std::bit_cast<float>(word); });
  return position;
}

}  // namespace

class PixelDiff::Recorder : public Observer {
 public:
  Recorder(const bytecode::Program& program, int lane, Recording& recording)
      : program_(program), lane_(lane), recording_(recording) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    using enum bytecode::Op;
    const bytecode::Instruction& instruction = program_.code[seen.pc];
    steps_.see(instruction.op, seen.pc);
    if (instruction.op == TraceEnter || instruction.op == TraceExit) return;
    if (recording_.events.size() + recording_.words.size() > limits::kFollowedValues) {
      throw InputError("", fmt::format("this pixel computes more than the limit of {} values that can be followed",
                                       limits::kFollowedValues));
    }
    const std::size_t depth = steps_.depthOfStatement();
    recording_.events.push_back({seen.pc, steps_.current().pc, steps_.current().step,
                                 static_cast<std::uint32_t>(recording_.words.size()), calls_,
                                 static_cast<std::uint16_t>(depth)});
    if (instruction.op == Call) ++calls_;
    if (instruction.op == EndFunction) --calls_;
    if (instruction.op == If || instruction.op == TraceVar)
      recording_.words.push_back(seen.popped.empty() ? 0 : seen.popped[0][lane_]);
    for (const LaneValues values : seen.pushed) recording_.words.push_back(values[lane_]);
  }

 private:
  const bytecode::Program& program_;
  int lane_;
  Recording& recording_;
  StepCounter steps_;
  std::uint16_t calls_ = 0;
};

PixelDiff::PixelDiff(const AnalysedRun& subject, std::array<Pixel, 2> pixels, const AnalysisOptions& options)
    : PixelDiff(subject, std::array{subject.fragmentAt(pixels[0], options), subject.fragmentAt(pixels[1], options)},
                options) {}

PixelDiff::PixelDiff(const AnalysedRun& subject, const std::array<Invocation, 2>& invocations,
                     const AnalysisOptions& options)
    : program_(subject.shader().program), run_(subject.run), invocations_(invocations) {
  const Executable executable =
      subject.observed(program_, [&](std::uint32_t pc) { return isCompared(program_->code[pc].op); });
  for (std::size_t side = 0; side < 2; ++side) {
    const Invocation& invocation = invocations[side];
    Recorder recorder(*program_, invocation.lane(), recordings_[side]);
    const QuadResult quad = subject.watchInvocation(executable, invocation, options, recorder);
    const auto lane = static_cast<std::size_t>(invocation.lane());
    results_.colours[side] =
        invocation.isVertex() ? positionOfVertex(*subject.draw, invocation, options.run) : quad.colours[lane];
    results_.discarded[side] = quad.discarded[lane];
  }
  align(options.run.stop);
}

// Within a call the code runs forwards, except at the end of a loop. So the run that is in a deeper call, or else
// earlier in the code, has to catch up.
void PixelDiff::align(const std::stop_token& stop) {
  std::array<std::size_t, 2> next{};
  for (;;) {
    throwIfCancelled(stop);
    std::array<const Event*, 2> events{};
    for (std::size_t side = 0; side < 2; ++side) {
      if (next[side] < recordings_[side].events.size()) events[side] = &recordings_[side].events[next[side]];
    }
    if (events[0] == nullptr && events[1] == nullptr) return;
    if (events[0] != nullptr && events[1] != nullptr) {
      const auto order = std::pair(-events[0]->calls, events[0]->pc) <=> std::pair(-events[1]->calls, events[1]->pc);
      if (std::is_neq(order)) events[std::is_lt(order) ? 1 : 0] = nullptr;
    }
    Row* row = addToRow(events);
    if (row != nullptr && events[0] != nullptr && events[1] != nullptr) compare(*row, events);
    for (std::size_t side = 0; side < 2; ++side) next[side] += events[side] != nullptr ? 1 : 0;
  }
}

bool PixelDiff::isShownEvent(const Event& event) const {
  using enum bytecode::Op;
  const bytecode::Instruction& instruction = program_->code[event.pc];
  if (instruction.op != TraceLine && instruction.op != TraceVar && instruction.op != If) return false;
  if (!isShown(program_->module->sources, instruction.span)) return false;
  if (instruction.op != TraceVar || event.statementPc != ir::kNone) return true;
  const ir::Variable& variable = program_->variables[program_->addresses[instruction.index()].variable];
  return variable.storage == ir::Storage::Global && !variable.builtIn && !variable.readOnly && !instruction.unset;
}

PixelDiff::Row* PixelDiff::addToRow(std::array<const Event*, 2> events) {
  const std::size_t leader = events[0] != nullptr ? 0 : 1;
  const Event& event = *events[leader];
  if (!isShownEvent(event)) return nullptr;
  const std::uint32_t pc = event.statementPc != ir::kNone ? event.statementPc : event.pc;
  bool carriesOn = !rows_.empty() && rows_.back().pc == pc;
  for (std::size_t side = 0; side < 2 && carriesOn; ++side) {
    const Row::Side& last = rows_.back().sides[side];
    carriesOn = events[side] == nullptr || (last.present() && last.step == events[side]->step);
  }
  Row& row = carriesOn ? rows_.back() : rows_.emplace_back(Row{.pc = pc, .depth = event.depth});
  for (std::size_t side = 0; side < 2; ++side) {
    if (events[side] == nullptr) continue;
    const auto index = static_cast<std::uint32_t>(events[side] - recordings_[side].events.data());
    row.sides[side] = {events[side]->step, carriesOn ? row.sides[side].firstEvent : index, index + 1};
  }
  return &row;
}

void PixelDiff::compare(Row& row, std::array<const Event*, 2> events) {
  const bytecode::Instruction& instruction = program_->code[events[0]->pc];
  const auto word = [&](std::size_t side, std::size_t index) {
    return recordings_[side].words[events[side]->firstWord + index];
  };
  const auto parting = [&](Span span) {
    auto [name, value] = describe(*events[0], 0);
    return Parting{rows_.size() - 1,
                   placeOf(program_->module->sources, span),
                   std::move(name),
                   {std::move(value), describe(*events[1], 1).second}};
  };
  if (instruction.op == bytecode::Op::If && (word(0, 0) != 0) != (word(1, 0) != 0)) {
    row.branchDiffers = true;
    if (!firstBranch_) firstBranch_ = parting(instruction.span);
  }
  if (instruction.op != bytecode::Op::TraceVar) return;
  const bytecode::Address& address = program_->addresses[instruction.index()];
  for (std::size_t i = 0; i <= address.components.size(); ++i) {
    const bool bothNan = i > 0 && address.type.isNumeric() && address.type.shape().scalar == ir::Scalar::Float &&
                         isNanWord(word(0, i)) && isNanWord(word(1, i));
    if (word(0, i) == word(1, i) || bothNan) continue;
    row.valueDiffers = true;
    if (firstValue_) return;
    firstValue_ = parting(program_->code[row.pc].span);
    const std::uint32_t slot = address.offset + word(0, 0) + address.components[std::max<std::size_t>(i, 1) - 1];
    firstValue_->name = leafName(program_->variables[address.variable], slot);
    for (std::size_t side = 0; side < 2; ++side) {
      const auto [name, value] = describe(*events[side], side);
      if (name != firstValue_->name) firstValue_->values[side] = fmt::format("{} = {}", name, value);
    }
  }
}

std::pair<std::string, std::string> PixelDiff::describe(const Event& event, std::size_t side) const {
  const bytecode::Instruction& instruction = program_->code[event.pc];
  const std::span<const ir::Word> words = std::span(recordings_[side].words).subspan(event.firstWord);
  if (instruction.op == bytecode::Op::If) {
    std::string condition = excerptOf(program_->module->sources, instruction.span);
    // A switch's test pushes its label two ops earlier.
    if (instruction.plumbing) {
      const bytecode::Constant& label = program_->constants[program_->code[event.pc - 2].index()];
      condition += " == " + formatScalars(ir::scalarsOf(label.type), label.words);
    }
    return {condition, words[0] != 0 ? "true" : "false"};
  }
  const bytecode::Address& address = program_->addresses[instruction.index()];
  std::vector<std::uint32_t> slots = address.components;
  for (std::uint32_t& slot : slots) slot += address.offset + words[0];
  NamedPart part = describePart(program_->variables[address.variable], slots, words.subspan(1, slots.size()));
  return {std::move(part.name), instruction.unset ? "unset" : std::move(part.value)};
}

TextPlace PixelDiff::placeOfRow(const Row& row) const {
  return placeOf(program_->module->sources, program_->code[row.pc].span);
}

std::string PixelDiff::statementOf(const Row& row) const {
  return excerptOf(program_->module->sources, program_->code[row.pc].span);
}

std::string PixelDiff::effectsOf(const Row& row, std::size_t side) const {
  std::string effects;
  for (std::uint32_t index = row.sides[side].firstEvent; index < row.sides[side].endEvent; ++index) {
    const Event& event = recordings_[side].events[index];
    const bytecode::Op op = program_->code[event.pc].op;
    if (op == bytecode::Op::TraceLine || !isShownEvent(event)) continue;
    if (effects.size() > kEffectsLength) return effects + ", ...";
    const auto [name, value] = describe(event, side);
    effects += fmt::format("{}{}{}{}", effects.empty() ? "" : ", ", name, op == bytecode::Op::If ? ": " : " = ", value);
  }
  return effects;
}

}  // namespace fragstep
