#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fragstep {

// The candidate that `word` is most likely a misspelling of, or empty.
std::string_view closestName(std::string_view word, std::span<const std::string_view> candidates);

// "; did you mean 'x'?", or nothing.
std::string suggestName(std::string_view name, std::span<const std::string_view> known);

}  // namespace fragstep
