#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/intrinsics/primitive.h"

namespace fragstep {

// Trees of primitives that run as one kernel, which saves the stores and loads between the primitives. Each primitive
// still rounds its result. The list holds the trees that saved most on a few hundred public Shadertoys.
//
// A pattern is a tree in prefix form: an operator comes first, and then its subtrees. primitiveOfSymbol lists the
// operators; `s` squares its one subtree. The letters a to f are the op's operands 0 to 5, in lower case for a slot and
// in upper case for a scalar. A letter that comes twice is the same operand. For example:
//
//   "+*aBc"     is  +(*(a, B), c)            or  a * B + c, where only B is a scalar
//   "-a_a"      is  -(a, _(a))               or  a - floor(a), which is fract(a)
//   "-q+sabC"   is  -(q(+(s(a), b)), C)      or  sqrt(a * a + b) - C, the end of a sphere's distance function
// clang-format off
inline constexpr auto kFusedOps = std::to_array<std::string_view>({
    "&<Abc", "&<aBc", "&<abc", "&[abC", "*~ab", "**aBC", "**aBc", "**abC", "**abc", "*+aBC", "*+aBc", "*+abC",
    "*+abc", "*-Abc", "*-aBC", "*-abC", "*-abc", "*-a_aB", "*-a_ab", "*_/aBC", "*-A+bbb", "**-A+bbbb", "*+*-a_ab*cde",
    "+sab", "+*aBC", "+*aBc", "+*abC", "+*abc", "++abC", "++abc", "+-abC", "+-abc", "+sasb", "+s-Abc", "+s-aBc",
    "+*+aabC", "+*+aabc", "+*-aBcD", "+*-abcb", "+*aB*cD", "+*aB*cd", "+*ab*cd", "+-sasbC", "+-sasbc", "+s-absc",
    "++sasbsc", "+*a-Bc*dc", "+*+*abcd*ef", "++*aB*cD*eF", "++*ab*cd*ef", "+q+sabmMcdE", "-a_a", "-|aB", "-~ab",
    "-*aBC", "-*aBc", "-*abC", "-*abc", "-A*bC", "-A+bb", "-a*bC", "-a*bc", "-sasb", "--a_aB", "-|-aBC", "-*aB*cD",
    "-*ab*cd", "-q+sabC", "-a*_/aBC", "-q++sasbscD", "/-aBC", "?<Abcd", "?<aBCd", "?<aBcd", "?<abcd", "Ma~b", "M~ab",
    "MMabc", "MaMbc", "M/-aBCD", "_*aB", "_/aB", "mMaBC", "mMabC", "mmabc", "mM/aBCD", "mM/abCD", "mM/-aBCDE",
    "mM+/*aBCDEF", "o<Abc", "o<aBc", "o<abc", "q+sab", "q+sasb", "q+s-aBc", "q+s-absc", "q++sasbsc", "q+s-aBs-cD",
    "q++sMaBscsMdE", "q++s-aBs-cDs-eF", "q++sMaBsMcDsMeF", "s-Ab", "s-aB", "s-ab", "sMaB", "|-aB", "|-ab",
});
// clang-format on

constexpr std::optional<Primitive> primitiveOfSymbol(char symbol) {
  switch (symbol) {
    case '+': return Primitive::Add;
    case '-': return Primitive::Subtract;
    case 's':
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
    case 'o': return Primitive::Or;
    default: return std::nullopt;
  }
}

constexpr int subtreesOfSymbol(char symbol) {
  const auto primitive = primitiveOfSymbol(symbol);
  if (!primitive) return 0;
  return symbol == 's' ? 1 : info(*primitive).operands;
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
  for (int wanted = 1; wanted > 0; ++at) wanted += subtreesOfSymbol(pattern[at]) - 1;
  return at;
}

}  // namespace fragstep
