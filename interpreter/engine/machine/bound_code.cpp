#include "interpreter/engine/machine/bound_code.h"

#include <utility>

#include "interpreter/engine/assembler/machine_code.h"
#include "interpreter/engine/assembler/scratch.h"
#include "interpreter/engine/machine/simd_target.h"

namespace fragstep {
namespace {

KernelFunction kernelFor(const SlotOp& op) {
  switch (familyOf(op.kernel)) {
    case KernelFamily::Fused: return fusedKernel(op);
    case KernelFamily::Altered: return alteredKernel(op);
    case KernelFamily::Math: return mathKernel(op);
    case KernelFamily::Memory: return memoryKernel(op);
    case KernelFamily::Control: return controlKernel(op);
    case KernelFamily::Primitive: break;
  }
  const auto primitive = static_cast<Primitive>(op.code);
  if (readsQuad(primitive)) return quadKernel(op);
  return isMath(primitive) ? mathKernel(op) : arithmeticKernel(op);
}

std::vector<BoundOp> bindOps(const std::vector<SlotOp>& ops) {
  std::vector<BoundOp> bound;
  bound.reserve(ops.size());
  for (const SlotOp& op : ops) bound.push_back({kernelFor(op), op.result, op.operands, op.a, op.b});
  return bound;
}

}  // namespace

BoundCode::BoundCode(std::shared_ptr<const LoweredProgram> program)
    : program_(std::move(program)),
      targetChanges_(simdTargetChanges()),
      prologue_(bindOps(program_->prologue)),
      ops_(bindOps(program_->ops)) {}

bool BoundCode::isForCurrentTarget() const { return targetChanges_ == simdTargetChanges(); }

const BoundOp* BoundCode::opsForRun(std::uint32_t coldRuns) const {
  if (const BoundOp* const hot = hotOps_.load(std::memory_order_acquire)) return hot;
  if (runs_++ < coldRuns || isTaken_.test_and_set()) return ops();
  if constexpr (assembler::kIsBuiltIn) machineCode_ = assembler::assemble(*program_, ops_);
  return hotOps_ = machineCode_ ? machineCode_.get() : ops();
}

std::uint32_t BoundCode::memoryBytes() const {
  return assembler::kIsBuiltIn ? assembler::Scratch(program_->memoryBytes).end : program_->memoryBytes;
}

}  // namespace fragstep
