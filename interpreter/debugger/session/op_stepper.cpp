#include "interpreter/debugger/session/op_stepper.h"

#include <algorithm>

namespace fragstep {

const std::vector<OpStep>& OpStepper::ofStep() {
  static const std::vector<OpStep> kNoOps;
  return cursor_.index().steps().empty() ? kNoOps : steps_.of(cursor_.lane(), cursor_.step(), cursor_.control().stop);
}

std::size_t OpStepper::next() {
  if (cursor_.stop().op) return *cursor_.stop().op;
  const std::vector<OpStep>& ops = ofStep();
  if (ops.empty()) return 0;
  const auto found = std::ranges::lower_bound(ops, cursor_.position(), {}, &OpStep::position);
  return std::min(static_cast<std::size_t>(found - ops.begin()), ops.size() - 1);
}

void OpStepper::step(Heading heading) {
  if (ofStep().empty()) return stepper_.stepInto(heading);
  std::size_t op = next();
  if (heading == Heading::Forwards && ++op == ofStep().size()) return cursor_.seekStep(cursor_.step() + 1);
  if (heading == Heading::Backwards) {
    if (op == 0 && cursor_.step() == 0) return;
    if (op == 0) cursor_.seekStep(cursor_.step() - 1);
    if (ofStep().empty()) return;
    op = (op == 0 ? ofStep().size() : op) - 1;
  }
  cursor_.seek(ofStep()[op].position, {.op = op});
}

}  // namespace fragstep
