#include "interpreter/engine/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interpreter/engine/kernels/fused_simd.cpp"
#include <hwy/foreach_target.h>

#include "interpreter/engine/kernels/arithmetic-inl.h"
#include "interpreter/engine/kernels/fused_ops.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace kernels {

template <std::size_t kCode>
struct Fused {
  static constexpr std::string_view kPattern = kFusedOps[kCode];
  static constexpr std::size_t kOperands = operandCountOf(kPattern);
  static constexpr bool kShort = kPattern.find_first_of("/q") == std::string_view::npos;

  template <std::size_t kAt>
  static HWY_INLINE Words subtree(const std::array<Words, kOperands>& operands) {
    constexpr auto kPrimitive = primitiveOfSymbol(kPattern[kAt]);
    if constexpr (!kPrimitive) {
      return operands[operandOfSymbol(kPattern[kAt])];
    } else {
      using Step = Arithmetic<*kPrimitive>;
      const Words first = subtree<kAt + 1>(operands);
      constexpr std::size_t kSecond = endOfSubtree(kPattern, kAt + 1);
      if constexpr (kPattern[kAt] == 's') {
        return Step::apply(first, first);
      } else if constexpr (Step::kOperands == 1) {
        return Step::apply(first);
      } else if constexpr (Step::kOperands == 2) {
        return Step::apply(first, subtree<kSecond>(operands));
      } else {
        return Step::apply(first, subtree<kSecond>(operands), subtree<endOfSubtree(kPattern, kSecond)>(operands));
      }
    }
  }

  template <class... Operands>
  static HWY_INLINE Words apply(Operands... operands) {
    return subtree<0>({operands...});
  }
};

template <std::size_t... kCodes>
KernelFunction fusedKernelAmong(std::size_t code, std::index_sequence<kCodes...> /*all*/) {
  static constexpr std::array<KernelFunction, sizeof...(kCodes)> kKernels{
      laneKernel<Fused<kCodes>, scalarOperandsOf(kFusedOps[kCodes])>...};
  return kKernels[code];
}

}  // namespace kernels

KernelFunction chooseFused(const SlotOp& op) {
  return kernels::fusedKernelAmong(op.code, std::make_index_sequence<kFusedOps.size()>());
}

}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(chooseFused);
KernelFunction fusedKernel(const SlotOp& op) { return HWY_DYNAMIC_DISPATCH(chooseFused)(op); }

}  // namespace fragstep
#endif
