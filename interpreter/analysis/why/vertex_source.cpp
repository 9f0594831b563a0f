#include "interpreter/analysis/why/vertex_source.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fragstep {

VertexOutput vertexOutputOfDepth(const CompiledPass& pass) {
  return {bytecode::findOutput(*pass.vertex->program, ir::Output::Role::Position),
          {2, 3},
          ir::Interpolation::NoPerspective};
}

std::vector<VertexOutput> vertexOutputsBehind(const FlowGraph& fragment, std::span<const FlowGraph::ValueId> inputs) {
  const CompiledPass& pass = fragment.subject().pass();
  std::vector<VertexOutput> outputs;
  if (!pass.vertex || fragment.invocation().isVertex()) return outputs;
  const auto add = [&](const VertexOutput& part) {
    const auto same = std::ranges::find_if(outputs, [&](const VertexOutput& other) {
      return other.output == part.output && other.interpolation == part.interpolation;
    });
    if (same == outputs.end()) return outputs.push_back(part);
    for (const std::uint32_t slot : part.slots) {
      if (std::ranges::find(same->slots, slot) == same->slots.end()) same->slots.push_back(slot);
    }
  };
  for (const FlowGraph::ValueId value : inputs) {
    const FlowGraph::Event& event = fragment.eventOf(value);
    if (fragment.instructionOf(event).op != bytecode::Op::Input) continue;
    const bytecode::Input& input = fragment.program().inputs[fragment.instructionOf(event).index()];
    if (input.role == ir::Input::Role::DepthAndW) {
      add(vertexOutputOfDepth(pass));
    } else if (const bytecode::VaryingLink* link = linkOfSlot(pass, input.firstSlot + value - event.firstValue)) {
      add({link->output, {link->outputSlot}, link->interpolation});
    }
  }
  return outputs;
}

CornerGraphs::CornerGraphs(const FlowGraph& fragment, const AnalysisOptions& options)
    : firstProvokes_(fragment.subject().draw->geometry.firstProvokes) {
  const AnalysedRun& subject = fragment.subject();
  const Invocation& invocation = fragment.invocation();
  const auto vertices = std::make_shared<const AnalysedRun>(subject.player, subject.run, options, ir::Stage::Vertex);
  for (const std::uint32_t vertex : verticesOf(subject.draw->geometry, invocation.primitive)) {
    graphs_.push_back(std::make_shared<const FlowGraph>(
        vertices, Invocation::ofVertex(invocation.draw, vertex, invocation.instance), WhyTarget{}, options));
  }
  if (auto info =
          describeFragment(*subject.draw, invocation.pixel, {invocation.primitive, invocation.instance}, options.run)) {
    weights_ = {.fragment = invocation, .info = std::move(*info), .firstProvokes = firstProvokes_};
  }
}

std::vector<std::size_t> CornerGraphs::cornersOf(const VertexOutput& output) const {
  if (output.interpolation == ir::Interpolation::Flat) return {firstProvokes_ ? 0 : graphs_.size() - 1};
  std::vector<std::size_t> corners(graphs_.size());
  std::iota(corners.begin(), corners.end(), std::size_t{0});
  return corners;
}

GraphValues CornerGraphs::valuesAt(std::size_t corner, const VertexOutput& output) const {
  GraphValues found{graphs_[corner], {}};
  const std::vector<FlowGraph::ValueId> whole = found.graph->valuesOfOutput(output.output);
  for (const std::uint32_t slot : output.slots) found.values.push_back(whole.at(slot));
  std::ranges::sort(found.values);
  return found;
}

std::optional<float> CornerGraphs::weightOf(std::size_t corner, const VertexOutput& output) const {
  return weights_ ? std::optional(weights_->weightOf(corner, output.interpolation)) : std::nullopt;
}

}  // namespace fragstep
