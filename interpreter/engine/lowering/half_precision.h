#pragma once

#include <span>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"

namespace fragstep::lowering {

// Builds an operation as a phone's 16-bit units would run it: every float along the way is rounded.
class HalfPrecisionBuilder final : public ScalarBuilder {
 public:
  HalfPrecisionBuilder(ValueBuilder& values, ScalarBuilder& operations) : values_(values), operations_(operations) {}

  NodeId constant(ir::Word bits) override { return values_.constant(bits); }
  NodeId apply(Primitive primitive, std::span<const NodeId> operands) override {
    const NodeId result = operations_.apply(primitive, operands);
    return info(primitive).givesFloat ? round(result) : result;
  }

  NodeId round(NodeId value) {
    if (values_.graph().nodes[value].is(Primitive::HalfToFloat)) return value;
    return values_.apply(Primitive::HalfToFloat, {values_.apply(Primitive::FloatToHalf, {value})});
  }

  // An int or uint in 16 bits.
  NodeId wrap(NodeId value, ir::Scalar scalar) {
    if (scalar == ir::Scalar::Uint) return values_.apply(Primitive::And, {value, constant(0xFFFF)});
    return values_.apply(Primitive::ShiftRightInt,
                         {values_.apply(Primitive::ShiftLeft, {value, constant(16)}), constant(16)});
  }

  // Rounds the floats and wraps the integers among `slots`, which hold values of `types` in a row.
  std::vector<NodeId> round(std::span<const NodeId> slots, std::span<const ir::Type> types) {
    std::vector<NodeId> rounded;
    for (const ir::Type& type : types) {
      for (const ir::Scalar scalar : ir::scalarsOf(type)) {
        const NodeId value = slots[rounded.size()];
        const bool isInteger = scalar != ir::Scalar::Float && scalar != ir::Scalar::Bool && !type.holdsOpaque();
        rounded.push_back(scalar == ir::Scalar::Float ? round(value) : (isInteger ? wrap(value, scalar) : value));
      }
    }
    return rounded;
  }

 private:
  ValueBuilder& values_;
  ScalarBuilder& operations_;
};

}  // namespace fragstep::lowering
