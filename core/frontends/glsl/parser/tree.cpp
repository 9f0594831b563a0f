#include "core/frontends/glsl/parser/tree.h"

#include <algorithm>
#include <array>

namespace fragstep::syntax {

#define X(name, spelling, detail) std::string_view(spelling),
std::string_view spellingOf(Operator op) {
  static constexpr std::array kSpellings{FRAGSTEP_OPERATORS(X)};
  return kSpellings[static_cast<std::size_t>(op)];
}

std::string_view spellingOf(Qualifier qualifier) {
  static constexpr std::array kSpellings{FRAGSTEP_QUALIFIERS(X)};
  return kSpellings[static_cast<std::size_t>(qualifier)];
}
#undef X

bool Qualifiers::has(Qualifier qualifier) const {
  return std::ranges::any_of(words, [&](const Written& word) { return word.qualifier == qualifier; });
}

}  // namespace fragstep::syntax
