#include "core/source/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "core/source/json_scanner.h"
#include "core/source/utf8.h"
#include "core/support/error.h"

namespace fragstep {
namespace {

// The mistakes that other languages' habits and pasted text lead to.
std::string jsonHintAt(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(std::min(offset, text.size()));
  const std::string_view before = text.substr(0, text.substr(0, offset).find_last_not_of(" \t\r\n") + 1);
  if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) return "; remove the last comma";
  if (rest.starts_with("NaN") || rest.starts_with("Inf")) return R"(; write "nan", "inf" or "-inf" with quotes)";
  const Character next = rest.empty() ? Character{} : characterAt(rest, 0);
  if (std::u32string_view(U"'‘’“”„").find(next.code) != std::u32string_view::npos)
    return "; use straight double quotes";
  if (isUnicodeSpace(next.code))
    return fmt::format("; replace the invisible U+{:04X} with a space", static_cast<unsigned>(next.code));
  return {};
}

// `items` holds keys and values in turn. Json::parse would look each key up, which is quadratic in a large object.
void fillJsonObject(Json::object_t& members, Json::array_t& items) {
  members.reserve(items.size() / 2);
  for (std::size_t index = 0; index < items.size(); index += 2) {
    members.emplace_back(std::move(items[index].get_ref<std::string&>()), std::move(items[index + 1]));
  }
}

const char* nameOfSpecialFloat(float value) {
  if (std::isnan(value)) return "nan";
  return value > 0 ? "inf" : "-inf";
}

// Readers go through a double, and for a few floats the shortest digits would then round the wrong way.
double shortestDouble(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  double wide = 0;
  std::from_chars(digits.data(), end, wide);
  return static_cast<float>(wide) == value ? wide : value;
}

}  // namespace

Json parseJson(std::string_view text, const std::string& name) {
  std::vector<Json::array_t> levels(1);  // The tokens' values at each open level, after the level that holds the root.
  const std::optional<JsonFailure> failure = scanJson(text, [&](const JsonToken& token) {
    if (token.kind != JsonToken::Kind::Close) {
      levels.back().push_back(std::move(token.value));
      if (token.kind == JsonToken::Kind::Open) levels.emplace_back();
      return true;
    }
    Json& closed = levels[levels.size() - 2].back();
    if (closed.is_object()) {
      fillJsonObject(closed.get_ref<Json::object_t&>(), levels.back());
    } else {
      closed = std::move(levels.back());
    }
    levels.pop_back();
    return true;
  });
  if (failure)
    throw InputError(placeInText(text, failure->offset, name), failure->message + jsonHintAt(text, failure->offset));
  return std::move(levels.front().front());
}

Place placeInText(std::string_view text, std::size_t offset, const std::string& name) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto characters = std::ranges::count_if(line, [](char byte) { return !continuesCharacter(byte); });
  return {name, static_cast<int>(std::ranges::count(before, '\n')) + 1, static_cast<int>(characters) + 1};
}

Json floatToJson(float value) {
  if (!std::isfinite(value)) return nameOfSpecialFloat(value);
  return shortestDouble(value);
}

std::optional<float> floatFromJson(const Json& value) {
  if (value.is_number()) return static_cast<float>(value.get<double>());
  if (!value.is_string()) return std::nullopt;
  const auto& word = value.get_ref<const std::string&>();
  if (word == "nan") return std::numeric_limits<float>::quiet_NaN();
  if (word == "inf") return std::numeric_limits<float>::infinity();
  if (word == "-inf") return -std::numeric_limits<float>::infinity();
  return std::nullopt;
}

void appendJsonFloat(std::string& out, float value) {
  if (!std::isfinite(value)) {
    out.append("\"").append(nameOfSpecialFloat(value)).append("\"");
    return;
  }
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), shortestDouble(value)).ptr;
  const std::string_view text(digits.data(), static_cast<std::size_t>(end - digits.data()));
  out += text;
  // Without this a reader would take the number for an integer, and lose the sign of -0.
  if (text.find_first_of(".e") == std::string_view::npos) out += ".0";
}

void appendJsonString(std::string& out, std::string_view text) { out += compactJson(std::string(text)); }

std::string compactJson(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string prettyJson(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace fragstep
