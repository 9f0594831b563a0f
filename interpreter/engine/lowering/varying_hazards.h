#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {

// Finds code that counts on an interpolated value being exact. Even where all three vertices give 8, a GPU may hand
// the fragment 7.9999995.
class VaryingHazards {
 public:
  explicit VaryingHazards(ValueBuilder& values) : values_(values) {}

  // Call it while whole quads run. `slots` must be nodes that stand for nothing else.
  void noteInput(const bytecode::Input& input, std::span<const NodeId> slots);
  // With these a varying's copy is still known after a branch, where its variable holds a phi.
  void noteStore(const bytecode::Address& address, std::span<const NodeId> components);
  void noteLoad(const bytecode::Address& address, std::span<const NodeId> components);
  void forgetStores() { stored_.clear(); }  // Call it before a function that is not inlined.
  // Give it every operation in turn, since it follows varyings through sums, products and clamps.
  std::vector<Hazard> follow(const Signature& signature, std::span<const NodeId> operands,
                             std::span<const NodeId> results);

 private:
  // Where a value counts as level: all of `levels` are true, and the values of each of `copies` are equal. The test
  // itself is built at each use, since a node may only be used where it has been computed.
  struct Origin {
    std::vector<NodeId> levels;  // Of varyings: true in the quads where that varying is level and not zero.
    std::vector<std::pair<NodeId, NodeId>> copies;
  };

  NodeId levelOf(NodeId value) const;
  bool isUniform(NodeId value) const { return values_.graph().nodes[value].invariant; }
  void noteOrigin(NodeId value, Origin origin);
  void noteChoice(NodeId result, NodeId candidate);
  void noteArithmetic(NodeId result, std::span<const NodeId> operands);

  ValueBuilder& values_;
  std::unordered_map<NodeId, Origin> origins_;                       // Of each value that comes from varyings.
  std::map<std::pair<ir::VariableId, std::size_t>, NodeId> stored_;  // By slot: the input that was last copied there.
};

bool isInterpolatedFloat(const bytecode::Input& input, std::uint32_t slot);

}  // namespace fragstep::lowering
