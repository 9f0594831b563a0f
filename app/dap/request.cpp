#include "app/dap/request.h"

#include <cstdint>
#include <limits>
#include <utility>

#include "core/support/error.h"

namespace fragstep::dap {

Request::Request(std::string text, Connection& connection)
    : connection_(&connection), bytes_(text.size()), arguments_(JsonNode::parse("{}", std::string(kRequestName))) {
  try {
    const JsonNode message = JsonNode::parse(std::move(text), std::string(kRequestName));
    id_.seq = message.at("seq").integer(0, std::int64_t{1} << 53);
    id_.command = message.at("command").string();
    if (message.at("type").string() != "request") message.at("type").failToBe("\"request\"");
    const std::optional<JsonNode> given = message.find("arguments");
    // Lua cannot tell an empty object from an empty list.
    if (given && !(given->isList() && given->value().empty())) arguments_ = *given;
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void Request::reply(Json body) {
  answered_ = true;
  connection_->respond(id_, std::move(body));
}

void Request::refuse(const std::string& message) {
  answered_ = true;
  connection_->refuse(id_, message);
}

bool flagIn(const JsonNode& object, std::string_view key, bool otherwise) {
  const std::optional<JsonNode> member = object.find(key);
  return member ? member->boolean() : otherwise;
}

std::string textIn(const JsonNode& object, std::string_view key) {
  const std::optional<JsonNode> member = object.find(key);
  return member ? member->string() : std::string();
}

std::optional<int> numberIn(const JsonNode& object, std::string_view key) {
  const std::optional<JsonNode> member = object.find(key);
  return member ? std::optional(numberOf(*member)) : std::nullopt;
}

std::vector<JsonNode> itemsIn(const JsonNode& object, std::string_view key) {
  const std::optional<JsonNode> member = object.find(key);
  return member ? member->items() : std::vector<JsonNode>();
}

int numberOf(const JsonNode& value) { return static_cast<int>(value.integer(0, std::numeric_limits<int>::max())); }

}  // namespace fragstep::dap
