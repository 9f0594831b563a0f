#include "interpreter/engine/machine/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/source/diagnostics.h"
#include "interpreter/engine/machine/lane_machine.h"

namespace fragstep {

OutOfSteps::OutOfSteps(const SourceSet& sources, Span span, std::uint64_t budget)
    : InputError(locate(
          {span,
           {.kind = ProblemKind::OutOfSteps,
            .message = fmt::format("this is still running after the limit of {} steps and may never end", budget)}},
          sources)),
      span_(span) {}

QuadResult runQuad(const Executable& executable, const Bindings& bindings, const RunOptions& options,
                   const QuadInputs& inputs, Observer* observer) {
  const BoundProgram program(executable);
  LaneMachine machine(program, bindings, options, observer);
  for (const InputSlot input : machine.inputs()) {
    if (input.slot < inputs.slots.size()) std::ranges::copy(inputs.slots[input.slot], input.words);
  }
  LaneMask quad;
  LaneMask helpers;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    quad.add(lane);
    if (inputs.helpers[static_cast<std::size_t>(lane)]) helpers.add(lane);
  }
  machine.run(quad, helpers);

  std::array<Colour, kLanes> colours{};
  if (const std::uint32_t picture = executable.program().pictureOutput; machine.hasOutput(picture)) {
    machine.readColours(picture, colours);
  }
  QuadResult result;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    result.colours[static_cast<std::size_t>(lane)] = colours[static_cast<std::size_t>(lane)];
    result.discarded[static_cast<std::size_t>(lane)] = machine.discarded().has(lane);
  }
  return result;
}

}  // namespace fragstep
