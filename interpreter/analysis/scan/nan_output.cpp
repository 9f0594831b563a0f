#include "interpreter/analysis/scan/nan_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/scan/fault_judge.h"
#include "interpreter/analysis/why/texel_source.h"
#include "interpreter/analysis/why/why.h"

namespace fragstep {
namespace {

// Each round follows one pixel and runs the frame once more.
constexpr int kMostNanRounds = 8;
// A NaN in a buffer can be thousands of frames old, and each hop to an earlier run plays that run again.
constexpr int kMostNanHops = 8;

bool isBitCast(const bytecode::Program& program, const bytecode::Instruction& instruction) {
  if (instruction.op != bytecode::Op::Apply) return false;
  const Intrinsic intrinsic = program.signatures[instruction.index()].intrinsic;
  return intrinsic == Intrinsic::Bitcast || intrinsic == Intrinsic::UnpackHalf2x16;
}

bool isNanValue(const FlowGraph& graph, FlowGraph::ValueId value) {
  return isNanWord(graph.word(value)) && isNonFinite(graph, value);
}

// The NaNs that `values` owe their NaN to, and that were not made from a NaN themselves; the earliest first.
std::set<FlowGraph::ValueId> firstNansBehind(const FlowGraph& graph, std::vector<FlowGraph::ValueId> values) {
  const auto isNumber = [&](FlowGraph::ValueId value) { return !isNanValue(graph, value); };
  std::erase_if(values, isNumber);
  std::set<FlowGraph::ValueId> firsts;
  std::vector<bool> seen(graph.valueCount());
  for (std::vector<FlowGraph::ValueId> sources; !values.empty(); sources.clear()) {
    const FlowGraph::ValueId value = values.back();
    values.pop_back();
    if (seen[value]) continue;
    seen[value] = true;
    graph.appendSources(value, sources);
    std::erase_if(sources, isNumber);
    if (sources.empty()) firsts.insert(value);
    values.insert(values.end(), sources.begin(), sources.end());
  }
  return firsts;
}

// All four channels, where the graph's roots leave out an alpha that the host ignores.
std::vector<FlowGraph::ValueId> outputChannelsOf(const FlowGraph& graph) {
  if (graph.roots().empty()) return {};
  const FlowGraph::Event& output = graph.eventOf(graph.roots().front());
  if (graph.instructionOf(output).op != bytecode::Op::Output) return {};
  return {output.firstValue, output.firstValue + 1, output.firstValue + 2, output.firstValue + 3};
}

struct NanSource {
  std::string name;  // Such as "the uniform 'tint'".
  std::string cure;
  std::string operands;
};

NanSource describeSampledNan(const FlowGraph& graph, FlowGraph::ValueId value) {
  if (const std::optional<TexelWriter> writer = writerOfSample(graph, value)) {
    return {fmt::format("the pass '{}' in frame {}", writer->pass, writer->run.frame),
            "follow the pixel's NaN back with Why, and mend the pass that makes it"};
  }
  const std::vector<SamplerInfo>& samplers = graph.subject().player.samplers(graph.subject().run.pass);
  const ir::Word handle = graph.words(graph.inputsOf(value)).front();
  const std::string cure = "mend the picture, or test the sample with isnan";
  if (handle >= samplers.size()) return {"a texel", cure};
  return {fmt::format("a texel of '{}' ({})", samplers[handle].name, samplers[handle].description), cure};
}

NanSource describeNan(const FlowGraph& graph, FlowGraph::ValueId value) {
  const bytecode::Program& program = graph.program();
  const FlowGraph::Event& event = graph.eventOf(value);
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  switch (instruction.op) {
    case bytecode::Op::Load: {
      const ir::Variable& variable = program.variables[program.addresses[instruction.index()].variable];
      return {fmt::format("the uniform '{}'", leafName(variable, graph.slotOf(value))), "give the uniform a number"};
    }
    case bytecode::Op::Input:
      return {fmt::format("the input '{}'", program.inputs[instruction.index()].name), "give the input a number"};
    case bytecode::Op::Push: return {"a constant", "replace the constant"};
    case bytecode::Op::Texture: return describeSampledNan(graph, value);
    default: break;
  }
  const std::string operands = describeOperation(program, event.pc, graph.words(graph.inputsOf(value)));
  if (isBitCast(program, instruction)) return {"a bit cast", "keep the exponent's bits from being all ones", operands};
  return {"an operation", "keep the operands where the result is a number", operands};
}

// Lanes, by origin, that get NaN from the origin and have NaN in the output.
class NanLaneCollector : public TileObserver {
 public:
  using Parts = std::map<std::size_t, PixelSetBuilder>;

  NanLaneCollector(const bytecode::Program& program, const std::map<std::uint32_t, std::size_t>& originOfOp,
                   const Frame& frame, const ShownFragments& shown)
      : program_(program), originOfOp_(originOfOp), frame_(frame), shown_(shown) {}

  void beginTile(const Tile& tile) override {
    tile_ = tile;
    tile_.inPicture = shown_.chosenIn(tile);
    withNan_ = {};
    tile_.forEachPixel(frame_.size, [&](int lane, std::size_t index) {
      if (holdsNan(frame_.colours[index])) withNan_.add(lane);
    });
  }

  void observe(const Observation& seen) override {
    const auto origin = originOfOp_.find(seen.pc);
    if (origin == originOfOp_.end() || !withNan_.any()) return;
    const LaneMask lanes = lanesGainingNan(program_, seen) & withNan_;
    if (lanes.any()) inTile_[origin->second] = inTile_[origin->second] | lanes;
  }

  void endTile(LaneMask /*discarded*/) override {
    for (const auto& [origin, lanes] : std::exchange(inTile_, {})) parts_[origin].add(tile_, lanes);
  }

  const Parts& parts() const { return parts_; }

 private:
  const bytecode::Program& program_;
  const std::map<std::uint32_t, std::size_t>& originOfOp_;
  const Frame& frame_;
  const ShownFragments& shown_;
  Tile tile_;
  LaneMask withNan_;
  std::map<std::size_t, LaneMask> inTile_;
  Parts parts_;
};

// Following a pixel is slow, so after each pixel a run of the frame finds all pixels that share that pixel's origins.
class NanOutputSearch {
 public:
  NanOutputSearch(const AnalysedRun& subject, const Frame& frame, const ShownFragments& shown,
                  const ReportedOps& reported, const AnalysisOptions& options)
      : subject_(std::make_shared<const AnalysedRun>(subject)),
        frame_(frame),
        shown_(shown),
        reported_(reported),
        options_(options),
        judge_(subject.pass()),
        explained_(frame.colours.size()) {}

  std::vector<Finding> run() {
    std::vector<Finding> findings;
    for (int round = 0; round < kMostNanRounds; ++round) {
      const std::optional<Pixel> pixel = firstUnexplained();
      if (!pixel) break;
      explained_[frame_.size.indexOf(*pixel)] = true;
      if (!follow(*pixel)) {
        findings.push_back(untracedFinding(*pixel));
        break;
      }
      findPixels();
    }
    for (Origin& origin : origins_) {
      if (!origin.isReported) findings.push_back(std::move(origin.finding));
    }
    return findings;
  }

 private:
  struct Origin {
    Finding finding;
    bool isReported = false;
  };

  std::optional<Pixel> firstUnexplained() const {
    for (int y = 0; y < frame_.size.height; ++y) {
      for (int x = 0; x < frame_.size.width; ++x) {
        const std::size_t index = frame_.size.indexOf({x, y});
        if (!explained_[index] && holdsNan(frame_.colours[index])) return Pixel{x, y};
      }
    }
    return std::nullopt;
  }

  // False if the pixel cannot be followed.
  bool follow(Pixel pixel) {
    std::shared_ptr<const FlowGraph> graph;
    try {
      graph = std::make_shared<const FlowGraph>(subject_, pixel, WhyTarget{}, options_);
    } catch (const InputError&) {
      return false;  // The pixel computes more than limits::kFollowedValues.
    }
    for (const FlowGraph::ValueId value : firstNansBehind(*graph, outputChannelsOf(*graph))) {
      if (!originOfOp_.contains(graph->eventOf(value).pc)) addOrigin(graph, value);
    }
    return !origins_.empty();
  }

  // Follows a NaN into the passes, neighbouring pixels and varyings that it came from, as far as the limits allow.
  GraphValues deepestSource(GraphValues source) const {
    for (int hop = 0; hop < kMostNanHops; ++hop) {
      std::optional<GraphValues> earlier;
      try {
        earlier = sourceElsewhere(*source.graph, source.values.front(), options_);
      } catch (const InputError&) {
        break;
      }
      if (!earlier) break;
      const std::set<FlowGraph::ValueId> firsts = firstNansBehind(*earlier->graph, earlier->values);
      if (firsts.empty()) break;
      source = {earlier->graph, {*firsts.begin()}};
    }
    return source;
  }

  void addOrigin(const std::shared_ptr<const FlowGraph>& graph, FlowGraph::ValueId value) {
    const std::uint32_t pc = graph->eventOf(value).pc;
    const GraphValues deepest = deepestSource({graph, {value}});
    const FlowGraph& other = *deepest.graph;
    const FlowGraph::Event& event = other.eventOf(deepest.values.front());
    const bool inAPass = other.sharedProgram() == other.subject().shader().program;
    const bool isReported =
        reported_.contains({subject_->run.pass, subject_->stage, pc}) ||
        (inAPass && reported_.contains({other.subject().run.pass, other.subject().stage, event.pc}));

    NanSource source = describeNan(*graph, value);
    const bytecode::Op op = other.instructionOf(event).op;
    // A texel that is still some pass's at the last hop adds nothing to the nearest pass's name.
    if (deepest.graph != graph && (op != bytecode::Op::Texture || !writerOfSample(other, deepest.values.front()))) {
      const NanSource first = describeNan(other, deepest.values.front());
      const TextPlace place = placeOf(other.subject().sources(), other.instructionOf(event).span);
      source = {fmt::format("{}, and before that from {}", source.name, first.name), first.cure, first.operands};
      if (!place.file.empty()) source.name += fmt::format(" at {}:{}", place.file, place.line);
      if (other.subject().run.frame != subject_->run.frame) {
        source.name += fmt::format(" in frame {}", other.subject().run.frame);
      }
    }

    Finding finding = findingAt(judge_.spanOf(pc), graph->invocation(), "the output holds NaN from " + source.name);
    finding.operands = std::move(source.operands);
    finding.cure = judge_.worded(source.cure);
    // All reads of one uniform are one finding.
    const bool isUniform = subject_->program().code[pc].op == bytecode::Op::Load;
    auto same = std::ranges::find_if(origins_, [&](const Origin& origin) {
      return origin.finding.problem == finding.problem && origin.isReported == isReported &&
             (isUniform || origin.finding.span == finding.span);
    });
    if (same == origins_.end()) same = origins_.insert(same, {std::move(finding), isReported});
    same->finding.pcs.insert(std::ranges::upper_bound(same->finding.pcs, pc), pc);
    originOfOp_[pc] = static_cast<std::size_t>(same - origins_.begin());
  }

  Finding findingAt(Span span, const Invocation& invocation, std::string problem) const {
    return {.check = FaultKind::NanOutput,
            .severity = Severity::Error,
            .run = subject_->run,
            .span = span,
            .place = placeOf(subject_->sources(), span),
            .problem = std::move(problem),
            .pixels = 1,
            .first = invocation,
            .firstPixel = invocation.pixel,
            .onMesh = subject_->draw.has_value()};
  }

  void findPixels() {
    std::deque<NanLaneCollector> collectors;
    const auto observes = [&](std::uint32_t pc) { return originOfOp_.contains(pc); };
    subject_->watchFrame(
        subject_->observed(subject_->pass().program, observes), "tracing NaN in rows", options_,
        {.makeObserver = [&] { return &collectors.emplace_back(subject_->program(), originOfOp_, frame_, shown_); }});
    NanLaneCollector::Parts all;
    for (const NanLaneCollector& collector : collectors) {
      for (const auto& [origin, parts] : collector.parts()) all[origin].add(parts);
    }
    for (auto& [origin, parts] : all) {
      Finding& finding = origins_[origin].finding;
      finding.where = parts.finish();
      finding.pixels = 0;
      finding.where.forEach([&](Pixel pixel) {
        explained_[frame_.size.indexOf(pixel)] = true;
        ++finding.pixels;
      });
    }
  }

  Finding untracedFinding(Pixel pixel) const {
    std::string problem = "the output holds NaN, in a pixel whose run is too long to follow";
    for (const UniformInfo& uniform : subject_->player.uniforms(subject_->run)) {
      if (!uniform.used || uniform.type.shape().scalar != ir::Scalar::Float) continue;
      if (std::ranges::none_of(uniform.value, isNanWord)) continue;
      problem += fmt::format("; the uniform '{}' is NaN", uniform.name);
      break;
    }
    const bytecode::Program& program = subject_->program();
    Finding finding = findingAt(judge_.spanOf(program.outputs[program.pictureOutput].lastPc),
                                subject_->fragmentAt(pixel, options_), std::move(problem));
    finding.pixels = static_cast<std::size_t>(std::ranges::count_if(frame_.colours, holdsNan));
    return finding;
  }

  std::shared_ptr<const AnalysedRun> subject_;
  const Frame& frame_;
  const ShownFragments& shown_;
  const ReportedOps& reported_;
  const AnalysisOptions& options_;
  FaultJudge judge_;
  std::vector<bool> explained_;  // By pixel.
  std::vector<Origin> origins_;
  std::map<std::uint32_t, std::size_t> originOfOp_;  // From a pc to an index into `origins_`.
};

}  // namespace

bool holdsNan(const Colour& colour) {
  return std::ranges::any_of(colour, [](float value) { return std::isnan(value); });
}

LaneMask lanesGainingNan(const bytecode::Program& program, const Observation& seen) {
  const bytecode::Instruction& instruction = program.code[seen.pc];
  // Other ops pop only offsets, coordinates and bits, which may look like a NaN without being one.
  const bool passesNanOn = instruction.op == bytecode::Op::Apply && !isBitCast(program, instruction);
  LaneMask lanes;
  seen.lanes.forEach([&](int lane) {
    const auto isNan = [lane](LaneValues values) { return isNanWord(values[lane]); };
    const auto handed = passesNanOn ? std::ranges::count_if(seen.popped, isNan) : 0;
    if (std::ranges::count_if(seen.pushed, isNan) > handed) lanes.add(lane);
  });
  return lanes;
}

std::vector<Finding> findNanInOutput(const AnalysedRun& subject, const Frame& frame, const ShownFragments& shown,
                                     const ReportedOps& reported, const AnalysisOptions& options) {
  return NanOutputSearch(subject, frame, shown, reported, options).run();
}

void nameOriginOfPosition(const AnalysedRun& vertices, Finding& finding, const AnalysisOptions& options) {
  std::optional<FlowGraph> graph;
  try {
    graph.emplace(std::make_shared<const AnalysedRun>(vertices), finding.first, WhyTarget{}, options);
  } catch (const InputError&) {
    return;  // The vertex computes more than limits::kFollowedValues.
  }
  const std::set<FlowGraph::ValueId> firsts = firstNansBehind(*graph, graph->roots());
  if (firsts.empty()) return;
  NanSource source = describeNan(*graph, *firsts.begin());
  const TextPlace place = placeOf(vertices.sources(), graph->instructionOf(graph->eventOf(*firsts.begin())).span);
  finding.problem +=
      fmt::format("; its NaN comes from {}{}", source.name, place.file.empty() ? "" : " at " + place.lineText());
  finding.operands = std::move(source.operands);
  finding.cure = FaultJudge(vertices.shader(), vertices.program()).worded(source.cure);
}

}  // namespace fragstep
