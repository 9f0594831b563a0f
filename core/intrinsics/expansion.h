#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/intrinsics/intrinsic.h"
#include "core/intrinsics/primitive.h"
#include "core/types/type.h"

namespace fragstep {

// Identifies a scalar value within the ScalarBuilder that made the value.
using ScalarId = std::uint32_t;

// Intrinsics are defined against this interface, so that a single definition serves constant expressions, the
// interpreter and the cost model.
class ScalarBuilder {
 public:
  virtual ~ScalarBuilder() = default;
  virtual ScalarId constant(ir::Word bits) = 0;
  virtual ScalarId apply(Primitive primitive, std::span<const ScalarId> operands) = 0;
};

struct Signature {
  Intrinsic intrinsic = Intrinsic::Add;
  std::vector<ir::Type> operands;
  ir::Type result;
};

// `operands` holds the slots of all operands in order; the result's slots come back.
std::vector<ScalarId> expand(const Signature& signature, std::span<const ScalarId> operands, ScalarBuilder& builder);

enum class FaultKind : std::uint8_t {
  Domain,
  DivisionByZero,
  Overflow,
  Uninitialized,
  MissingReturn,
  OutOfRange,
  BadShift,
  NegativeRemainder,
  ConversionOverflow,
  DivergentDerivative,
  MediumpOverflow,
  ReversedEdges,
  Assertion,
  Unstable,
  PrecisionLoss,
  DerivativeSeam,
  ExactVarying,
  NotPremultiplied,
  MediumpUnderflow,
  MediumpIntOverflow,
  UnwrittenOutput,
  UnsetUniform,  // No operation raises this either: see scan/unset_uniforms.h.
  NanOutput,     // No operation raises this. A scan reports it for a NaN that came from elsewhere and is in the output.
};

// A way in which an operation's operands can be outside what the language defines.
struct Hazard {
  FaultKind kind = FaultKind::Domain;
  ScalarId condition = 0;  // True in the lanes at fault. A NaN operand never makes the condition true.
  std::string_view problem;
  std::string_view cure;
};

std::vector<Hazard> hazardsOf(const Signature& signature, std::span<const ScalarId> operands, ScalarBuilder& builder);

// The summed cost of the primitives that the operation expands to.
int costOf(const Signature& signature);

}  // namespace fragstep
