#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/frontends/glsl/context/dialect.h"
#include "core/intrinsics/intrinsic.h"

namespace fragstep::check {

// One family of overloads. `signature` is the result's letter, a space and the parameters' letters:
//   T  a scalar or vector of one of `scalars` ("fiub"); V the same, but only a vector; t its scalar
//   F I U B  float, int, uint or bool, in the size of T       f i u b  those scalars
//   2 3 4  that `vec`      W  any float vector      M  a matrix      Q  a square one
//   o  the outer product of the arguments      r  the argument transposed      v  void
//   &  makes the next parameter `out`
struct FunctionRow {
  enum class Form : std::uint8_t {
    Plain,
    Exact,         // Works in full precision, whatever the operands' precision.
    Interpolate,   // Gives its first argument, since a pixel has one sample.
    Extrapolate,   // Moves its first argument along its derivatives.
    Zero,          // The `noise` functions, which GLSL 4.40 defines as 0.
    IsHelper,      // `helperInvocationEXT()`.
    HlslSpelling,  // Only in watches on SPIR-V.
  };

  std::string_view name;
  Intrinsic intrinsic = Intrinsic::Add;
  std::string_view signature;
  std::string_view scalars = "f";
  Since since = kEverywhere;
  Form form = Form::Plain;
};

std::span<const FunctionRow> functionRows();
std::span<const FunctionRow> functionRowsNamed(std::string_view name);
bool needsNeighbours(const FunctionRow& row);  // So that only a fragment shader can call it.

}  // namespace fragstep::check
