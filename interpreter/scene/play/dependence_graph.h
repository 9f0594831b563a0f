#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// Which uniforms can affect which values of a program, through data or through branches. The graph is built without
// running the program and ignores the order of statements, so an answer may hold too many uniforms but never too few.
class DependenceGraph {
 public:
  using Slots = std::vector<bool>;  // A flag for each of a run's uniform words.

  explicit DependenceGraph(const CompiledStage& pass);

  Slots uniformsBehindPicture() const;  // Behind a discard, or an output that reaches a target or a stage.
  enum class Through : std::uint8_t { Data, DataAndBranches };
  // Behind the operands of the ops at `pcs`; for a Load, behind the variable that is read.
  Slots uniformsBehindOperands(std::span<const std::uint32_t> pcs, Through through) const;
  // By pc: whether the op's result can reach those operands through data.
  std::vector<bool> opsBehindOperands(std::span<const std::uint32_t> pcs) const;

 private:
  class Builder;
  using NodeId = std::uint32_t;

  // A read of one uniform word, or with a dynamic offset of any word from `first` to `first + reach`.
  struct UniformRead {
    std::uint32_t first = 0;
    std::uint32_t step = 1;
    std::uint32_t reach = 0;

    auto operator<=>(const UniformRead&) const = default;
  };

  std::vector<bool> nodesBehind(std::vector<NodeId> pending, Through through) const;
  Slots uniformsBehind(std::vector<NodeId> pending, Through through) const;

  std::uint32_t uniformSlots_;
  std::vector<std::vector<NodeId>> sources_;  // By node. Node N stands for the operands of the shader's op at pc N.
  std::vector<NodeId> decisions_;             // The nodes that stand for whether some code runs.
  std::map<UniformRead, NodeId> reads_;
  NodeId picture_ = 0;
};

// The uniform words that any op of the pass loads, in the shader or for its varyings.
DependenceGraph::Slots loadedUniforms(const CompiledStage& pass);

}  // namespace fragstep
