#pragma once

#include <span>
#include <vector>

#include "core/intrinsics/expansion.h"

namespace fragstep {

// One primitive on one lane, with the very bits that the engine's kernels give. The exception is the sign and payload
// of a NaN from an arithmetic primitive, which differ between CPUs.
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
