#include "interpreter/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/kernels/math_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/intrinsics/primitive.h"
#include "interpreter/kernels/kernel-inl.h"
#include "interpreter/math/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

#define X(name, operands, ...)                          \
  struct name##Function {                               \
    static constexpr std::size_t kOperands = operands;  \
    static constexpr bool kShort = false;               \
    template <class... Operands>                        \
    static HWY_INLINE Words apply(Operands... values) { \
      return math::name(FloatTag(), values...);         \
    }                                                   \
  };
FRAGSTEP_MATH_PRIMITIVES(X)
#undef X

}  // namespace kernels

KernelFunction chooseMath(const SlotOp& op) {
  switch (static_cast<Primitive>(op.code)) {
#define X(name, ...) \
  case Primitive::name: return kernels::laneKernelFor<kernels::name##Function>(op);
    FRAGSTEP_MATH_PRIMITIVES(X)
#undef X
    default: return nullptr;
  }
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseMath);
KernelFunction mathKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseMath)(op); }

}  // namespace fragstep
#endif
