#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "core/support/typed_text.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {

// `names` are in lower case, and in the order of the enum. Throws an InputError that lists them.
template <class Enum>
Enum parseChoice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lowerCase(trimmed(text)));
  if (found == names.end()) failToParse(text, fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace fragstep
