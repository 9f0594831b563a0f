#pragma once

#include <optional>
#include <string_view>

namespace fragstep {

// How well `query` names something that is called `name` and filed under `category`; lower is better. Each word of the
// query must occur in one of the two, in any case and order, or the query must be the name's initials.
std::optional<int> rankOfMatch(std::string_view query, std::string_view name, std::string_view category);

}  // namespace fragstep
