#include "core/source/json_node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/source/diagnostics.h"
#include "core/source/json_scanner.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"

namespace fragstep {

namespace {

// Old Shadertoy exports and some generators put numbers in quotes.
Json unquotedNumber(const Json& value) {
  if (value.is_number()) return value;
  Json number;
  const auto take = [&](const JsonToken& token) {
    number = token.value;
    return number.is_number();
  };
  return value.is_string() && !scanJson(value.get_ref<const std::string&>(), take) ? number : Json();
}

}  // namespace

struct JsonNode::Document {
  std::string text;
  std::string name;
  Json root;
};

JsonNode JsonNode::parse(std::string text, std::string name) {
  Json root = parseJson(text, name);
  JsonNode node;
  node.document_ = std::make_shared<const Document>(Document{std::move(text), std::move(name), std::move(root)});
  node.value_ = &node.document_->root;
  return node;
}

JsonNode JsonNode::child(std::size_t index, const Json& value, std::string key) const {
  JsonNode node;
  node.document_ = document_;
  node.route_ = route_;
  node.value_ = &value;
  node.route_.push_back(index);
  node.key_ = std::move(key);
  return node;
}

const std::string& JsonNode::fileName() const { return document_->name; }

std::string JsonNode::pointer() const {
  Json::json_pointer path;
  const Json* parent = &document_->root;
  for (const std::size_t index : route_) {
    const auto next = std::next(parent->begin(), static_cast<std::ptrdiff_t>(index));
    path.push_back(parent->is_object() ? next.key() : std::to_string(index));
    parent = &*next;
  }
  return path.to_string();
}

bool JsonNode::isObject() const { return value_->is_object(); }
bool JsonNode::isList() const { return value_->is_array(); }
bool JsonNode::isString() const { return value_->is_string(); }

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
  if (!isObject()) failToBe("an object");
  std::size_t index = 0;
  for (const auto& [name, member] : value_->get_ref<const Json::object_t&>()) {
    if (name == key && !member.is_null()) return child(index, member, name);
    ++index;
  }
  return std::nullopt;
}

JsonNode JsonNode::at(std::string_view key) const {
  if (std::optional<JsonNode> member = find(key)) return *member;
  fail(fmt::format("'{}' is missing", key));
}

std::vector<JsonNode> JsonNode::members() const {
  if (!isObject()) failToBe("an object");
  if (value_->size() > limits::kJsonItems) fail(fmt::format("more keys than the limit of {}", limits::kJsonItems));
  std::vector<JsonNode> nodes;
  for (const auto& [name, member] : value_->get_ref<const Json::object_t&>()) {
    nodes.push_back(child(nodes.size(), member, name));
  }
  return nodes;
}

std::vector<JsonNode> JsonNode::items() const {
  if (!isList()) failToBe("a list");
  if (value_->size() > limits::kJsonItems) fail(fmt::format("more items than the limit of {}", limits::kJsonItems));
  std::vector<JsonNode> nodes;
  // Each item holds a copy, so a huge key would be multiplied.
  const std::string shortKey = key_.substr(0, limits::kTokenBytes);
  for (const Json& item : *value_) nodes.push_back(child(nodes.size(), item, shortKey));
  return nodes;
}

void JsonNode::allowKeys(std::initializer_list<std::string_view> keys) const {
  for (const JsonNode& member : members()) {
    if (std::ranges::find(keys, member.key()) != keys.end()) continue;
    const std::string_view closest = closestName(member.key(), {keys.begin(), keys.size()});
    member.fail(fmt::format("unknown key '{:.60}'", member.key()) +
                (closest.empty() ? "" : fmt::format("; did you mean '{}'?", closest)));
  }
}

const std::string& JsonNode::string() const {
  if (!isString()) failToBe("a string");
  return value_->get_ref<const std::string&>();
}

bool JsonNode::boolean() const {
  if (!value_->is_boolean()) failToBe("true or false");
  return value_->get<bool>();
}

double JsonNode::number() const {
  if (const Json number = unquotedNumber(*value_); number.is_number()) return number.get<double>();
  if (const std::optional<float> special = floatFromJson(*value_)) return *special;
  failToBe("a number");
}

std::int64_t JsonNode::integer(std::int64_t least, std::int64_t most) const {
  if (const Json number = unquotedNumber(*value_); number.is_number()) {
    const double wide = number.get<double>();
    if (wide == std::floor(wide) && wide >= static_cast<double>(least) && wide <= static_cast<double>(most)) {
      return number.get<std::int64_t>();
    }
  }
  failToBe(fmt::format("a whole number from {} to {}", least, most));
}

void JsonNode::fail(const std::string& message) const {
  throw InputError(placeInText(document_->text, findJsonValue(document_->text, route_), document_->name), message);
}

void JsonNode::failToBe(std::string_view wanted) const {
  std::string found = isObject() ? "an object" : "a list";
  if (!value_->is_structured()) found = fmt::format("{:.60}", compactJson(*value_));
  fail(fmt::format("{} must be {}, but is {}", key_.empty() ? "this value" : "'" + key_ + "'", wanted, found));
}

}  // namespace fragstep
