#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "interpreter/analysis/history/fragment_corners.h"
#include "interpreter/analysis/why/flow_graph.h"

// From a fragment's inputs to the vertices that they were interpolated from.
namespace fragstep {

// Some slots of one of the vertex shader's outputs.
struct VertexOutput {
  std::uint32_t output = 0;
  std::vector<std::uint32_t> slots;
  ir::Interpolation interpolation = ir::Interpolation::Smooth;
};

// What the values of a fragment's Input ops are interpolated from. Other values add nothing.
std::vector<VertexOutput> vertexOutputsBehind(const FlowGraph& fragment, std::span<const FlowGraph::ValueId> inputs);
VertexOutput vertexOutputOfDepth(const CompiledPass& pass);

// The runs of the corners of a fragment's primitive.
class CornerGraphs {
 public:
  CornerGraphs(const FlowGraph& fragment, const AnalysisOptions& options);

  std::vector<std::size_t> cornersOf(const VertexOutput& output) const;  // A flat output has only one.
  GraphValues valuesAt(std::size_t corner, const VertexOutput& output) const;
  std::optional<float> weightOf(std::size_t corner, const VertexOutput& output) const;  // Nothing for a helper.

 private:
  bool firstProvokes_;
  std::vector<std::shared_ptr<const FlowGraph>> graphs_;
  std::optional<FragmentCorners> weights_;
};

}  // namespace fragstep
