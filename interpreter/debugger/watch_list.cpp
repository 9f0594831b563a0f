#include "interpreter/debugger/watch_list.h"

#include <utility>

namespace fragstep {

void WatchList::replace(std::vector<std::string> expressions) {
  expressions_ = std::move(expressions);
  evaluatedAt_.reset();
  ++revision_;
}

void WatchList::add(std::string expression) {
  expressions_.push_back(std::move(expression));
  evaluatedAt_.reset();
  ++revision_;
}

void WatchList::setSession(DebugSession* session) {
  session_ = session;
  evaluatedAt_.reset();
}

const std::vector<Watch>& WatchList::values() {
  const std::uint64_t now = session_ != nullptr ? session_->cursor().revision() : 0;
  if (std::exchange(evaluatedAt_, now) == now) return values_;
  values_.clear();
  for (const std::string& expression : expressions_) {
    values_.push_back({expression, session_ != nullptr ? session_->inspector().evaluate(expression)
                                                       : Evaluation{.error = "no pixel is selected"}});
  }
  return values_;
}

}  // namespace fragstep
