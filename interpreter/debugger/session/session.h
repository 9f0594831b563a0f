#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <utility>

#include "interpreter/debugger/session/inspector.h"
#include "interpreter/debugger/session/line_values.h"
#include "interpreter/debugger/session/loop_navigator.h"
#include "interpreter/debugger/session/op_stepper.h"
#include "interpreter/debugger/session/seeks.h"
#include "interpreter/debugger/session/stepper.h"
#include "interpreter/debugger/session/trace_cursor.h"

namespace fragstep {

// One traced quad being debugged: a cursor in its trace, and the parts that move that cursor or read values there.
class DebugSession {
 public:
  // `run` is null for a trace without its program.
  DebugSession(const std::shared_ptr<const Trace>& trace, std::shared_ptr<const TracedRun> run,
               const std::stop_token& stop = {})
      : run_(std::move(run)), cursor_(trace, stop), evaluator_(trace, run_) {}
  // A second session in the same trace, which is quick to make and may go to another thread.
  DebugSession(const TraceCursor& cursor, std::shared_ptr<const TracedRun> run)
      : run_(std::move(run)), cursor_(cursor), evaluator_(cursor.replay().sharedTrace(), run_) {}
  DebugSession(const DebugSession&) = delete;
  DebugSession& operator=(const DebugSession&) = delete;

  const Trace& trace() const { return cursor_.trace(); }
  const TracedRun* run() const { return run_.get(); }
  const std::shared_ptr<const TracedRun>& sharedRun() const { return run_; }
  std::uint64_t number() const { return number_; }  // No other session has the same.
  void setControl(SearchControl control) {
    evaluator_.setStop(control.stop);
    cursor_.setControl(std::move(control));
  }

  TraceCursor& cursor() { return cursor_; }
  const TraceCursor& cursor() const { return cursor_; }
  Inspector& inspector() { return inspector_; }
  const Inspector& inspector() const { return inspector_; }
  Stepper& stepper() { return stepper_; }
  LoopNavigator& loops() { return loops_; }
  OpStepper& ops() { return ops_; }

 private:
  static inline std::atomic<std::uint64_t> sessions = 0;

  std::uint64_t number_ = ++sessions;
  std::shared_ptr<const TracedRun> run_;
  TraceCursor cursor_;
  Evaluator evaluator_;
  Inspector inspector_{cursor_, evaluator_, run_.get()};
  Stepper stepper_{cursor_, evaluator_, run_ != nullptr};
  LoopNavigator loops_{cursor_};
  OpStepper ops_{cursor_, stepper_, run_};
};

}  // namespace fragstep
