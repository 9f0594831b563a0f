#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/dap/connection.h"
#include "core/source/json_node.h"

namespace fragstep::dap {

// A message from the client, which gets exactly one response.
class Request {
 public:
  Request(std::string text, Connection& connection);

  const RequestId& id() const { return id_; }
  std::size_t bytes() const { return bytes_; }
  const std::string& problem() const { return problem_; }  // Why the message is no valid request; else empty.
  const JsonNode& arguments() const { return arguments_; }

  bool answered() const { return answered_; }
  void reply(Json body = {});
  void refuse(const std::string& message);

 private:
  Connection* connection_;
  std::size_t bytes_;
  RequestId id_;
  std::string problem_;
  JsonNode arguments_;
  bool answered_ = false;
};

// The name that errors inside a message give as their file.
inline constexpr std::string_view kRequestName = "<request>";

// Optional members. Each throws InputError for a value of the wrong type.
bool flagIn(const JsonNode& object, std::string_view key, bool otherwise = false);
std::string textIn(const JsonNode& object, std::string_view key);
std::optional<int> numberIn(const JsonNode& object, std::string_view key);  // Whole, and not negative.
std::vector<JsonNode> itemsIn(const JsonNode& object, std::string_view key);

int numberOf(const JsonNode& value);

}  // namespace fragstep::dap
