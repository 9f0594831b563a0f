#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/place.h"

namespace fragstep {

// Without this namespace, GCC warns that enumerators called Json shadow the alias.
inline namespace json_type {
// Keeps keys in the order in which they were written.
using Json = nlohmann::ordered_json;
}  // namespace json_type

// Comments and a UTF-8 byte-order mark are allowed. Throws InputError at "name:line:column" for bad syntax and
// for nesting past limits::kNesting.
Json parseJson(std::string_view text, const std::string& name);

Place placeInText(std::string_view text, std::size_t offset, const std::string& name);

// The shortest number that reads back as `value`, or "nan", "inf" or "-inf".
Json floatToJson(float value);
std::optional<float> floatFromJson(const Json& value);

// For streaming writers. Bytes that are not UTF-8 become U+FFFD.
void appendJsonFloat(std::string& out, float value);
void appendJsonString(std::string& out, std::string_view text);

// On one line. Never throws for bytes that are not UTF-8.
std::string compactJson(const Json& value);
// Indented; ends in a newline.
std::string prettyJson(const Json& value);

}  // namespace fragstep
