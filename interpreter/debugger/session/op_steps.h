#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "interpreter/debugger/session/evaluator.h"

namespace fragstep {

struct StackEntry {
  ir::Scalar scalar = ir::Scalar::Float;
  std::array<ir::Word, kQuadLanes> words{};  // They mean something in the op's lanes only.
};

// A bytecode op that is about to run.
struct OpStep {
  std::uint32_t pc = 0;
  QuadMask lanes = 0;
  Position position = 0;          // Of the trace, before the op.
  std::vector<StackEntry> stack;  // The deepest first; of a tall stack, only the top.
};

// Finds the ops behind a trace's steps by running its quad again.
class OpSteps {
 public:
  OpSteps(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run);

  // What `lane` runs after its step number `step`, up to and including the next line event.
  const std::vector<OpStep>& of(int lane, std::size_t step, const std::stop_token& stop = {});

 private:
  std::shared_ptr<const Trace> trace_;
  std::shared_ptr<const TracedRun> run_;
  std::optional<Executable> executable_;
  int lane_ = -1;
  std::size_t firstStep_ = 0;
  std::vector<std::vector<OpStep>> steps_;  // Neighbouring steps are kept, as each run starts from the top.
};

}  // namespace fragstep
