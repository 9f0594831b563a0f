#pragma once

#include <span>
#include <unordered_set>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"

// Where a value does not fit 16 bits, other than by growing past 65504. `given` holds values of `types` in a row, and
// `narrowed` the same values in 16 bits.
namespace fragstep::lowering {

// Of values that come from more bits: a literal, a uniform or a highp variable.
std::vector<Hazard> narrowingHazards(ValueBuilder& values, std::span<const ir::Type> types,
                                     std::span<const NodeId> given, std::span<const NodeId> narrowed);

// Of an operation's operands, and then of the results that it would have in 32 bits.
std::vector<Hazard> mediumpHazards(ValueBuilder& values, const Signature& signature, std::span<const NodeId> given,
                                   std::span<const NodeId> narrowed);

// The same for WGSL's f16, which has 16 bits under any options, and whose literals and uniforms come already rounded.
class F16Hazards {
 public:
  explicit F16Hazards(ValueBuilder& values) : values_(values) {}

  // Give it every operation in turn.
  std::vector<Hazard> of(const Signature& signature, std::span<const NodeId> operands, std::span<const NodeId> results);

 private:
  ValueBuilder& values_;
  std::unordered_set<NodeId> results_;  // Each was checked where it was made.
};

}  // namespace fragstep::lowering
