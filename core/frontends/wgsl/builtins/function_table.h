#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/intrinsics/intrinsic.h"

namespace fragstep::wgsl {

// One overload of a built-in function, generic over the type T.
struct BuiltInFunction {
  enum class Shapes : std::uint8_t { ScalarOrVector, Vector, Vector3, Matrix, SquareMatrix };

  std::string_view name;
  // Such as "e: T, low: T". Beside T and ordinary types: S is T's component, B is T's shape in bools, and I in
  // integers.
  std::string_view parameters;
  std::string_view result;      // Also "transposed", "frexp_result" and "modf_result".
  std::string_view components;  // That T may have, separated by spaces. Empty where there is no T.
  Intrinsic intrinsic = Intrinsic::Add;
  std::string_view help;
  Shapes shapes = Shapes::ScalarOrVector;
};

std::span<const BuiltInFunction> builtInFunctions();  // In the order of their names. Texture functions are not here.

}  // namespace fragstep::wgsl
