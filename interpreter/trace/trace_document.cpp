#include "interpreter/trace/trace_document.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/source/json_scanner.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

constexpr std::array<std::string_view, 4> kLongLists{"events", "messages", "records", "trace"};

std::size_t skipJsonSpace(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r')) ++at;
  return at;
}

// Finds the members of the root object that kLongLists names. Checks the syntax of the whole text.
std::vector<LongList> findLongLists(std::string_view text, const std::string& name) {
  std::vector<LongList> lists;
  LongList list;
  const std::optional<JsonFailure> failure = scanJson(text, [&](const JsonToken& token) {
    if (token.route.size() != 1) return true;
    if (token.kind == JsonToken::Kind::Key) list.key = token.value.get<std::string>();
    if (token.kind == JsonToken::Kind::Open) list.opening = token.offset();
    if (token.kind == JsonToken::Kind::Close && text[list.opening] == '[') {
      list.closing = token.offset();
      if (std::ranges::find(kLongLists, list.key) != kLongLists.end()) lists.push_back(list);
    }
    return true;
  });
  if (failure) throw InputError(placeInText(text, failure->offset, name), failure->message);
  return lists;
}

// Whatever follows an emptied list keeps its line and column.
std::string withoutLongLists(std::string_view text, std::span<const LongList> lists) {
  std::string rest;
  std::size_t copied = 0;
  for (const LongList& list : lists) {
    rest += text.substr(copied, list.opening + 1 - copied);
    copied = list.closing;
    if (text.find('"', copied) == std::string_view::npos) continue;  // No member follows.
    const std::string_view inside = text.substr(list.opening + 1, copied - list.opening - 1);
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

TraceDocument::TraceDocument(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {
  longLists_ = findLongLists(text_, name_);
  std::string rest = withoutLongLists(text_, longLists_);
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
  const auto found = std::ranges::find(longLists_, key, &LongList::key);
  if (found == longLists_.end()) list.failToBe("a list");
  std::vector<std::int64_t> row;
  std::size_t at = skipJsonSpace(text_, found->opening + 1);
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
