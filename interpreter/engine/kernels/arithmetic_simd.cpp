#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/arithmetic_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/kernels/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {

KernelFunction chooseArithmetic(const SlotOp& op) {
  switch (static_cast<Primitive>(op.code)) {
#define X(name, ...) \
  case Primitive::name: return kernels::laneKernelFor<kernels::Arithmetic<Primitive::name>>(op);
    FRAGSTEP_ARITHMETIC_PRIMITIVES(X)
#undef X
    default: return nullptr;
  }
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseArithmetic);
KernelFunction arithmeticKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseArithmetic)(op); }

}  // namespace fragstep
#endif
