#include "interpreter/analysis/why/texel_source.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

constexpr auto kNearestFirst =
    std::to_array<Pixel>({{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}});

Pixel nearestNonFinite(Size size, Pixel centre, const std::function<float(Pixel)>& valueAt) {
  for (const Pixel offset : kNearestFirst) {
    const Pixel pixel{(centre.x + offset.x + size.width) % size.width,
                      (centre.y + offset.y + size.height) % size.height};
    if (!std::isfinite(valueAt(pixel))) return pixel;
  }
  return centre;
}

std::size_t channelOfSample(const FlowGraph& graph, FlowGraph::ValueId value) {
  const FlowGraph::Event& event = graph.eventOf(value);
  const ir::TextureOp& op = graph.program().textureOps[graph.instructionOf(event).index()];
  return op.kind == ir::TextureOp::Kind::Gather ? op.component : value - event.firstValue;
}

std::optional<std::size_t> nonFiniteChannel(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled) {
  const auto found = std::ranges::find_if(
      sampled, [&](FlowGraph::ValueId value) { return !std::isfinite(std::bit_cast<float>(graph.word(value))); });
  return found != sampled.end() ? std::optional(channelOfSample(graph, *found)) : std::nullopt;
}

}  // namespace

std::optional<TexelWriter> writerOfSample(const FlowGraph& graph, FlowGraph::ValueId sampled) {
  const AnalysedRun& subject = graph.subject();
  const FlowGraph::Event& event = graph.eventOf(sampled);
  const ir::TextureOp& op = graph.program().textureOps[graph.instructionOf(event).index()];
  const std::vector<ir::Word> operands = graph.words(graph.inputsOf(sampled));
  if (op.kind == ir::TextureOp::Kind::QueryLod) return std::nullopt;

  const auto others = operands.begin() + 1 + op.coordinateSlots();
  const TextureSample sample{.pc = event.pc,
                             .handle = operands[0],
                             .coordinate = {.words = {operands.begin() + 1, others}},
                             .otherOperands = {others, operands.end()}};
  return findTexelWriter(sample, {graph.sharedProgram(), subject.bindings}, subject.player, subject.run);
}

std::optional<PixelChannels> pixelOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                           const AnalysisOptions& options) {
  const std::optional<TexelWriter> writer = writerOfSample(graph, sampled[0]);
  const Player& player = graph.subject().player;
  if (!writer || (player.showsOwnOutput(writer->run.pass) && player.shownTarget(writer->run.pass) == writer->target))
    return std::nullopt;
  const PlayOptions play = playOptionsFor(options);
  const std::optional<std::size_t> location =
      player.targets().attachmentsOf(writer->run.pass).locationOf(writer->target);
  Pixel pixel = writer->pixel;
  if (const std::optional<std::size_t> channel = nonFiniteChannel(graph, sampled); channel && location) {
    const Targets targets = player.targetsAfter(writer->run, play);
    pixel = nearestNonFinite(player.sizeOf(writer->run.pass), pixel,
                             [&](Pixel one) { return targets.at(one).colours[*location][*channel]; });
  }
  const auto history =
      std::make_shared<const PixelHistory>(historyOfPixel(player, writer->run, pixel, play, writer->target));
  std::set<std::size_t> channels;
  for (const FlowGraph::ValueId value : sampled) channels.insert(location ? channelOfSample(graph, value) : 0);
  return PixelChannels{player, history, history->fragments.size(), {channels.begin(), channels.end()}};
}

std::optional<GraphValues> sourceOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                          const AnalysisOptions& options) {
  if (std::optional<PixelChannels> pixel = pixelOfSample(graph, sampled, options))
    return nonFiniteSourceOf(std::move(*pixel), options);
  const std::optional<TexelWriter> writer = writerOfSample(graph, sampled[0]);
  if (!writer) return std::nullopt;
  const auto subject = std::make_shared<const AnalysedRun>(graph.subject().player, writer->run, options);
  Pixel pixel = writer->pixel;
  if (const std::optional<std::size_t> channel = nonFiniteChannel(graph, sampled)) {
    pixel = nearestNonFinite(subject->size, pixel, [&](Pixel one) {
      const QuadResult quad =
          runPixel(subject->pass().executable(), subject->bindings, options.run, subject->size, one);
      return quad.colours[static_cast<std::size_t>(laneOf(one))][*channel];
    });
  }
  GraphValues source{std::make_shared<const FlowGraph>(subject, pixel, WhyTarget{}, options), {}};
  const std::vector<FlowGraph::ValueId>& output = source.graph->roots();
  for (const FlowGraph::ValueId value : sampled) {
    const FlowGraph::ValueId channel = output[std::min(channelOfSample(graph, value), output.size() - 1)];
    if (source.values.empty() || source.values.back() != channel) source.values.push_back(channel);
  }
  return source;
}

}  // namespace fragstep
