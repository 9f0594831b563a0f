#include "interpreter/analysis/scan/position_watcher.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fragstep {

PositionWatcher::PositionWatcher(const bytecode::Program& program) : program_(program) {
  const std::uint32_t position = bytecode::findOutput(program, ir::Output::Role::Position);
  if (position == ir::kNone) return;
  outputPc_ = program.outputs[position].lastPc;
  for (std::uint32_t pc = program.outputs[position].firstPc; pc < outputPc_; ++pc) {
    if (program.code[pc].op == bytecode::Op::Load) variable_ = program.addresses[program.code[pc].index()].variable;
  }
}

bool PositionWatcher::needs(std::uint32_t pc) const {
  const bytecode::Instruction& instruction = program_.code[pc];
  return pc == outputPc_ ||
         (instruction.op == bytecode::Op::Store && program_.addresses[instruction.index()].variable == variable_);
}

void PositionWatcher::see(const Observation& seen, Observer& observer) {
  if (!needs(seen.pc)) return;
  if (seen.pc != outputPc_) return lastStores_.see(seen);
  const auto isNotFinite = [&](int lane) {
    const auto isFinite = [lane](LaneValues values) { return std::isfinite(std::bit_cast<float>(values[lane])); };
    return !std::ranges::all_of(seen.popped, isFinite);
  };
  for (const auto& [pc, lanes] : lastStores_.blame(seen.lanes, isNotFinite)) {
    observer.fault({FaultKind::NanOutput,
                    pc,
                    lanes,
                    "the position is not finite, so the vertex's primitives are not drawn",
                    "follow the position back with Why, and mend what makes the NaN or the infinity",
                    {}});
  }
}

}  // namespace fragstep
