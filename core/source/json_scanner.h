#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/json.h"

// nlohmann's parser, with the positions that its values do not keep.
namespace fragstep {

struct JsonToken {
  enum class Kind : std::uint8_t { Open, Close, Key, Scalar };

  Kind kind;
  Json& value;                         // An empty list or object for Open, and a string for Key. May be moved from.
  std::span<const std::size_t> route;  // Child route[0] of the root, then its child route[1], and so on.
  std::string_view textRead;  // From the start of the text to the end of the token; one byte more for a number.

  std::size_t offset() const;  // Of the token's first byte.
};

struct JsonFailure {
  std::size_t offset = 0;
  std::string message;
};

// Calls `visit` for each token until it returns false, the syntax is bad, or nesting passes limits::kNesting.
std::optional<JsonFailure> scanJson(std::string_view text, const std::function<bool(const JsonToken&)>& visit);

// The offset of the list item at `route`, or of the member's key.
std::size_t findJsonValue(std::string_view text, std::span<const std::size_t> route);

// The first keys of the root object, as they are spelt, from text that may be cut short or damaged.
std::vector<std::string_view> findJsonKeys(std::string_view text);

// Whether the text starts, after comments, like an object or a list of objects.
bool looksLikeJson(std::string_view text);

}  // namespace fragstep
