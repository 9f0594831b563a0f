#include "interpreter/debugger/watch_list.h"

#include <utility>

namespace fragstep {

Task<Evaluation> startEvaluation(SessionTasks& tasks, const std::string& expression, int frame) {
  return tasks.ask("= " + expression, [=](DebugSession& copy) { return copy.inspector().evaluate(expression, frame); });
}

void WatchList::replace(std::vector<std::string> expressions) {
  expressions_ = std::move(expressions);
  forgetValues();
}

void WatchList::add(std::string expression) {
  expressions_.push_back(std::move(expression));
  forgetValues();
}

void WatchList::setSession(DebugSession* session) {
  session_ = session;
  evaluatedAt_.reset();
  evaluations_.clear();
}

void WatchList::forgetValues() {
  setSession(session_);
  ++revision_;
}

bool WatchList::poll() {
  bool arrived = false;
  for (std::size_t index = 0; index < evaluations_.size(); ++index) {
    const Evaluation* evaluation = values_[index].pending ? evaluations_[index].result() : nullptr;
    if (evaluation == nullptr) continue;
    values_[index] = {expressions_[index], *evaluation};
    arrived = true;
  }
  return arrived;
}

const std::vector<Watch>& WatchList::values() {
  const std::uint64_t now = session_ != nullptr ? session_->cursor().revision() : 0;
  if (std::exchange(evaluatedAt_, now) == now) return values_;
  values_.clear();
  evaluations_.clear();
  for (const std::string& expression : expressions_) {
    const bool canRun = session_ != nullptr;
    values_.push_back({expression, {.error = canRun ? std::string(kEvaluating) : "no pixel is selected"}, canRun});
    if (canRun) evaluations_.push_back(startEvaluation(tasks_, expression));
  }
  poll();
  return values_;
}

}  // namespace fragstep
