#define FRAGSTEP_PAIRS_GROUPS
#include "interpreter/engine/kernels/targets.h"
#include "tests/core/intrinsics/math/apply_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/intrinsics/math/apply_math_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/intrinsics/math/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE {
namespace {

math::Floats applyToVector(Primitive primitive, math::Floats a, math::Floats b) {
#define OPERANDS_1 a
#define OPERANDS_2 a, b
#define X(name, operands, cost, givesFloat) \
  case Primitive::name: return math::name(math::FloatTag(), OPERANDS_##operands);
  switch (primitive) {
    FRAGSTEP_MATH_PRIMITIVES(X)
    default: return a;
  }
#undef X
}

void applyInPlace(Primitive primitive, std::vector<float>& first, const std::vector<float>& second) {
  namespace hn = hwy::HWY_NAMESPACE;
  const math::FloatTag tag;
  for (std::size_t at = 0; at < first.size(); at += hn::Lanes(tag)) {
    hn::StoreU(applyToVector(primitive, hn::LoadU(tag, &first[at]), hn::LoadU(tag, &second[at])), tag, &first[at]);
  }
}

}  // namespace
}  // namespace fragstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fragstep {

HWY_EXPORT(applyInPlace);

std::vector<float> test::applyMath(Primitive primitive, std::vector<float> first, std::vector<float> second) {
  const std::size_t count = first.size();
  first.resize((count + 15) / 16 * 16, 1);
  second.resize(first.size(), 1);
  HWY_DYNAMIC_DISPATCH(applyInPlace)(primitive, first, second);
  first.resize(count);
  return first;
}

}  // namespace fragstep
#endif
