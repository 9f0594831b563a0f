#pragma once

#include <memory>
#include <optional>

#include "interpreter/analysis/why/flow_graph.h"
#include "interpreter/analysis/why/texel_writer.h"

namespace fragstep {

// The pixel of another run that wrote the texel nearest to a sampled value; nothing for a picture. Runs no pass.
std::optional<TexelWriter> writerOfSample(const FlowGraph& graph, FlowGraph::ValueId sampled);

struct TexelSource {
  std::shared_ptr<const FlowGraph> graph;
  std::vector<FlowGraph::ValueId> values;
};
// Runs that pixel and gives the channels of its output that were read. Where a filter has spread a NaN or an
// infinity from a neighbouring texel, runs that texel's pixel instead.
std::optional<TexelSource> sourceOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                          const AnalysisOptions& options);

// Where a NaN or an infinity that no earlier value of `graph` explains came from: the pass behind a sample, the program
// behind a varying, or the neighbouring pixel behind a derivative. Nothing if the value's own op made it.
std::optional<TexelSource> sourceElsewhere(const FlowGraph& graph, FlowGraph::ValueId value,
                                           const AnalysisOptions& options);

}  // namespace fragstep
