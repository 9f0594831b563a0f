#include <limits>
#include <vector>

#include "core/intrinsics/signature.h"
#include "tests/core/intrinsics/operations.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

struct HazardExample {
  Intrinsic intrinsic;
  FaultKind kind;
  std::vector<Operand> faulty;
  std::vector<Operand> nearMiss;
  ir::Scalar result = ir::Scalar::Float;
};

std::vector<FaultKind> faultsRaised(const HazardExample& example, const std::vector<Operand>& operands) {
  const Application application(example.intrinsic, operands, ir::Type::scalar(example.result));
  EvaluatingBuilder builder;
  std::vector<FaultKind> kinds;
  for (const Hazard& hazard : hazardsOf(application.signature, application.words, builder)) {
    CHECK_FALSE((hazard.problem.empty() || hazard.cure.empty()));
    if (hazard.condition != 0) kinds.push_back(hazard.kind);
  }
  return kinds;
}

// clang-format off
std::vector<HazardExample> hazardExamples() {
  using enum Intrinsic;
  using enum FaultKind;
  const Operand zero = floats({0});
  const Operand one = floats({1});
  const Operand tiny = floats({1e-10f});
  const Operand below = floats({-1e-10f});
  return {
      {Divide, DivisionByZero, {floats({1, 1}), floats({1, -0.0f})}, {one, tiny}},
      {Divide, DivisionByZero, {ints({1}), ints({0})}, {ints({0}), ints({-1})}},
      {Mod, DivisionByZero, {one, zero}, {below, tiny}},
      {Remainder, DivisionByZero, {uints({1}), uints({0})}, {uints({0xFFFFFFFF}), uints({1})}},
      {Remainder, NegativeRemainder, {ints({-1}), ints({2})}, {ints({0}), ints({2})}},
      {Remainder, NegativeRemainder, {ints({1}), ints({-2})}, {ints({1}), ints({2})}},
      {ShiftLeft, BadShift, {ints({1}), ints({32})}, {ints({1}), ints({31})}},
      {ShiftRight, BadShift, {ints({1}), ints({-1})}, {ints({-1}), ints({0})}},
      {Convert, ConversionOverflow, {floats({0x1p31f})}, {floats({-0x1p31f})}, ir::Scalar::Int},
      {Convert, ConversionOverflow, {floats({0x1p32f})}, {floats({0x1p31f})}, ir::Scalar::Uint},
      {Convert, ConversionOverflow, {floats({-1})}, {below}, ir::Scalar::Uint},
      {Sqrt, Domain, {below}, {floats({-0.0f})}},
      {InverseSqrt, Domain, {zero}, {tiny}},
      {Log, Domain, {zero}, {tiny}},
      {Log2, Domain, {below}, {tiny}},
      {Asin, Domain, {floats({1.0000001f})}, {one}},
      {Acos, Domain, {floats({-1.0000001f})}, {floats({-1})}},
      {Acosh, Domain, {floats({0.9999999f})}, {one}},
      {Atanh, Domain, {one}, {floats({0.9999999f})}},
      {Atan2, Domain, {zero, zero}, {floats({0, 1}), floats({1, 0})}},
      {Pow, Domain, {below, floats({2})}, {zero, tiny}},
      {Pow, Domain, {zero, zero}, {tiny, zero}},
      {Normalize, Domain, {floats({0, 0})}, {floats({0, 1e-10f})}},
      {Inverse, Domain, {matrixOf(2, {1, 2, 2, 4})}, {matrixOf(2, {1, 2, 2, 5})}},
      {Clamp, Domain, {zero, tiny, zero}, {one, zero, zero}},
      {Clamp, Domain, {ints({0}), ints({1}), ints({-1})}, {uints({0}), uints({1}), uints({0xFFFFFFFF})}},
      {SmoothStep, DivisionByZero, {one, one, zero}, {zero, tiny, one}},
      {SmoothStep, ReversedEdges, {one, zero, zero}, {zero, one, zero}},
      {Frexp, Domain, {floats({std::numeric_limits<float>::infinity()})}, {floats({3e38f})}},
      {Ldexp, Domain, {tiny, ints({129})}, {tiny, ints({128})}},
      {BitfieldExtract, OutOfRange, {ints({1}), ints({30}), ints({3})}, {ints({1}), ints({30}), ints({2})}},
      {BitfieldInsert, OutOfRange, {ints({1}), ints({1}), ints({-1}), ints({3})},
                                   {ints({1}), ints({1}), ints({0}), ints({32})}},
  };
}
// clang-format on

}  // namespace

TEST_CASE("each hazard is raised by its case, but not by a near miss or a NaN", "[intrinsics][hazards]") {
  for (const HazardExample& example : hazardExamples()) {
    INFO(describe(Application(example.intrinsic, example.faulty, {}).signature));
    CHECK(faultsRaised(example, example.faulty) == std::vector{example.kind});
    CHECK(faultsRaised(example, example.nearMiss).empty());
    for (std::size_t i = 0; i < example.faulty.size(); ++i) {
      std::vector<Operand> operands = example.faulty;
      if (operands[i].type.shape().scalar != ir::Scalar::Float) continue;
      std::ranges::fill(operands[i].words, std::bit_cast<ir::Word>(std::numeric_limits<float>::quiet_NaN()));
      CHECK(faultsRaised(example, operands).empty());
    }
  }
}

}  // namespace fragstep::testing
