#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/hlsl/expressions/value.h"

// What the rows of intrinsic_table.cpp call to check a built-in's arguments and make its IR.
namespace fragstep::hlsl {

// The arguments have not failed, and there are as many as the row lists.
struct IntrinsicCall {
  Context& context;
  std::string_view name;
  Intrinsic intrinsic;
  std::span<Value> arguments;
  Maker make;

  enum class Takes : std::uint8_t { Floats, Numbers, Integers };
  // Converts `operands` to one type: the smallest of their shapes, with scalars spread. Reports those that have none.
  std::optional<Numeric> unify(std::span<Value> operands, Takes takes, bool allowsMatrices = true) const;
  Value apply(const Numeric& result) const;  // `intrinsic`, of all the arguments.
  Value fail() const { return failure(make.span); }
  Value mismatch(std::string_view needs) const;
};

namespace builders {

// componentwise.cpp
Value ofFloats(IntrinsicCall& call);
Value ofNumbers(IntrinsicCall& call);
Value direction(IntrinsicCall& call);
Value testOfFloats(IntrinsicCall& call);
Value isFinite(IntrinsicCall& call);
Value derivative(IntrinsicCall& call);
Value signOf(IntrinsicCall& call);
Value log10Of(IntrinsicCall& call);
Value reciprocal(IntrinsicCall& call);
Value multiplyAdd(IntrinsicCall& call);
Value scaleByPowerOfTwo(IntrinsicCall& call);
Value split(IntrinsicCall& call);
Value sineAndCosine(IntrinsicCall& call);
Value ofBits(IntrinsicCall& call);
Value reinterpret(IntrinsicCall& call);
Value convertHalf(IntrinsicCall& call);
Value reduceTruths(IntrinsicCall& call);
Value logic(IntrinsicCall& call);
Value selection(IntrinsicCall& call);
Value unchanged(IntrinsicCall& call);
Value alwaysOne(IntrinsicCall& call);
Value helperLane(IntrinsicCall& call);

// linear_algebra.cpp
Value ofVectors(IntrinsicCall& call);
Value measure(IntrinsicCall& call);
Value crossProduct(IntrinsicCall& call);
Value refraction(IntrinsicCall& call);
Value product(IntrinsicCall& call);
Value transposition(IntrinsicCall& call);
Value determinantOf(IntrinsicCall& call);
Value distanceVector(IntrinsicCall& call);
Value lighting(IntrinsicCall& call);
Value colourToBytes(IntrinsicCall& call);

// textures.cpp
Value legacySample(IntrinsicCall& call);

}  // namespace builders
}  // namespace fragstep::hlsl
