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
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

// Builds the value itself because Json's own parser looks each key up, which is quadratic in a large object.
class JsonBuilder {
 public:
  JsonBuilder(std::string_view text, const std::string& name) : text_(text), name_(name) {}
  Json take() { return std::move(root_); }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(Json::number_integer_t value) { return add(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
  bool number_float(double value, const std::string& /*spelling*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }

  bool key(std::string& name) {
    open_.back().keys.push_back(std::move(name));
    return true;
  }

  bool end_array() {
    Json array(std::move(open_.back().values));
    open_.pop_back();
    return add(std::move(array));
  }

  bool end_object() {
    Open& last = open_.back();
    Json object = Json::object();
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(last.keys.size());
    for (std::size_t i = 0; i < last.keys.size(); ++i) {
      members.emplace_back(std::move(last.keys[i]), std::move(last.values[i]));
    }
    open_.pop_back();
    return add(std::move(object));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
    const std::size_t offset = position == 0 ? 0 : position - 1;
    throw InputError(placeInText(text_, offset, name_), plainJsonError(error.what()) + hintAt(offset));
  }

 private:
  struct Open {
    std::vector<std::string> keys;
    Json::array_t values;
  };

  // The mistakes that other languages' habits lead to.
  std::string hintAt(std::size_t offset) const {
    const std::string_view rest = text_.substr(std::min(offset, text_.size()));
    const std::string_view before = text_.substr(0, text_.substr(0, offset).find_last_not_of(" \t\r\n") + 1);
    if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) return "; remove the last comma";
    if (rest.starts_with("NaN") || rest.starts_with("Inf")) return R"(; write "nan", "inf" or "-inf" with quotes)";
    return {};
  }

  bool open() {
    if (std::cmp_greater_equal(open_.size(), limits::kNesting)) {
      throw InputError(placeInText(text_, findJsonDepth(text_, limits::kNesting + 1), name_),
                       fmt::format("JSON values are nested past the limit of {} levels", limits::kNesting));
    }
    open_.emplace_back();
    return true;
  }

  bool add(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else {
      open_.back().values.push_back(std::move(value));
    }
    return true;
  }

  std::string_view text_;
  const std::string& name_;
  std::vector<Open> open_;
  Json root_;
};

constexpr std::size_t kShortJsonLine = 100;

bool isFlatJson(const Json& value) {
  return std::none_of(value.begin(), value.end(), [](const Json& item) {
    return item.is_object() || (item.is_array() && std::any_of(item.begin(), item.end(),
                                                               [](const Json& inner) { return !inner.is_number(); }));
  });
}

void appendPretty(std::string& out, const Json& value, std::size_t indent, bool oneLine) {
  if (!value.is_structured() || value.empty()) {
    out += compactJson(value);
    return;
  }
  if (!oneLine && indent > 0 && isFlatJson(value)) {
    std::string line;
    appendPretty(line, value, indent, true);
    if (line.size() <= kShortJsonLine || (value.is_array() && value.front().is_number())) {
      out += line;
      return;
    }
  }
  out += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += oneLine ? ", " : ",";
    if (!oneLine) out.append("\n").append(indent + 2, ' ');
    if (value.is_object()) {
      appendJsonString(out, item.key());
      out += ": ";
    }
    appendPretty(out, *item, indent + 2, oneLine);
  }
  if (!oneLine) out.append("\n").append(indent, ' ');
  out += value.is_object() ? '}' : ']';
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
  JsonBuilder builder(text, name);
  Json::sax_parse(text.begin(), text.end(), &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return builder.take();
}

Place placeInText(std::string_view text, std::size_t offset, const std::string& name) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto characters = std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {name, static_cast<int>(std::ranges::count(before, '\n')) + 1, static_cast<int>(characters) + 1};
}

std::string plainJsonError(std::string_view what) {
  if (const std::size_t dash = what.find(" - "); dash != std::string_view::npos) {
    what.remove_prefix(dash + 3);
  } else if (const std::size_t bracket = what.find("] "); bracket != std::string_view::npos) {
    what.remove_prefix(bracket + 2);
  }
  // What was last read can be megabytes long.
  return "bad JSON: " + std::string(what.substr(0, std::min<std::size_t>(what.find("; last read"), 200)));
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
  // Without this a reader would take it for an integer, and lose the sign of -0.
  if (text.find_first_of(".e") == std::string_view::npos) out += ".0";
}

void appendJsonString(std::string& out, std::string_view text) {
  const bool plain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  if (plain) {
    out.append("\"").append(text).append("\"");
  } else {
    out += compactJson(Json(std::string(text)));
  }
}

std::string compactJson(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string prettyJson(const Json& value) {
  std::string out;
  appendPretty(out, value, 0, false);
  out += '\n';
  return out;
}

}  // namespace fragstep
