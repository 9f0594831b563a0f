#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "app/dap/debuggee.h"
#include "app/dap/request.h"

namespace fragstep::dap {

// Shows variables and evaluates expressions, and keeps what each variablesReference stands for.
class ValueRequests {
 public:
  ValueRequests(Client& client, Debuggee& debuggee) : client_(client), debuggee_(debuggee) {}

  void scopes(Request& request);
  void variables(Request& request);
  void evaluate(Request& request);
  void forgetReferences() { expandables_.clear(); }  // References hold only until the next move.

 private:
  using Expandable = std::variant<std::vector<NamedValue>, NamedValue>;  // A scope, or a value with children.

  std::optional<Evaluation> evaluateHovered(const JsonNode& arguments, std::string_view expression);
  int referenceTo(Expandable expandable);
  Json describe(const NamedValue& value, const char* textKey, Radix radix, std::size_t maxLength);

  Client& client_;
  Debuggee& debuggee_;
  std::deque<Expandable> expandables_;
};

}  // namespace fragstep::dap
