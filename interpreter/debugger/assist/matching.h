#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/common/symbols.h"

namespace fragstep {

// Where the word that ends at the end of `text` starts.
std::size_t startOfLastWord(std::string_view text);

// The names that fit what has been typed of a word: that word itself, those that start with it, those that do so but
// for their case, and then those that hold it. Points into `suggestions`.
std::vector<const SymbolInfo*> matchNames(const Suggestions& suggestions, std::string_view typed);

// The bytes of a declaration such as "float f(vec2 p, float r)" that hold a parameter; nothing if it has too few.
std::optional<std::pair<std::size_t, std::size_t>> findParameter(std::string_view declaration, int number);

// The overloads that have room for the argument being typed, or all if none has.
std::vector<std::string> fittingOverloads(const OpenCall& call);

}  // namespace fragstep
