#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "interpreter/engine/kernels/altered_ops.h"
#include "interpreter/engine/lowering/graph.h"
#include "interpreter/engine/lowering/options.h"

namespace fragstep::lowering {

// Appends nodes to a graph, folding, sharing and hoisting values as they come.
class ValueBuilder final : public ScalarBuilder {
 public:
  ValueBuilder(Graph& graph, const Optimisations& optimisations) : graph_(graph), optimisations_(optimisations) {}

  NodeId constant(ir::Word bits) override;
  NodeId uniform(std::uint32_t word);
  NodeId apply(Primitive primitive, std::span<const NodeId> operands) override;
  NodeId apply(Primitive primitive, std::initializer_list<NodeId> operands) {
    return apply(primitive, std::span(operands));
  }
  NodeId alter(AlteredOp op, std::initializer_list<NodeId> operands) {
    return share({.kind = NodeKind::Altered, .code = static_cast<std::uint8_t>(op)}, std::span(operands));
  }
  NodeId select(NodeId condition, NodeId ifTrue, NodeId ifFalse) {
    return apply(Primitive::Select, {condition, ifTrue, ifFalse});
  }
  NodeId logicalNot(NodeId value) { return apply(Primitive::Xor, {value, constant(ir::kTrue)}); }
  std::vector<NodeId> texture(const ir::TextureOp& op, std::span<const NodeId> operands);

  // A node that is never shared.
  NodeId append(Node node, std::span<const NodeId> operands = {});

  // Stops sharing the values from `first` on: later code can be reached without computing those values.
  void forgetFrom(NodeId first);
  void enterLoop(std::uint32_t loop) { loop_ = loop; }
  std::uint32_t currentLoop() const { return loop_; }

  std::optional<ir::Word> bitsOf(NodeId id) const {
    const Node& node = graph_.nodes[id];
    return node.kind == NodeKind::Constant ? std::optional(node.a) : std::nullopt;
  }
  Graph& graph() { return graph_; }
  const Optimisations& optimisations() const { return optimisations_; }

 private:
  using Key = std::array<std::uint32_t, 4>;
  struct Bucket {
    Key key{};
    NodeId node = kNone;
  };

  NodeId share(Node node, std::span<const NodeId> operands);
  NodeId& lookUp(const Key& key);
  NodeId leaf(NodeKind kind, std::uint32_t word);

  Graph& graph_;
  Optimisations optimisations_;
  // Open addressing, since nothing is ever erased and every operation looks here.
  std::vector<Bucket> buckets_;
  std::size_t usedBuckets_ = 0;
  std::vector<NodeId> shared_;  // In order; invariant values are always shared, and so are not listed.
  std::vector<bool> forgotten_;
  std::uint32_t loop_ = kNone;
};

// A simpler node that gives the same bits as the operation, or nullopt.
std::optional<NodeId> fold(Primitive primitive, std::span<const NodeId> operands, ValueBuilder& builder);

bool commutes(Primitive primitive);

}  // namespace fragstep::lowering
