#include "interpreter/engine/machine/executable.h"

#include <fmt/format.h>

#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/engine/lowering/passes.h"
#include "interpreter/engine/machine/bound_code.h"
#include "interpreter/engine/machine/step_audit.h"

namespace fragstep {

Executable::Executable(std::shared_ptr<const bytecode::Program> program, const LoweringOptions& options)
    : program_(std::move(program)), audit_(std::make_shared<const StepAudit>(program_, options)) {
  const Optimisations& optimisations = options.optimisations;
  lowering::Graph graph = lowering::buildGraph(*program_, options);
  if (optimisations.forwarding) lowering::removeDeadStores(graph);
  lowering::removeDeadValues(graph);
  lowering::findVaryingValues(graph, optimisations.uniformScalars);
  if (optimisations.fusion) lowering::fuseOperations(graph);
  const lowering::Allocation allocation = lowering::allocateRegisters(graph, optimisations.slotReuse);
  if (allocation.slots > 2 * limits::kProgramSlots) {
    throw InputError(
        "", fmt::format("the shader holds more than the limit of {} values at once", 2 * limits::kProgramSlots));
  }
  LoweredProgram lowered = lowering::emitSlotOps(std::move(graph), allocation, *program_);
  lowering::linkJumps(lowered);
  lowered_ = std::make_shared<const LoweredProgram>(std::move(lowered));
  boundCode_ = std::make_shared<const BoundCode>(lowered_);
}

std::shared_ptr<const BoundCode> Executable::boundCode() const {
  return boundCode_->isForCurrentTarget() ? boundCode_ : std::make_shared<const BoundCode>(lowered_);
}

}  // namespace fragstep
