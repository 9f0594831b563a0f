#include "core/source/json_scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>
#include <utility>

#include "core/support/limits.h"

namespace fragstep {
namespace {

// nlohmann's message without its prefix and position.
std::string plainJsonError(std::string_view what) {
  if (const std::size_t dash = what.find(" - "); dash != std::string_view::npos) {
    what.remove_prefix(dash + 3);
  } else if (const std::size_t bracket = what.find("] "); bracket != std::string_view::npos) {
    what.remove_prefix(bracket + 2);
  }
  // What was last read can be megabytes long.
  return "bad JSON: " + std::string(what.substr(0, std::min<std::size_t>(what.find("; last read"), 200)));
}

// Lets the parser read a text as a stream, which tells how far the parser has got.
class TextBuffer : public std::streambuf {
 public:
  explicit TextBuffer(std::string_view text) {
    char* start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
  }
  std::string_view textRead() const { return {eback(), gptr()}; }
};

// The handler for nlohmann's SAX parser, which fixes the names of the public methods.
struct JsonScan {
  using enum JsonToken::Kind;

  TextBuffer buffer;
  const std::function<bool(const JsonToken&)>& visit;
  std::vector<std::size_t> route;
  std::optional<JsonFailure> failure;

  bool null() { return emit(Scalar, nullptr); }
  bool boolean(bool value) { return emit(Scalar, value); }
  bool number_integer(Json::number_integer_t value) { return emit(Scalar, value); }
  bool number_unsigned(Json::number_unsigned_t value) { return emit(Scalar, value); }
  bool number_float(double value, const std::string& /*spelling*/) { return emit(Scalar, value); }
  bool string(std::string& value) { return emit(Scalar, std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) { return emit(Key, std::move(name)); }
  bool start_object(std::size_t /*size*/) { return emit(Open, Json::object()); }
  bool start_array(std::size_t /*size*/) { return emit(Open, Json::array()); }
  bool end_object() { return emit(Close, nullptr); }
  bool end_array() { return emit(Close, nullptr); }
  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
    failure = {position == 0 ? 0 : position - 1, plainJsonError(error.what())};
    return false;
  }

  bool emit(JsonToken::Kind kind, Json value) {
    if (kind == Open && std::cmp_greater_equal(route.size(), limits::kNesting)) {
      failure = {buffer.textRead().size() - 1,
                 fmt::format("JSON values are nested past the limit of {} levels", limits::kNesting)};
      return false;
    }
    if (kind == Close) route.pop_back();
    const bool goOn = visit({kind, value, route, buffer.textRead()});
    if (kind == Open) route.push_back(0);
    if ((kind == Scalar || kind == Close) && !route.empty()) ++route.back();
    return goOn;
  }
};

}  // namespace

std::size_t JsonToken::offset() const {
  std::size_t at = textRead.size() - 1;
  if (kind == Kind::Open || kind == Kind::Close || at == 0) return at;
  if (!value.is_string()) return textRead.find_last_of(" \t\r\n,:[/", at - 1) + 1;
  do {
    at = textRead.rfind('"', at - 1);
  } while (at > 0 && textRead[at - 1] == '\\');
  return at;
}

std::optional<JsonFailure> scanJson(std::string_view text, const std::function<bool(const JsonToken&)>& visit) {
  JsonScan scan{TextBuffer(text), visit};
  std::istream stream(&scan.buffer);
  Json::sax_parse(stream, &scan, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return scan.failure;
}

std::size_t findJsonValue(std::string_view text, std::span<const std::size_t> route) {
  std::optional<std::size_t> found;
  scanJson(text, [&](const JsonToken& token) {
    if (std::ranges::equal(token.route, route)) found = token.offset();
    return !found;
  });
  return found.value_or(0);
}

std::vector<std::string_view> findJsonKeys(std::string_view text) {
  constexpr std::size_t kEnough = 64;
  std::vector<std::string_view> keys;
  scanJson(text, [&](const JsonToken& token) {
    if (token.kind != JsonToken::Kind::Key || token.route.size() != 1) return true;
    const std::string_view quoted = token.textRead.substr(token.offset());
    keys.push_back(quoted.substr(1, quoted.size() - 2));
    return keys.size() < kEnough;
  });
  return keys;
}

bool looksLikeJson(std::string_view text) {
  bool object = false;
  scanJson(text, [&](const JsonToken& token) {
    object = token.value.is_object();
    return token.route.empty() && token.value.is_array();
  });
  return object;
}

}  // namespace fragstep
