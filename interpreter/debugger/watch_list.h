#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/debugger/background/session_tasks.h"

namespace fragstep {

struct Watch {
  std::string expression;
  Evaluation evaluation;
  bool pending = false;  // The value is still being computed, and the error is kEvaluating.
};

inline constexpr std::string_view kEvaluating = "evaluating…";

// An expression may call a function that loops for seconds.
Task<Evaluation> startEvaluation(SessionTasks& tasks, const std::string& expression, int frame = -1);

// The watched expressions, and their values in a session's selected frame.
class WatchList {
 public:
  explicit WatchList(SessionTasks& tasks) : tasks_(tasks) {}

  const std::vector<std::string>& expressions() const { return expressions_; }
  void replace(std::vector<std::string> expressions);
  void add(std::string expression);
  std::uint64_t revision() const { return revision_; }  // Changes with the expressions.

  void setSession(DebugSession* session);  // May be null.
  const std::vector<Watch>& values();
  bool poll();  // True if a pending value has arrived.

 private:
  void forgetValues();

  SessionTasks& tasks_;
  std::vector<Task<Evaluation>> evaluations_;  // Of `values_`.
  std::vector<std::string> expressions_;
  std::uint64_t revision_ = 0;
  DebugSession* session_ = nullptr;
  std::vector<Watch> values_;
  std::optional<std::uint64_t> evaluatedAt_;  // The revision of the session's cursor that `values_` belong to.
};

}  // namespace fragstep
