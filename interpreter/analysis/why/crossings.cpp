#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/why/texel_source.h"
#include "interpreter/analysis/why/why.h"

// The nodes of an Explanation that lead from one invocation into another: corners, texels and blending.
namespace fragstep {
namespace {

void describeChannels(WhyNode& node, const PixelChannels& pixel, std::string_view name) {
  const std::vector<ir::Word> words = pixel.words();
  node.name = pixel.isDepth() ? "the depth" : std::string(name);
  if (!pixel.isDepth() && words.size() < 4) {
    node.name += '.';
    for (const std::size_t channel : pixel.channels) node.name += "rgba"[channel];
  }
  node.value = formatScalars(std::vector(words.size(), ir::Scalar::Float), words);
  node.hasNan = std::ranges::any_of(words, isNanWord);
}

// The node of a pixel that is more than a fragment's output: blended, or a depth that was interpolated.
WhyNode nodeOfFragment(const PixelChannels& pixel, GraphValues output, std::string_view name) {
  const LandedFragment& writer = pixel.writer();
  WhyNode node{.step = output.graph->placeAt(0),
               .mayHaveOperands = true,
               .graph = output.graph,
               .values = std::move(output.values)};
  describeChannels(node, pixel, name);
  const std::string who = fmt::format("primitive {} of '{}'", writer.invocation.primitive, writer.pass);
  if (pixel.isDepth()) {
    node.kind = WhyNode::Kind::Input;
    node.remark = "interpolated in " + who;
    node.interpolated = {vertexOutputOfDepth(pixel.player.pass(writer.invocation.draw))};
  } else {
    node.kind = WhyNode::Kind::Blend;
    node.remark = fmt::format("{}, with {} as the source", pixel.describeMixing(), who);
    node.blended = pixel;
  }
  return node;
}

}  // namespace

std::size_t Explanation::adoptNode(std::size_t parent, WhyNode node) {
  node.depth = nodes_[parent].depth + 1;
  nodes_[parent].operands.push_back(nodes_.size());
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

bool Explanation::beginAtPixel(const AnalysisOptions& options) {
  const AnalysedRun& subject = graph_->subject();
  if (!subject.draw || graph_->invocation().isVertex()) return false;
  const std::size_t target = subject.player.shownTarget(subject.run.pass);
  const std::optional<std::size_t> location =
      subject.player.targets().attachmentsOf(subject.run.pass).locationOf(target);
  const DrawState& state = subject.draw->state;
  const bool isMultisampled = subject.draw->layout.samples > 1;
  if (location && !isMultisampled && !state.blendAt.at(*location).value_or(state.blend).enabled) return false;
  if (!graph_->invocation().pixel.within(subject.size)) return false;

  const auto history = std::make_shared<const PixelHistory>(
      historyOfPixel(subject.player, subject.run, graph_->invocation().pixel, playOptionsFor(options)));
  const std::optional<std::size_t> index = history->find(graph_->invocation());
  if (!index || !history->fragments[*index].changesTarget()) return false;
  const PixelChannels pixel{subject.player, history, *index + 1,
                            location ? std::vector<std::size_t>{0, 1, 2, 3} : std::vector<std::size_t>{0}};
  GraphValues output{graph_, graph_->valuesOfOutput(outputToTarget(subject.player, subject.run.pass, target))};
  if (location ? !pixel.mixes() : !output.values.empty()) return false;
  involvesNan_ = addLines(*graph_, output.values, options.run.stop) || !pixel.isFinite();
  ownLines_ = lines_;
  nodes_.push_back(nodeOfFragment(pixel, std::move(output), "the pixel"));
  expand(0, options);
  return true;
}

void Explanation::addPixel(std::size_t node, const PixelChannels& asked, std::string_view name,
                           const AnalysisOptions& options) {
  const PixelChannels pixel = asked.whenWritten();
  if (pixel.fragments == 0) {
    const PixelHistory& history = *pixel.history;
    const bool isKept = pixel.player.targets()[history.target].persistent && history.run.frame > 0;
    WhyNode clear{.kind = WhyNode::Kind::Clear,
                  .remark = isKept ? "as the frame's draws found it" : "as it was cleared",
                  .step = {history.run, Invocation::ofFragment(history.run.pass, history.pixel)}};
    describeChannels(clear, pixel, name);
    adoptNode(node, std::move(clear));
    return;
  }
  GraphValues output = pixel.output(options);
  if (pixel.mixes() || (pixel.isDepth() && output.values.empty())) {
    adoptNode(node, nodeOfFragment(pixel, std::move(output), name));
  } else if (nodes_[node].kind == WhyNode::Kind::Blend) {
    // Without a node of its own, the earlier colour could not be told from the source.
    WhyNode earlier{.kind = WhyNode::Kind::Blend,
                    .remark = fmt::format("written by primitive {} of '{}'", pixel.writer().invocation.primitive,
                                          pixel.writer().pass),
                    .step = output.graph->placeAt(0),
                    .mayHaveOperands = true,
                    .graph = output.graph,
                    .values = std::move(output.values)};
    describeChannels(earlier, pixel, name);
    adoptNode(node, std::move(earlier));
  } else {
    addValues(node, output, options);
  }
}

void Explanation::addCorners(std::size_t node, const AnalysisOptions& options) {
  const std::shared_ptr<const FlowGraph> fragment = nodes_[node].graph;
  std::shared_ptr<const CornerGraphs>& corners = corners_[fragment.get()];
  if (!corners) corners = std::make_shared<const CornerGraphs>(*fragment, options);
  for (const VertexOutput& output : std::vector(nodes_[node].interpolated)) {
    for (const std::size_t corner : corners->cornersOf(output)) {
      const auto [graph, values] = corners->valuesAt(corner, output);
      NamedPart part = describeOutput(*graph, values);
      const std::optional<float> weight = corners->weightOf(corner, output);
      adoptNode(node, {.kind = WhyNode::Kind::Corner,
                       .name = fmt::format("{} of {}", part.name, graph->invocation().text()),
                       .value = std::move(part.value),
                       .remark = fmt::format("corner {}{}", corner, weight ? fmt::format(", weight {}", *weight) : ""),
                       .weight = weight,
                       .hasNan = std::ranges::any_of(values,
                                                     [&found = *graph](FlowGraph::ValueId value) {
                                                       return isNonFinite(found, value) && isNanWord(found.word(value));
                                                     }),
                       .step = graph->placeAt(0),
                       .mayHaveOperands = true,
                       .graph = graph,
                       .values = values});
    }
  }
}

void Explanation::addTexel(std::size_t node, const AnalysisOptions& options) {
  const std::shared_ptr<const FlowGraph> graph = nodes_[node].graph;
  const std::vector<FlowGraph::ValueId> values = nodes_[node].values;
  if (const std::optional<PixelChannels> pixel = pixelOfSample(*graph, values, options)) {
    addPixel(node, *pixel, "the texel", options);
  } else if (const std::optional<GraphValues> source = sourceOfSample(*graph, values, options)) {
    addValues(node, *source, options);
  }
}

}  // namespace fragstep
