#pragma once

#include <map>
#include <span>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {

// Builds operations as a GPU with the given behaviours may run them. With no behaviour it only passes them on.
class BehaviourBuilder final : public ScalarBuilder {
 public:
  BehaviourBuilder(ValueBuilder& values, const Behaviours& behaviours) : values_(values), behaviours_(behaviours) {}

  NodeId constant(ir::Word bits) override { return values_.constant(bits); }
  NodeId apply(Primitive primitive, std::span<const NodeId> operands) override;

  // Call before each bytecode op. A product fuses only with a sum in the same expression: how far a value can be
  // followed through variables and branches depends on the optimisations, and no result may.
  void begin(bytecode::Op op);
  std::vector<NodeId> unsetValueOf(const ir::Variable& variable);  // By slot; empty for zeros.

 private:
  struct Product {
    NodeId left = 0;
    NodeId right = 0;
    NodeId rounded = 0;
  };

  NodeId fused(Primitive primitive, NodeId first, NodeId second);
  NodeId rounded(Primitive primitive, std::span<const NodeId> operands);
  NodeId nudged(Primitive primitive, std::span<const NodeId> operands);
  NodeId flushed(NodeId value);
  NodeId settled(NodeId value) const;
  NodeId key();

  ValueBuilder& values_;
  Behaviours behaviours_;
  std::map<NodeId, Product> products_;  // By a copy of the rounded product, which no other expression shares.
};

}  // namespace fragstep::lowering
