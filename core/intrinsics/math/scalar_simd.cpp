// Every instruction set gives the same bits, so this file is compiled for the baseline alone.
#include <bit>
#include <stdexcept>

#include "core/intrinsics/math/math-inl.h"
#include "core/intrinsics/math/scalar.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::math {

ir::Word applyToWords(Primitive primitive, ir::Word first, ir::Word second) {
  const Floats x = fromBits(splatInt(std::bit_cast<std::int32_t>(first)));
  const Floats y = fromBits(splatInt(std::bit_cast<std::int32_t>(second)));
  switch (primitive) {
#define FRAGSTEP_OPERANDS_1 x
#define FRAGSTEP_OPERANDS_2 x, y
#define X(name, operands, ...) \
  case Primitive::name:        \
    return std::bit_cast<ir::Word>(hn::GetLane(bitsOf(name(FloatTag(), FRAGSTEP_OPERANDS_##operands))));
    FRAGSTEP_MATH_PRIMITIVES(X)
#undef X
    default: throw std::logic_error("not a maths primitive");
  }
}

}  // namespace fragstep::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

namespace fragstep {

ir::Word evaluateMath(Primitive primitive, ir::Word first, ir::Word second) {
  return HWY_NAMESPACE::math::applyToWords(primitive, first, second);
}

}  // namespace fragstep
