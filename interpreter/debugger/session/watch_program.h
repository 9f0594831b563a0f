#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "interpreter/debugger/session/evaluator.h"

namespace fragstep {

// One expression, made into a program of its own: its variables are loaded from uniforms that hold the
// replayed values of the four lanes, and its value is reported to an observer.
class WatchProgram {
 public:
  // `module` is a copy of the traced one, to which the expression may have added. Throws InputError with the
  // reason where the expression cannot be evaluated in this trace.
  WatchProgram(ir::Module module, ir::Expr expr, const Replay& replay, const TracedRun* run);

  NamedValue evaluate(const Replay& replay, int lane,
                      const std::stop_token& stop);  // Without a name. Throws InputError.

 private:
  // Uniform words that stand for a variable.
  struct Feed {
    ir::VariableId variable = 0;
    ir::VariableId uniform = 0;
    int lane = -1;  // By default, the lane being evaluated.
  };

  ir::VariableId addFeed(ir::Module& module, ir::VariableId variable, int lane);
  ir::Expr loadReplayed(ir::Module& module, ir::VariableId variable);
  void feedLocals(ir::Module& module, ir::Expr& expr, ir::Block& loads);

  ir::Type type_;
  std::vector<ir::VariableId> locals_;  // The local variables that must be in scope.
  // A variable, and the children that lead to the value, for an expression that computes nothing.
  std::optional<std::vector<std::uint32_t>> route_;
  std::vector<Feed> feeds_;
  ir::VariableId laneInput_ = ir::kNone;
  std::optional<Executable> executable_;
  QuadInputs inputs_;
  Bindings bindings_;
  RunOptions options_;
};

}  // namespace fragstep
