#include <algorithm>
#include <tuple>
#include <vector>

#include "core/support/cancellation.h"
#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/why/texel_source.h"
#include "interpreter/analysis/why/why.h"

namespace fragstep {
namespace {

// A NaN beats an infinity, and an earlier value beats a later value.
class WorstValue {
 public:
  explicit WorstValue(const FlowGraph& graph) : graph_(graph) {}

  void offer(FlowGraph::ValueId value) {
    if (!isNonFinite(graph_, value)) return;
    const auto rank = [&](FlowGraph::ValueId one) { return std::pair(!isNanWord(graph_.word(one)), one); };
    if (!worst_ || rank(value) < rank(*worst_)) worst_ = value;
  }
  std::optional<FlowGraph::ValueId> get() const { return worst_; }

 private:
  const FlowGraph& graph_;
  std::optional<FlowGraph::ValueId> worst_;
};

std::optional<FlowGraph::ValueId> worstOf(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values) {
  WorstValue worst(graph);
  for (const FlowGraph::ValueId value : values) worst.offer(value);
  return worst.get();
}

// Among `values`, or else among all that they depend on.
std::optional<FlowGraph::ValueId> worstBehind(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values,
                                              const std::stop_token& stop) {
  if (const std::optional<FlowGraph::ValueId> shown = worstOf(graph, values)) return shown;
  WorstValue hidden(graph);
  forEachInSlice(graph, values, stop, [&](FlowGraph::ValueId one, const FlowGraph::Event&) { hidden.offer(one); });
  return hidden.get();
}

// By value: whether it depends on `origin`.
std::vector<bool> dependantsOf(const FlowGraph& graph, FlowGraph::ValueId origin, const std::stop_token& stop) {
  std::vector<bool> depends(graph.valueCount());
  depends[origin] = true;
  std::vector<FlowGraph::ValueId> sources;
  for (FlowGraph::ValueId value = origin + 1; value < depends.size(); ++value) {
    throwIfCancelled(stop);
    sources.assign(1, graph.eventOf(value).control);
    graph.appendSources(value, sources);
    depends[value] =
        std::ranges::any_of(sources, [&](FlowGraph::ValueId source) { return source != ir::kNone && depends[source]; });
  }
  return depends;
}

FlowGraph::ValueId birthOf(const FlowGraph& graph, FlowGraph::ValueId value) {
  for (std::vector<FlowGraph::ValueId> sources;; sources.clear()) {
    graph.appendSources(value, sources);
    const std::optional<FlowGraph::ValueId> source = worstOf(graph, sources);
    if (!source || isNanWord(graph.word(*source)) != isNanWord(graph.word(value))) return value;
    value = *source;
  }
}

// A derivative's NaN comes from a neighbour in the quad. That pixel holds the NaN in an operand of the same op.
std::optional<GraphValues> neighbourSource(const FlowGraph& graph, FlowGraph::ValueId value,
                                           const AnalysisOptions& options) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  if (instruction.op != bytecode::Op::Apply) return std::nullopt;
  const Intrinsic intrinsic = graph.program().signatures[instruction.index()].intrinsic;
  if (!info(intrinsic).isDerivative) return std::nullopt;
  for (int flip = 1; flip < kQuadLanes; ++flip) {
    const Invocation neighbour = graph.invocation().inLane(graph.invocation().lane() ^ flip);
    if (!neighbour.pixel.within(graph.subject().size)) continue;
    const auto other = std::make_shared<const FlowGraph>(graph.sharedSubject(), neighbour, WhyTarget{}, options);
    for (FlowGraph::ValueId candidate = 0; candidate < other->valueCount(); ++candidate) {
      if (!isNonFinite(*other, candidate)) continue;
      const bytecode::Instruction& made = other->instructionOf(other->eventOf(candidate));
      if (made.op != instruction.op || made.span != instruction.span) continue;
      if (const auto operand = worstOf(*other, other->inputsOf(candidate))) return GraphValues{other, {*operand}};
    }
  }
  return std::nullopt;
}

// An interpolated NaN comes from a corner's NaN or infinity. A NaN beats an infinity.
std::optional<GraphValues> cornerSource(const FlowGraph& graph, FlowGraph::ValueId value,
                                        const AnalysisOptions& options) {
  const std::vector<VertexOutput> outputs = vertexOutputsBehind(graph, {&value, 1});
  if (outputs.empty()) return std::nullopt;
  const CornerGraphs corners(graph, options);
  std::optional<GraphValues> found;
  for (const std::size_t corner : corners.cornersOf(outputs[0])) {
    const GraphValues there = corners.valuesAt(corner, outputs[0]);
    const std::optional<FlowGraph::ValueId> worst = worstOf(*there.graph, there.values);
    if (worst && isNanWord(there.graph->word(*worst))) return GraphValues{there.graph, {*worst}};
    if (worst && !found) found = {there.graph, {*worst}};
  }
  return found;
}

// In a draw that covers its target, a varying's NaN comes from the program that computes the varyings.
std::optional<GraphValues> varyingSource(const FlowGraph& graph, FlowGraph::ValueId value,
                                         const AnalysisOptions& options) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const bytecode::Input& input = graph.program().inputs[graph.instructionOf(event).index()];
  const std::shared_ptr<const Executable>& varyings = graph.subject().bindings.varyings;
  if (!varyings || input.role != ir::Input::Role::Varying) return std::nullopt;
  const WhyTarget target{.part = VariablePart{.variable = input.variable, .type = input.type}, .writes = 1};
  const auto source = std::make_shared<const FlowGraph>(graph.sharedSubject(), varyings->sharedProgram(),
                                                        graph.invocation(), target, options);
  if (source->roots().size() != input.type.slots()) return std::nullopt;
  return GraphValues{source, {source->roots()[value - event.firstValue]}};
}

NanOrigin describeOrigin(const FlowGraph& graph, FlowGraph::ValueId value) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const SourceSet& sources = graph.program().module->sources;
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  const Span span = isShown(sources, instruction.span) ? instruction.span : statementSpanOf(graph, event);
  const bool isRead = instruction.op == bytecode::Op::Load;
  const bool isAttribute = instruction.op == bytecode::Op::Input && graph.invocation().isVertex();
  return {.isNan = isNanWord(graph.word(value)),
          .step = graph.placeAt(event.statement.step),
          .place = placeOf(sources, span),
          .text = excerptOf(sources, instruction.span),
          .operands = isAttribute ? "an attribute"
                      : isRead    ? ""
                                  : describeOperation(graph.program(), event.pc, graph.words(graph.inputsOf(value)))};
}

}  // namespace

std::optional<GraphValues> sourceElsewhere(const FlowGraph& graph, FlowGraph::ValueId value,
                                           const AnalysisOptions& options) {
  switch (graph.instructionOf(graph.eventOf(value)).op) {
    case bytecode::Op::Texture: return sourceOfSample(graph, {&value, 1}, options);
    case bytecode::Op::Input:
      return graph.subject().draw ? cornerSource(graph, value, options) : varyingSource(graph, value, options);
    default: return neighbourSource(graph, value, options);
  }
}

std::vector<std::size_t> Explanation::openPathToNan(const AnalysisOptions& options) {
  constexpr std::size_t kLongestPath = 500;
  std::vector<std::size_t> path{0};
  const FlowGraph* graph = nullptr;
  std::vector<bool> depends;
  while (path.size() < kLongestPath) {
    const std::size_t node = path.back();
    if (nodes_[node].graph.get() != graph) {
      graph = nodes_[node].graph.get();
      const std::optional<FlowGraph::ValueId> worst = worstBehind(*graph, nodes_[node].values, options.run.stop);
      // A blended NaN may lie in the earlier colour alone.
      if (!worst && !nodes_[node].hasNan) break;
      depends = worst ? dependantsOf(*graph, birthOf(*graph, *worst), options.run.stop)
                      : std::vector<bool>(graph->valueCount());
    }
    expand(node, options);
    // Of the operands that lead there, those that hold the NaN come first, and the earliest is the shortest way.
    std::optional<std::tuple<bool, FlowGraph::ValueId, std::size_t>> best;
    for (const std::size_t index : nodes_[node].operands) {
      const WhyNode& operand = nodes_[index];
      if (operand.values.empty()) continue;
      const bool isFinite = !operand.hasNan && !worstOf(*operand.graph, operand.values);
      const bool leadsThere = operand.graph.get() != graph
                                  ? !isFinite
                                  : std::ranges::any_of(operand.values, [&](auto value) { return depends[value]; });
      const std::tuple rank(isFinite, operand.values.front(), index);
      if (leadsThere && operand.kind != WhyNode::Kind::Skipped && (!best || rank < *best)) best = rank;
    }
    if (!best) break;
    path.push_back(std::get<2>(*best));
  }
  return path;
}

std::optional<NanOrigin> Explanation::followNan(const AnalysisOptions& options) const {
  std::shared_ptr<const FlowGraph> graph = graph_;
  std::vector<FlowGraph::ValueId> roots = graph->roots();
  if (const std::optional<PixelChannels>& pixel = nodes_[0].blended; pixel && !pixel->isFinite()) {
    if (std::optional<GraphValues> source = nonFiniteSourceOf(*pixel, options)) {
      graph = source->graph;
      roots = std::move(source->values);
    }
  }
  const bool reachesTarget = worstOf(*graph, roots).has_value();
  std::optional<FlowGraph::ValueId> value = worstBehind(*graph, roots, options.run.stop);
  if (!value) return std::nullopt;

  for (;;) {
    const FlowGraph::ValueId born = birthOf(*graph, *value);
    const std::optional<GraphValues> source = sourceElsewhere(*graph, born, options);
    value = source ? worstOf(*source->graph, source->values) : std::nullopt;
    if (!value) {
      NanOrigin origin = describeOrigin(*graph, born);
      origin.reachesTarget = reachesTarget;
      return origin;
    }
    graph = source->graph;
  }
}

}  // namespace fragstep
