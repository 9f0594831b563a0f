#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

// The parser keeps no positions, so errors find theirs by scanning the text again.
namespace fragstep {

// The offset of the first bracket that opens level `depth`.
std::size_t findJsonDepth(std::string_view text, int depth);

// The offset of the value or member reached by taking child `route[0]` of the root, then its child `route[1]`...
std::size_t findJsonValue(std::string_view text, std::span<const std::size_t> route);

// The first keys of the root object, from text that may be cut short or damaged.
std::vector<std::string_view> findJsonKeys(std::string_view text);

// Whether the text starts, after comments, like an object or a list of objects.
bool looksLikeJson(std::string_view text);

}  // namespace fragstep
