#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "app/dap/connection.h"
#include "app/dap/source_map.h"

namespace fragstep::dap {

// The editor at the other end: where events go, and how it names sources and counts lines.
class Client {
 public:
  explicit Client(Connection& connection) : connection_(connection) {}

  SourceMap& sources() { return sources_; }
  void notify(std::string_view event, Json body);
  // Writes a line in the editor's debug console. `place` is what SourceMap::place gives.
  void say(std::string_view category, std::string text, Json place = Json::object());

 private:
  Connection& connection_;
  SourceMap sources_;
};

}  // namespace fragstep::dap
