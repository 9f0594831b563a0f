#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep {

// Numbers one lane's steps as a trace does, and knows which statement each op belongs to.
class StepCounter {
 public:
  struct Statement {
    std::uint32_t pc = ir::kNone;  // Of its TraceLine; kNone before the first.
    std::uint32_t step = 0;
  };

  static bool needs(bytecode::Op op) {
    return op == bytecode::Op::TraceLine || op == bytecode::Op::TraceEnter || op == bytecode::Op::TraceExit;
  }

  // Give it every op that it `needs` and the lane runs.
  void see(bytecode::Op op, std::uint32_t pc) {
    if (op == bytecode::Op::TraceEnter) {
      callers_.push_back(current_);
    } else if (op == bytecode::Op::TraceExit) {
      // What follows the outermost call stays with its last statement.
      if (callers_.back().pc != ir::kNone) current_ = callers_.back();
      callers_.pop_back();
      depth_ = callers_.empty() ? 0 : callers_.size() - 1;
    } else if (op == bytecode::Op::TraceLine && !callers_.empty()) {
      current_ = {pc, steps_++};
      depth_ = callers_.size() - 1;
    }
  }

  // Parameters are stored on behalf of the calling statement, and after a call the caller's is current again.
  Statement current() const { return current_; }
  std::size_t depthOfStatement() const { return depth_; }  // 0 in the outermost call.

 private:
  Statement current_;
  std::vector<Statement> callers_;
  std::uint32_t steps_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace fragstep
