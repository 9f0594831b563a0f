#pragma once

#include <span>
#include <vector>

#include "core/intrinsics/expansion.h"

namespace fragstep {

// One primitive on one lane. Arithmetic primitives give the kernels' very bits, but for the payload of a NaN;
// maths primitives give <cmath>'s double result, rounded; quad primitives see a constant and give 0.
ir::Word evaluate(Primitive primitive, std::span<const ir::Word> operands);

// A builder whose every ScalarId is the value itself.
class EvaluatingBuilder final : public ScalarBuilder {
 public:
  ScalarId constant(ir::Word bits) override { return bits; }
  ScalarId apply(Primitive primitive, std::span<const ScalarId> operands) override {
    return evaluate(primitive, operands);
  }
};

// A whole operation on the slots of its operands.
std::vector<ir::Word> evaluate(const Signature& signature, std::span<const ir::Word> operands);

}  // namespace fragstep
