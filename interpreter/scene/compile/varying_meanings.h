#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/types/type.h"

// What varyings hold by custom, as pieces of a vertex shader.
namespace fragstep {

// A declaration that a meaning may use. It uses only ingredients that come before it.
struct VertexIngredient {
  std::string_view name;
  std::string_view text;  // One line. An indented one belongs in `main`.
};
std::span<const VertexIngredient> vertexIngredients();

struct VaryingMeaning {
  std::string expression;
  bool isGuess = false;  // The name told nothing.
};
// `type` is a scalar, a vector or a matrix.
VaryingMeaning meaningOfVarying(std::string_view name, const ir::Type& type);

}  // namespace fragstep
