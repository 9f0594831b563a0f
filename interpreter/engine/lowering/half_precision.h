#pragma once

#include <span>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {

// Builds an operation as a phone's 16-bit units would run it: every float along the way is rounded.
class HalfPrecisionBuilder final : public ScalarBuilder {
 public:
  explicit HalfPrecisionBuilder(ValueBuilder& values) : values_(values) {}

  NodeId constant(ir::Word bits) override { return values_.constant(bits); }
  NodeId apply(Primitive primitive, std::span<const NodeId> operands) override {
    const NodeId result = values_.apply(primitive, operands);
    return info(primitive).givesFloat ? round(result) : result;
  }

  NodeId round(NodeId value) {
    if (values_.graph().nodes[value].is(Primitive::HalfToFloat)) return value;
    return values_.apply(Primitive::HalfToFloat, {values_.apply(Primitive::FloatToHalf, {value})});
  }

  // Rounds the floats among `slots`, which hold values of `types` in a row.
  std::vector<NodeId> round(std::span<const NodeId> slots, std::span<const ir::Type> types) {
    std::vector<NodeId> rounded;
    for (const ir::Type& type : types) {
      for (const ir::Scalar scalar : ir::scalarsOf(type)) {
        const NodeId value = slots[rounded.size()];
        rounded.push_back(scalar == ir::Scalar::Float ? round(value) : value);
      }
    }
    return rounded;
  }

 private:
  ValueBuilder& values_;
};

}  // namespace fragstep::lowering
