#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "interpreter/trace/replay/named_value.h"
#include "interpreter/trace/replay/replay.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep {

struct Evaluation {
  std::optional<NamedValue> value;
  std::string error;  // Where there is no value.

  bool operator==(const Evaluation&) const = default;
};

// Evaluates expressions over replayed values, with the real front end and on the whole quad, so that calls
// and derivatives work. Nothing that it runs changes the trace.
class Evaluator {
 public:
  Evaluator(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run);  // `run` may be null.
  ~Evaluator();

  void setStop(std::stop_token stop) { stop_ = std::move(stop); }  // An evaluation then throws Cancelled.

  // In the scope of `frame` of `lane`, with the values of `valuesLane`, by default the same.
  Evaluation evaluate(std::string_view text, const Replay& replay, int lane, int frame, int valuesLane = -1);
  // An expression of the program's own module.
  Evaluation evaluate(const ir::Expr& expr, const Replay& replay, int lane);

 private:
  struct Cache;

  std::shared_ptr<const Trace> trace_;
  std::shared_ptr<const TracedRun> run_;
  std::unique_ptr<Cache> cache_;
  std::stop_token stop_;
};

}  // namespace fragstep
