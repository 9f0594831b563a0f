#include <algorithm>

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

FlowGraph::ValueId birthOf(const FlowGraph& graph, FlowGraph::ValueId value) {
  for (std::vector<FlowGraph::ValueId> sources;; sources.clear()) {
    graph.appendSources(value, sources);
    const std::optional<FlowGraph::ValueId> source = worstOf(graph, sources);
    if (!source || isNanWord(graph.word(*source)) != isNanWord(graph.word(value))) return value;
    value = *source;
  }
}

// A derivative's NaN comes from a neighbour in the quad. That pixel holds the NaN in an operand of the same op.
std::optional<TexelSource> neighbourSource(const FlowGraph& graph, FlowGraph::ValueId value,
                                           const AnalysisOptions& options) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  if (instruction.op != bytecode::Op::Apply) return std::nullopt;
  const Intrinsic intrinsic = graph.program().signatures[instruction.index()].intrinsic;
  if (intrinsic < Intrinsic::DxFine || intrinsic > Intrinsic::WidthCoarse) return std::nullopt;
  for (const Pixel flip : {Pixel{1, 0}, Pixel{0, 1}, Pixel{1, 1}}) {
    const Pixel pixel{graph.pixel().x ^ flip.x, graph.pixel().y ^ flip.y};
    if (!pixel.within(graph.subject().size)) continue;
    const auto other = std::make_shared<const FlowGraph>(graph.sharedSubject(), pixel, WhyTarget{}, options);
    for (FlowGraph::ValueId candidate = 0; candidate < other->valueCount(); ++candidate) {
      if (!isNonFinite(*other, candidate)) continue;
      const bytecode::Instruction& made = other->instructionOf(other->eventOf(candidate));
      if (made.op != instruction.op || made.span != instruction.span) continue;
      if (const auto operand = worstOf(*other, other->inputsOf(candidate))) return TexelSource{other, {*operand}};
    }
  }
  return std::nullopt;
}

NanOrigin describeOrigin(const FlowGraph& graph, FlowGraph::ValueId value) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const SourceSet& sources = graph.program().module->sources;
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  const Span span = isShown(sources, instruction.span) ? instruction.span : statementSpanOf(graph, event);
  const bool isRead = instruction.op == bytecode::Op::Load;
  return {.isNan = isNanWord(graph.word(value)),
          .step = {graph.subject().run, graph.pixel(), event.statement.step},
          .place = placeOf(sources, span),
          .text = excerptOf(sources, instruction.span),
          .operands = isRead ? "" : describeOperation(graph.program(), event.pc, graph.words(graph.inputsOf(value)))};
}

}  // namespace

std::optional<NanOrigin> Explanation::followNan(const AnalysisOptions& options) const {
  std::shared_ptr<const FlowGraph> graph = graph_;
  std::optional<FlowGraph::ValueId> value = worstOf(*graph, graph->roots());
  const bool reachesTarget = value.has_value();
  if (!value) {
    WorstValue hidden(*graph);
    forEachInSlice(*graph, graph->roots(), options.run.stop,
                   [&](FlowGraph::ValueId one, const FlowGraph::Event&) { hidden.offer(one); });
    value = hidden.get();
  }
  if (!value) return std::nullopt;

  for (;;) {
    const FlowGraph::ValueId born = birthOf(*graph, *value);
    const bool isSample = graph->instructionOf(graph->eventOf(born)).op == bytecode::Op::Texture;
    const std::optional<TexelSource> source =
        isSample ? sourceOfSample(*graph, {&born, 1}, options) : neighbourSource(*graph, born, options);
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
