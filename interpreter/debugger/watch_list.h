#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/debugger/session/session.h"

namespace fragstep {

struct Watch {
  std::string expression;
  Evaluation evaluation;
};

// The watched expressions, and their values in a session's selected frame.
class WatchList {
 public:
  const std::vector<std::string>& expressions() const { return expressions_; }
  void replace(std::vector<std::string> expressions);
  void add(std::string expression);
  std::uint64_t revision() const { return revision_; }  // Changes with the expressions.

  void setSession(DebugSession* session);  // May be null.
  const std::vector<Watch>& values();

 private:
  std::vector<std::string> expressions_;
  std::uint64_t revision_ = 0;
  DebugSession* session_ = nullptr;
  std::vector<Watch> values_;
  std::optional<std::uint64_t> evaluatedAt_;  // The revision of the session's cursor that `values_` belong to.
};

}  // namespace fragstep
