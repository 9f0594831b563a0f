#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/math_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/intrinsics/math/math-inl.h"
#include "core/intrinsics/primitive.h"
#include "interpreter/engine/kernels/kernel-inl.h"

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

template <bool kScalar>
HWY_FLATTEN FRAGSTEP_KERNEL(sineAndCosine) {
  const Source<kScalar> angles(memory, op->operands[0]);
  std::byte* const sines = memory + op->result;
  std::byte* const cosines = memory + op->a;
  Words sine = angles.spread;
  Words cosine = angles.spread;
  if constexpr (kScalar) {
    math::SinCos(FloatTag(), angles.spread, sine, cosine);
    setWord(sines, hn::GetLane(asUints(sine)));
    setWord(cosines, hn::GetLane(asUints(cosine)));
  } else {
    forEachVector(state.groups, [&](std::size_t offset) HWY_ATTR {
      math::SinCos(FloatTag(), angles.at(offset), sine, cosine);
      storeWords(sine, sines + offset);
      storeWords(cosine, cosines + offset);
    });
  }
  FRAGSTEP_NEXT();
}

}  // namespace kernels

KernelFunction chooseMath(const SlotOp& op) {
  if (op.kernel == Kernel::SineAndCosine)
    return op.scalarResult ? kernels::sineAndCosine<true> : kernels::sineAndCosine<false>;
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
