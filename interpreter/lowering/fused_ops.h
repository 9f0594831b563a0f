#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/intrinsics/primitive.h"

namespace fragstep::lowering {

// Trees of primitives that run as one kernel, which saves the stores and loads between them; each step
// still rounds. They are in prefix form: `a` to `f` are slots and `A` to `F` scalars, in operand order.
// The first that fits is taken, so larger ones come first. The list follows the profile of real shaders.
// clang-format off
inline constexpr auto kFusedOps = std::to_array<std::string_view>({
    "q++*aa*bb*cc", "q+*aa*bb", "++*aa*bb*cc", "++*ab*cd*ef", "++*aB*cD*eF", "+*aa*bb", "+*ab*cd", "+*aB*cD",
    "-*ab*cd", "-*aB*cD",
    "+*abc", "+*aBc", "+*abC", "+*aBC", "-*abc", "-*aBc", "-*abC", "-*aBC", "-a*bc", "-a*bC", "-A*bc", "-A*bC",
    "**abc", "**aBc", "**abC", "*+abc", "*+aBc", "*+abC", "*+aBC", "*-abc", "*-aBc", "*-abC", "*-aBC", "*-Abc",
    "++abc", "++aBc", "++abC", "-a_a", "-|aB", "mMaBC",
});
// clang-format on

constexpr std::optional<Primitive> primitiveOfSymbol(char symbol) {
  switch (symbol) {
    case '+': return Primitive::Add;
    case '-': return Primitive::Subtract;
    case '*': return Primitive::Multiply;
    case '/': return Primitive::Divide;
    case 'm': return Primitive::Min;
    case 'M': return Primitive::Max;
    case '~': return Primitive::Negate;
    case '|': return Primitive::Abs;
    case 'q': return Primitive::Sqrt;
    case '_': return Primitive::Floor;
    case '<': return Primitive::Less;
    case '[': return Primitive::LessEqual;
    case '?': return Primitive::Select;
    case '&': return Primitive::And;
    default: return std::nullopt;
  }
}

constexpr bool isScalarSymbol(char symbol) { return symbol >= 'A' && symbol <= 'F'; }
constexpr std::size_t operandOfSymbol(char symbol) {
  return static_cast<std::size_t>(symbol - (isScalarSymbol(symbol) ? 'A' : 'a'));
}

constexpr std::size_t operandCountOf(std::string_view pattern) {
  std::size_t count = 0;
  for (const char symbol : pattern) {
    if (!primitiveOfSymbol(symbol) && operandOfSymbol(symbol) == count) ++count;
  }
  return count;
}

constexpr unsigned scalarOperandsOf(std::string_view pattern) {
  unsigned scalars = 0;
  for (const char symbol : pattern) {
    if (isScalarSymbol(symbol)) scalars |= 1U << operandOfSymbol(symbol);
  }
  return scalars;
}

// Where the subtree that starts at `at` ends.
constexpr std::size_t endOfSubtree(std::string_view pattern, std::size_t at) {
  for (int wanted = 1; wanted > 0; ++at) {
    const auto primitive = primitiveOfSymbol(pattern[at]);
    wanted += (primitive ? info(*primitive).operands : 0) - 1;
  }
  return at;
}

}  // namespace fragstep::lowering
