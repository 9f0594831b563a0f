#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// The parser keeps no positions, so errors find theirs by scanning the text again.
namespace fragstep {

// The offset of the first bracket that opens level `depth`.
std::size_t findJsonDepth(std::string_view text, int depth);

// The offset of the value or member reached by taking child `route[0]` of the root, then its child `route[1]`...
std::size_t findJsonValue(std::string_view text, std::span<const std::size_t> route);

}  // namespace fragstep
