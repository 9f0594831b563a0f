#include "interpreter/analysis/portability/error_blame.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/history/fragment_corners.h"
#include "interpreter/analysis/portability/changed_pixels.h"

namespace fragstep {
namespace {

// In bits. With less, no statement is to blame: the cause lies in a depth test, or in what earlier draws left.
constexpr double kLeastGrowth = 4;
constexpr double kGrowthOfHash = 7;  // In one operation.
constexpr std::size_t kTurnsOfChaos = 4;

// Of a colour, only a change that the host shows counts.
std::optional<ValuePair> worstRootOf(const FlowGraph& usual, const FlowGraph& other) {
  if (usual.roots().empty() || other.roots().empty()) return std::nullopt;
  std::optional<ValuePair> worst;
  double largest = 0;
  for (std::size_t i = 0; i < std::min(usual.roots().size(), other.roots().size()); ++i) {
    const ValuePair root{usual.roots()[i], other.roots()[i]};
    const bool isColour = !usual.invocation().isVertex() && usual.roots().size() == other.roots().size();
    const double change = isColour
                              ? changeBetween({std::bit_cast<float>(usual.word(root.usual))},
                                              {std::bit_cast<float>(other.word(root.other))}, usual.subject().pass())
                              : errorOf(usual, other, root);
    if (change <= largest) continue;
    worst = root;
    largest = change;
  }
  return worst;
}

std::string resultOf(const FlowGraph& graph, FlowGraph::ValueId value) {
  const FlowGraph::Event& event = graph.eventOf(value);
  std::vector<FlowGraph::ValueId> all(stackEffect(graph.program(), graph.instructionOf(event)).pushes);
  std::iota(all.begin(), all.end(), event.firstValue);
  std::vector<ir::Scalar> scalars(all.size());
  std::ranges::transform(all, scalars.begin(), [&](FlowGraph::ValueId one) { return graph.scalarOf(one); });
  return formatScalars(scalars, graph.words(all));
}

std::string describeValues(const FlowGraph& usual, const FlowGraph& other, ValuePair value) {
  const auto operation = [](const FlowGraph& graph, FlowGraph::ValueId result) {
    const bool isRead = graph.instructionOf(graph.eventOf(result)).op == bytecode::Op::Texture;
    return fmt::format(
        "{}{} is {}", isRead ? "the read " : "",
        describeOperation(graph.program(), graph.eventOf(result).pc, graph.words(graph.inputsOf(result))),
        resultOf(graph, result));
  };
  return fmt::format("{}, but with other rounding {}", operation(usual, value.usual), operation(other, value.other));
}

bool wrapsAround(const FlowGraph& graph, const ErrorStep& step) {
  using enum Intrinsic;
  constexpr std::array kWrapping{Fract, Mod, Fmod, Remainder, Sin, Cos, Tan, Bitcast, Convert};
  const bytecode::Instruction& instruction = graph.instructionOf(graph.eventOf(step.value.usual));
  return instruction.op == bytecode::Op::Apply &&
         std::ranges::count(kWrapping, graph.program().signatures[instruction.index()].intrinsic) > 0;
}

Blame::Cause causeOf(const FlowGraph& graph, std::span<const ErrorStep> steps) {
  const ErrorStep& steepest = *std::ranges::max_element(steps, {}, &ErrorStep::growth);
  if (steepest.jumps) return Blame::Cause::Threshold;
  const std::uint32_t pc = graph.eventOf(steepest.value.usual).pc;
  const auto turns =
      std::ranges::count_if(steps, [&](const ErrorStep& step) { return graph.eventOf(step.value.usual).pc == pc; });
  if (std::cmp_greater_equal(turns, kTurnsOfChaos)) return Blame::Cause::Chaos;
  const auto hashes = [&](const ErrorStep& step) { return step.growth >= kGrowthOfHash && wrapsAround(graph, step); };
  return std::ranges::any_of(steps, hashes) ? Blame::Cause::Hash : Blame::Cause::Magnified;
}

std::optional<Blame> blameOnPath(const FlowGraph& usual, const FlowGraph& other, std::span<const ErrorStep> path) {
  Blame blame{.invocation = usual.invocation()};
  std::map<std::uint32_t, std::vector<ErrorStep>> byStatement;
  for (const ErrorStep& step : path) {
    const FlowGraph::Event& event = usual.eventOf(step.value.usual);
    blame.path.push_back(event.pc);
    if (step.growth != 0 && event.statement.pc != ir::kNone) byStatement[event.statement.pc].push_back(step);
  }
  for (const auto& [statement, steps] : byStatement) {
    double growth = 0;
    for (const ErrorStep& step : steps) growth += step.growth;
    if (growth <= blame.growth) continue;
    blame.growth = growth;
    blame.statement = statement;
  }
  if (blame.growth <= 0) return std::nullopt;

  const std::vector<ErrorStep>& steps = byStatement[blame.statement];
  const double steepest = std::ranges::max(steps, {}, &ErrorStep::growth).growth;
  // The last operation that adds much is where the two values are furthest apart.
  const ValuePair shown =
      std::ranges::find_if(steps, [&](const ErrorStep& step) { return step.growth >= steepest / 4; })->value;
  const FlowGraph::Event& event = usual.eventOf(shown.usual);
  const Span own = usual.instructionOf(event).span;
  blame.pc = event.pc;
  blame.step = event.statement.step;
  blame.span = isShown(usual.program().module->sources, own) ? own : usual.program().code[blame.statement].span;
  blame.cause = causeOf(usual, steps);
  blame.values = describeValues(usual, other, shown);
  return blame;
}

void keepSteeper(std::optional<Blame>& kept, std::optional<Blame> another) {
  if (another && (!kept || another->growth > kept->growth)) kept = std::move(another);
}

}  // namespace

ErrorBlamer::ErrorBlamer(const AnalysedRun& usual, const AnalysedRun& other, const Behaviours& behaviours,
                         const AnalysisOptions& options)
    : usual_{std::make_shared<const AnalysedRun>(usual), usual.shader().lowering.behaviours},
      other_{std::make_shared<const AnalysedRun>(other), behaviours},
      options_(options) {}

FlowGraph ErrorBlamer::follow(Side& side, const Invocation& invocation, std::uint32_t output) {
  const auto subject = invocation.isVertex()
                           ? std::make_shared<const AnalysedRun>(side.subject->inStage(ir::Stage::Vertex))
                           : side.subject;
  std::optional<Executable>& observed = side.observed[static_cast<std::size_t>(invocation.stage)];
  if (!observed) {
    LoweringOptions lowering = subject->shader().lowering;
    lowering.behaviours = side.behaviours;
    lowering.observes = [](std::uint32_t) { return true; };
    lowering.optimisations = {.inlining = false, .fusion = false};  // For a few quads they cost more than they save.
    observed.emplace(subject->shader().program, lowering);
  }
  return {subject, *observed, invocation, {.output = output}, options_};
}

std::optional<Blame> ErrorBlamer::blameVertices(const Invocation& fragment, std::uint32_t output) {
  std::optional<Blame> worst;
  for (const std::uint32_t vertex : verticesOf(usual_.subject->draw->geometry, fragment.primitive)) {
    const Invocation invocation = Invocation::ofVertex(fragment.draw, vertex, fragment.instance);
    const FlowGraph usual = follow(usual_, invocation, output);
    const FlowGraph other = follow(other_, invocation, output);
    if (const auto root = worstRootOf(usual, other))
      keepSteeper(worst, blameOnPath(usual, other, pathOfError(usual, other, *root)));
  }
  return worst;
}

std::optional<Blame> ErrorBlamer::blame(Pixel pixel) {
  const AnalysedRun& subject = *usual_.subject;
  try {
    const Invocation fragment = subject.fragmentAt(pixel, options_);
    // If a vertex has moved, any error in the varyings may only follow from that.
    std::optional<Blame> worst = subject.draw ? blameVertices(fragment, ir::kNone) : std::nullopt;
    const PrimitiveId primitive{fragment.primitive, fragment.instance};
    if (!subject.draw || describeFragment(*other_.subject->draw, pixel, primitive, options_.run)) {
      const FlowGraph usual = follow(usual_, fragment, ir::kNone);
      const FlowGraph other = follow(other_, fragment, ir::kNone);
      const std::optional<ValuePair> root = worstRootOf(usual, other);
      const std::vector<ErrorStep> path = root ? pathOfError(usual, other, *root) : std::vector<ErrorStep>();
      keepSteeper(worst, blameOnPath(usual, other, path));
      const FlowGraph::Event* start = path.empty() ? nullptr : &usual.eventOf(path.back().value.usual);
      if (subject.draw && start != nullptr && usual.instructionOf(*start).op == bytecode::Op::Input) {
        const std::uint32_t first = usual.program().inputs[usual.instructionOf(*start).index()].firstSlot;
        if (const bytecode::VaryingLink* link = linkOfSlot(subject.pass(), first))
          keepSteeper(worst, blameVertices(fragment, link->output));
      }
    }
    return worst && (!subject.draw || worst->growth >= kLeastGrowth) ? worst : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace fragstep
