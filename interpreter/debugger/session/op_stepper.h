#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "interpreter/debugger/session/op_steps.h"
#include "interpreter/debugger/session/stepper.h"

namespace fragstep {

// Moves a cursor by single bytecode ops. Without the program there are no ops, and it moves by statements.
class OpStepper {
 public:
  OpStepper(TraceCursor& cursor, Stepper& stepper, std::shared_ptr<const TracedRun> run)
      : cursor_(cursor), stepper_(stepper), steps_(cursor.replay().sharedTrace(), std::move(run)) {}

  const std::vector<OpStep>& ofStep();  // The ops of the cursor's step. The first call runs the quad again.
  std::size_t next();                   // The index in ofStep() of the op that is about to run.
  void step(Heading heading = Heading::Forwards);

 private:
  TraceCursor& cursor_;
  Stepper& stepper_;
  OpSteps steps_;
};

}  // namespace fragstep
