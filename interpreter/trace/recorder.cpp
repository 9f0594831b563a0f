#include "interpreter/trace/recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <utility>

#include "core/ir/stage_names.h"
#include "interpreter/trace/trace_builder.h"

namespace fragstep {
namespace {

// A write of many words counts as several events, so that the cap also bounds memory.
constexpr std::size_t kWordsPerCountedEvent = 4;

bool isTraced(const bytecode::Program& program, std::uint32_t pc) {
  using enum bytecode::Op;
  const bytecode::Instruction& instruction = program.code[pc];
  switch (instruction.op) {
    case TraceEnter:
    case TraceExit:
    case TraceVar:
    case TraceLine:
    case TraceScope:
    case TraceInlined: return true;
    case If:
      return !instruction.plumbing && instruction.span.valid() &&
             !program.module->sources.file(instruction.span.file).hidden;
    case Report: return program.reports[instruction.index()].kind != ir::ReportKind::Probe;
    case Output: return true;
    case Texture: {
      const ir::TextureOp& op = program.textureOps[instruction.index()];
      return op.coordinateSlots() > 0 && op.kind != ir::TextureOp::Kind::QueryLod;
    }
    default: return false;
  }
}

std::vector<ir::Type> sampleOperands(const ir::TextureOp& op) {
  const ir::Scalar coordinate = op.kind == ir::TextureOp::Kind::Fetch ? ir::Scalar::Int : ir::Scalar::Float;
  std::vector<ir::Type> types{ir::Type(op.sampler),
                              ir::Type::vector(coordinate, static_cast<int>(op.coordinateSlots())),
                              ir::Type::vector(op.sampler.result, static_cast<int>(op.resultSlots()))};
  const std::uint32_t others = op.operandSlots() - 1 - op.coordinateSlots();
  if (others > 0) types.push_back(ir::Type::array(ir::Type::scalar(ir::Scalar::Uint), others));
  return types;
}

QuadMask lanesWhereTrue(QuadMask lanes, LaneValues condition) {
  QuadMask result = 0;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if ((lanes & maskOf(lane)) != 0 && condition[lane] != 0) result |= maskOf(lane);
  }
  return result;
}

class TraceRecorder : public Observer {
 public:
  TraceRecorder(const bytecode::Program& program, Trace& trace, std::size_t maxEvents)
      : program_(program), trace_(trace), builder_(trace), room_(maxEvents), sites_(program.code.size(), ir::kNone) {
    findLoops();
  }

  void observe(const Observation& seen) override {
    const auto lanes = static_cast<QuadMask>(seen.lanes.words[0] & kWholeQuad);
    using enum bytecode::Op;
    const bytecode::Instruction& instruction = program_.code[seen.pc];
    if (instruction.op == Output) {
      return trace_.invocation.isVertex() ? keepOutput(trace_.outputs[instruction.index()], seen) : keepColour(seen);
    }
    if (lanes == 0 || full_ || !spend(seen, lanes)) return;
    switch (instruction.op) {
      case TraceEnter: return builder_.enter(lanes, instruction.index(), instruction.span, seen.pc);
      case TraceExit: return builder_.exit(lanes, seen.pc);
      case TraceScope: return builder_.scope(lanes, instruction.operand, seen.pc);
      case TraceInlined:
        return builder_.switchInlined(lanes, program_.module->inlinedCalls, instruction.index(), seen.pc);
      case TraceLine: return record(seen.pc, lanes & builder_.lanesInCalls(), 0, {});
      case TraceVar:
        return record(seen.pc, lanes, 0, {seen.popped, seen.pushed.first(instruction.unset ? 0 : seen.pushed.size())});
      case If: return record(seen.pc, lanes, lanesWhereTrue(lanes, seen.popped[0]), {});
      case Texture: {
        const std::size_t leading = 1 + program_.textureOps[instruction.index()].coordinateSlots();
        return record(seen.pc, lanes, 0, {seen.popped.first(leading), seen.pushed, seen.popped.subspan(leading)});
      }
      case Report: return record(seen.pc, reportingLanes(instruction, seen, lanes), 0, {seen.popped});
      default: return;
    }
  }

  bool full() const { return full_; }
  void close() { builder_.closeAll(); }

 private:
  void findLoops() {
    loopAt_.reserve(program_.code.size());
    std::uint32_t loop = ir::kNone;
    for (const bytecode::Instruction& instruction : program_.code) {
      if (instruction.op == bytecode::Op::Loop) {
        trace_.loops.push_back({instruction.span, loop});
        loop = static_cast<std::uint32_t>(trace_.loops.size() - 1);
      } else if (instruction.op == bytecode::Op::EndLoop) {
        loop = trace_.loops[loop].parent;
      }
      loopAt_.push_back(loop);
    }
  }

  void keepOutput(const TraceOutput& output, const Observation& seen) {
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      std::vector<ir::Word>& words = trace_.lanes[lane].outputs;
      words.resize(trace_.outputs.back().firstSlot + trace_.outputs.back().type.slots());
      for (std::size_t slot = 0; slot < seen.popped.size(); ++slot)
        words[output.firstSlot + slot] = seen.popped[slot][lane];
    }
  }

  void keepColour(const Observation& seen) {
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      std::ranges::transform(seen.popped, trace_.lanes[lane].colour.begin(),
                             [&](LaneValues values) { return std::bit_cast<float>(values[lane]); });
    }
  }

  bool spend(const Observation& seen, QuadMask lanes) {
    const std::size_t cost =
        std::popcount(lanes) * std::max<std::size_t>(seen.pushed.size() / kWordsPerCountedEvent, 1);
    full_ = cost > room_;
    if (!full_) room_ -= cost;
    return !full_;
  }

  QuadMask reportingLanes(const bytecode::Instruction& instruction, const Observation& seen, QuadMask lanes) const {
    if (program_.reports[instruction.index()].kind != ir::ReportKind::Assert || seen.popped.empty()) return lanes;
    return lanes & static_cast<QuadMask>(~lanesWhereTrue(lanes, seen.popped[0]));
  }

  TraceSite describe(std::uint32_t pc) const {
    const bytecode::Instruction& instruction = program_.code[pc];
    TraceSite site{.span = instruction.span, .pc = pc};
    if (instruction.op == bytecode::Op::TraceLine) {
      site.loop = loopAt_[pc];
    } else if (instruction.op == bytecode::Op::TraceVar) {
      const bytecode::Address& address = program_.addresses[instruction.index()];
      site.kind = EventKind::Write;
      site.id = address.variable;
      for (const std::uint32_t component : address.components) site.slots.push_back(address.offset + component);
      site.dynamic = address.isDynamic();
      site.unset = instruction.unset;
    } else if (instruction.op == bytecode::Op::Texture) {
      site.kind = EventKind::Texture;
      site.operands = sampleOperands(program_.textureOps[instruction.index()]);
    } else if (instruction.op == bytecode::Op::Report) {
      const bytecode::Report& report = program_.reports[instruction.index()];
      site.kind = report.kind == ir::ReportKind::Assert ? EventKind::Assert : EventKind::Print;
      site.operands = report.operands;
      site.text = report.text;
    } else {
      site.kind = EventKind::Branch;
    }
    return site;
  }

  void record(std::uint32_t pc, QuadMask lanes, QuadMask taken,
              std::initializer_list<std::span<const LaneValues>> parts) {
    if (lanes == 0) return;
    if (sites_[pc] == ir::kNone) sites_[pc] = builder_.addSite(describe(pc));
    words_.clear();
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if ((lanes & maskOf(lane)) == 0) continue;
      for (const std::span<const LaneValues> part : parts) {
        for (const LaneValues& values : part) words_.push_back(values[lane]);
      }
    }
    trace_.events.append(sites_[pc], lanes, taken, words_);
  }

  const bytecode::Program& program_;
  Trace& trace_;
  TraceBuilder builder_;
  std::size_t room_;
  bool full_ = false;
  std::vector<std::uint32_t> sites_;   // By pc.
  std::vector<std::uint32_t> loopAt_;  // By pc.
  std::vector<ir::Word> words_;
};

Trace emptyTraceOf(const bytecode::Program& program, const QuadInputs& inputs, Size size,
                   const Invocation& invocation) {
  const ir::Module& module = *program.module;
  Trace trace{.sources = module.sources,
              .language = module.language,
              .origin = module.origin,
              .variables = module.variables,
              .size = size,
              .invocation = invocation,
              .onMesh = invocation.isVertex() || module.rasterised,
              .inputs = inputs.slots};
  if (invocation.isVertex()) trace.outputs = outputsOf(program);
  for (const ir::Function& function : module.functions) {
    trace.functions.push_back({function.name, function.declaration, function.span, function.parameters});
  }
  for (std::size_t lane = 0; lane < kQuadLanes; ++lane)
    trace.lanes[lane] = {.recorded = true, .helper = inputs.helpers[lane]};
  return trace;
}

}  // namespace

Executable lowerForTracing(std::shared_ptr<const bytecode::Program> program, bool mediump16, std::uint32_t colour,
                           const Behaviours& behaviours) {
  LoweringOptions options{.observes = [program](std::uint32_t pc) { return isTraced(*program, pc); },
                          .mediump16 = mediump16,
                          .behaviours = behaviours,
                          // For a single quad, these optimisations take longer than they save.
                          .optimisations = {.inlining = false, .fusion = false}};
  if (colour != ir::kNone) options.outputs = std::vector{colour};
  return Executable(std::move(program), options);
}

std::shared_ptr<const Trace> recordTrace(const Executable& executable, const Bindings& bindings,
                                         const RunOptions& options, const QuadInputs& inputs, Size size,
                                         const Invocation& invocation, std::size_t maxEvents) {
  auto trace = std::make_shared<Trace>(emptyTraceOf(executable.program(), inputs, size, invocation));
  const std::size_t cap = std::min(maxEvents, limits::kTraceEvents);
  const std::string atCap = fmt::format("at its limit of {} events", cap);
  TraceRecorder recorder(executable.program(), *trace, cap);
  try {
    // Past the event limit the quad runs on unrecorded, so that its colours are still known.
    const QuadResult result = runQuad(executable, bindings, options, inputs, &recorder);
    for (std::size_t lane = 0; lane < kQuadLanes; ++lane) {
      trace->lanes[lane].finished = true;
      trace->lanes[lane].discarded = result.discarded[lane];
      if (result.discarded[lane]) trace->lanes[lane].colour = {};
    }
    if (recorder.full()) {
      trace->ending = TraceEnding::EventCap;
      trace->notice = {fmt::format("The trace stops {}; the shader ran on.", atCap)};
    }
  } catch (const OutOfSteps& problem) {
    for (LaneResult& lane : trace->lanes) lane.outputs.clear();
    trace->ending = TraceEnding::OutOfSteps;
    trace->endingSpan = problem.span();
    trace->notice = {fmt::format("The trace stops {}", recorder.full() ? atCap : "early"), problem.problem()};
  }
  recorder.close();
  trace->events.shrink();
  return trace;
}

QuadInputs inputsOf(const Trace& trace) {
  QuadInputs inputs{.slots = trace.inputs};
  std::ranges::transform(trace.lanes, inputs.helpers.begin(), &LaneResult::helper);
  return inputs;
}

std::vector<TraceOutput> outputsOf(const bytecode::Program& program) {
  std::vector<TraceOutput> outputs;
  std::uint32_t slots = 0;
  for (const bytecode::Output& output : program.outputs) {
    std::string name = output.name;
    if (output.role == ir::Output::Role::Position) name += ir::clipSpaceRemark(*program.module);
    outputs.push_back({std::move(name), output.type, slots});
    slots += output.type.slots();
  }
  return outputs;
}

}  // namespace fragstep
