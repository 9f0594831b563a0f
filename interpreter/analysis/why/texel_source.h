#pragma once

#include <memory>
#include <optional>

#include "interpreter/analysis/why/pixel_source.h"
#include "interpreter/analysis/why/texel_writer.h"

namespace fragstep {

// The pixel of another run that wrote the texel nearest to a sampled value; nothing for a picture. Runs no pass.
std::optional<TexelWriter> writerOfSample(const FlowGraph& graph, FlowGraph::ValueId sampled);

// That pixel with its history, unless one draw covers the target and so gives the whole answer.
std::optional<PixelChannels> pixelOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                           const AnalysisOptions& options);

// Runs that pixel and gives the channels of its output that were read. Where a filter has spread a NaN or an
// infinity from a neighbouring texel, runs that texel's pixel instead. Of several fragments, runs the one that
// brought a NaN or an infinity.
std::optional<GraphValues> sourceOfSample(const FlowGraph& graph, std::span<const FlowGraph::ValueId> sampled,
                                          const AnalysisOptions& options);

// Where a NaN or an infinity that no earlier value of `graph` explains came from: the pass behind a sample, the program
// or the vertex behind a varying, or the neighbouring pixel behind a derivative. Nothing if the value's own op made it.
std::optional<GraphValues> sourceElsewhere(const FlowGraph& graph, FlowGraph::ValueId value,
                                           const AnalysisOptions& options);

}  // namespace fragstep
