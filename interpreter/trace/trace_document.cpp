#include "interpreter/trace/trace_document.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

// Checks syntax and keeps nothing.
class SyntaxCheck : public Json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*spelling*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return true; }
  bool key(string_t& /*name*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    throw InputError(placeInText(text_, position == 0 ? 0 : position - 1, name_), plainJsonError(error.what()));
  }

 private:
  std::string_view text_;
  const std::string& name_;
};

std::size_t skipJsonSpace(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r')) ++at;
  return at;
}

std::size_t skipJsonString(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// A JSON value runs up to the comma or bracket that follows the value.
std::size_t skipJsonValue(std::string_view text, std::size_t at) {
  for (std::size_t depth = 0; at < text.size();) {
    const char c = text[at];
    if (depth == 0 && (c == ',' || c == '}' || c == ']')) break;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    at = c == '"' ? skipJsonString(text, at) : at + 1;
  }
  return at;
}

// Whatever follows an emptied list keeps its line and column.
std::string withoutLongLists(std::string_view text, std::span<const TopLevelMember> members) {
  std::string rest;
  std::size_t copied = 0;
  for (const TopLevelMember& member : members) {
    const bool isLong =
        member.key == "events" || member.key == "messages" || member.key == "records" || member.key == "trace";
    if (!isLong || text[member.begin] != '[') continue;
    rest += text.substr(copied, member.begin + 1 - copied);
    copied = text.rfind(']', member.end - 1);
    if (&member == &members.back()) continue;
    const std::string_view inside = text.substr(member.begin + 1, copied - member.begin - 1);
    rest.append(static_cast<std::size_t>(std::ranges::count(inside, '\n')), '\n');
    rest.append(inside.size() - (inside.rfind('\n') + 1), ' ');
  }
  return rest.append(text.substr(copied));
}

// Moves `at` past the row.
void readIntegerRow(std::string_view text, std::size_t& at, std::vector<std::int64_t>& row) {
  row.clear();
  if (text[at] != '[') throw TraceDocument::RowError{"is not a list of integers"};
  while (text[at] != ']') {
    at = skipJsonSpace(text, at + 1);
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), row.emplace_back());
    at = skipJsonSpace(text, static_cast<std::size_t>(end - text.data()));
    if (error != std::errc() || (text[at] != ',' && text[at] != ']')) {
      throw TraceDocument::RowError{"is not a list of integers"};
    }
  }
  ++at;
}

}  // namespace

std::vector<TopLevelMember> topLevelMembers(std::string_view text) {
  std::vector<TopLevelMember> members;
  std::size_t at = skipJsonSpace(text, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (char opener = '{'; at < text.size() && text[at] == opener; opener = ',') {
    const std::size_t quote = skipJsonSpace(text, at + 1);
    if (quote == text.size() || text[quote] != '"') break;
    const std::size_t afterKey = skipJsonString(text, quote);
    const std::size_t colon = skipJsonSpace(text, afterKey);
    if (colon == text.size() || text[colon] != ':') break;
    const std::size_t begin = skipJsonSpace(text, colon + 1);
    at = skipJsonValue(text, begin);
    members.push_back({text.substr(quote + 1, afterKey - quote - 2), begin, at});
  }
  return members;
}

TraceDocument::TraceDocument(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {
  SyntaxCheck check(text_, name_);
  Json::sax_parse(text_.begin(), text_.end(), &check);
  members_ = topLevelMembers(text_);
  std::string rest = withoutLongLists(text_, members_);
  const auto isContent = [](char c) { return c != ' ' && c != '\n'; };
  if (std::cmp_greater(std::ranges::count_if(rest, isContent), limits::kSceneBytes)) {
    throw InputError(name_, fmt::format("a trace's sources and tables are past the limit of {} MiB",
                                        limits::kSceneBytes / limits::kMebibyte));
  }
  root_ = JsonNode::parse(std::move(rest), name_);
}

void TraceDocument::forEachRow(std::string_view key,
                               const std::function<void(std::span<const std::int64_t>)>& visit) const {
  const JsonNode list = root_.at(key);
  const auto member = std::ranges::find(members_, key, &TopLevelMember::key);
  if (member == members_.end() || text_[member->begin] != '[') list.failToBe("a list");

  std::vector<std::int64_t> row;
  std::size_t at = skipJsonSpace(text_, member->begin + 1);
  for (std::size_t number = 0; text_[at] != ']'; ++number) {
    const std::size_t start = at;
    try {
      if (number == limits::kTraceEvents) throw RowError{fmt::format("is past the limit of {} events", number)};
      readIntegerRow(text_, at, row);
      visit(row);
    } catch (const RowError& error) {
      throw InputError(placeInText(text_, start, name_), fmt::format("{}[{}] {}", key, number, error.problem));
    }
    at = skipJsonSpace(text_, at);
    if (text_[at] == ',') at = skipJsonSpace(text_, at + 1);
  }
}

}  // namespace fragstep
