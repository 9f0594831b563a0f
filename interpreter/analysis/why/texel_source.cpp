#include "interpreter/analysis/why/texel_source.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

constexpr auto kNearestFirst =
    std::to_array<Pixel>({{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}});

Pixel nearestNonFinite(const AnalysedRun& writer, Pixel centre, std::size_t channel, const AnalysisOptions& options) {
  const Size size = writer.size;
  for (const Pixel offset : kNearestFirst) {
    const Pixel pixel{(centre.x + offset.x + size.width) % size.width,
                      (centre.y + offset.y + size.height) % size.height};
    const QuadResult quad = runPixel(writer.pass().executable(), writer.bindings, options.run, size, pixel);
    if (!std::isfinite(quad.colours[static_cast<std::size_t>(laneOf(pixel))][channel])) return pixel;
  }
  return centre;
}

}  // namespace

std::optional<TexelWriter> writerOfSample(const FlowGraph& graph, FlowGraph::ValueId sampled) {
  const AnalysedRun& subject = graph.subject();
  const FlowGraph::Event& event = graph.eventOf(sampled);
  const ir::TextureOp& op = graph.program().textureOps[graph.instructionOf(event).index()];
  const std::vector<ir::Word> operands = graph.words(graph.inputsOf(sampled));
  if (op.kind == ir::TextureOp::Kind::QueryLod || !subject.player.writerOf(subject.run, operands[0]))
    return std::nullopt;

  const auto others = operands.begin() + 1 + op.coordinateSlots();
  const TextureSample sample{.pc = event.pc,
                             .handle = operands[0],
                             .coordinate = {.words = {operands.begin() + 1, others}},
                             .otherOperands = {others, operands.end()}};
  return findTexelWriter(sample, {graph.sharedProgram(), subject.bindings}, playerAt(subject.player, subject.run));
}

std::optional<TexelSource> sourceOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                          const AnalysisOptions& options) {
  const std::optional<TexelWriter> writer = writerOfSample(graph, sampled[0]);
  if (!writer) return std::nullopt;
  const FlowGraph::Event& event = graph.eventOf(sampled[0]);
  const ir::TextureOp& op = graph.program().textureOps[graph.instructionOf(event).index()];
  const auto channelOf = [&](FlowGraph::ValueId value) -> std::size_t {
    return op.kind == ir::TextureOp::Kind::Gather ? op.component : value - event.firstValue;
  };

  const auto subject = std::make_shared<const AnalysedRun>(graph.subject().player, writer->run, options);
  const auto nonFinite = std::ranges::find_if(
      sampled, [&](FlowGraph::ValueId value) { return !std::isfinite(std::bit_cast<float>(graph.word(value))); });
  const Pixel pixel = nonFinite == sampled.end()
                          ? writer->pixel
                          : nearestNonFinite(*subject, writer->pixel, channelOf(*nonFinite), options);
  TexelSource source{std::make_shared<const FlowGraph>(subject, pixel, WhyTarget{}, options), {}};
  const std::vector<FlowGraph::ValueId>& output = source.graph->roots();
  for (const FlowGraph::ValueId value : sampled) {
    const FlowGraph::ValueId channel = output[std::min(channelOf(value), output.size() - 1)];
    if (source.values.empty() || source.values.back() != channel) source.values.push_back(channel);
  }
  return source;
}

}  // namespace fragstep
