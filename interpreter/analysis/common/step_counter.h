#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// Numbers one lane's steps as a trace does, and knows which statement each op belongs to.
class StepCounter {
 public:
  struct Statement {
    std::uint32_t pc = ir::kNone;  // The pc of the statement's TraceLine; kNone before the first statement.
    std::uint32_t step = 0;
  };

  static bool needs(bytecode::Op op) {
    return op == bytecode::Op::TraceLine || op == bytecode::Op::TraceEnter || op == bytecode::Op::TraceExit;
  }

  // Must be called for every op that the lane runs and that `needs` accepts.
  void see(bytecode::Op op, std::uint32_t pc) {
    if (op == bytecode::Op::TraceEnter) {
      callers_.push_back(current_);
    } else if (op == bytecode::Op::TraceExit) {
      // Ops after the outermost call belong to that call's last statement.
      if (callers_.back().pc != ir::kNone) current_ = callers_.back();
      callers_.pop_back();
      depth_ = callers_.empty() ? 0 : callers_.size() - 1;
    } else if (op == bytecode::Op::TraceLine && !callers_.empty()) {
      current_ = {pc, steps_++};
      depth_ = callers_.size() - 1;
    }
  }

  // Parameters are stored on behalf of the calling statement, and after a call that statement is current again.
  Statement current() const { return current_; }
  std::size_t depthOfStatement() const { return depth_; }  // 0 in the outermost call.

 private:
  Statement current_;
  std::vector<Statement> callers_;
  std::uint32_t steps_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace fragstep
