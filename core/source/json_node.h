#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/json.h"

namespace fragstep {

// A value in a parsed file. Asking for the wrong type throws an InputError with the value's line and column.
class JsonNode {
 public:
  static JsonNode parse(std::string text, std::string name);

  const Json& value() const { return *value_; }
  const std::string& key() const { return key_; }  // A list's items have the key of the list.
  const std::string& fileName() const;
  std::string pointer() const;  // Such as "/passes/1/code".
  bool isObject() const;
  bool isList() const;
  bool isString() const;

  std::optional<JsonNode> find(std::string_view key) const;  // Nothing if the member is absent or null.
  JsonNode at(std::string_view key) const;
  std::vector<JsonNode> members() const;
  std::vector<JsonNode> items() const;
  // Refuses any other key, with a suggestion.
  void allowKeys(std::initializer_list<std::string_view> keys) const;

  const std::string& string() const;
  bool boolean() const;
  double number() const;  // Also "nan", "inf" and "-inf". Here and for integer(), a number may be in quotes.
  std::int64_t integer(std::int64_t least, std::int64_t most) const;

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void failToBe(std::string_view wanted) const;  // "'size' must be WANTED, but is ..."

 private:
  struct Document;
  JsonNode child(std::size_t index, const Json& value, std::string key) const;

  std::shared_ptr<const Document> document_;
  const Json* value_ = nullptr;
  std::vector<std::size_t> route_;
  std::string key_;
};

}  // namespace fragstep
