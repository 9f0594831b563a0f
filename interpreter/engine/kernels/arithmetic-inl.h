// Included once for each instruction set.
#if defined(FRAGSTEP_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAGSTEP_ARITHMETIC_INL_H
#undef FRAGSTEP_ARITHMETIC_INL_H
#else
#define FRAGSTEP_ARITHMETIC_INL_H
#endif

#include <cmath>

#include "core/intrinsics/primitive.h"
#include "interpreter/engine/kernels/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fragstep::HWY_NAMESPACE::kernels {

template <class Mask>
HWY_INLINE Words fromMask(Mask mask) {
  return hn::VecFromMask(FloatTag(), hn::RebindMask(FloatTag(), mask));
}

template <bool kSigned, bool kRemainder>
HWY_INLINE ir::Word divideWords(ir::Word a, ir::Word b) {
  if (b == 0) return ir::kTrue;
  if (kSigned && b == ir::kTrue) return kRemainder ? 0 : 0 - a;  // INT_MIN / -1 would trap.
  using Integer = std::conditional_t<kSigned, std::int32_t, std::uint32_t>;
  const auto x = static_cast<Integer>(a);
  const auto y = static_cast<Integer>(b);
  return static_cast<ir::Word>(kRemainder ? x % y : x / y);
}

template <bool kSigned, bool kRemainder>
HWY_INLINE Words divideIntegers(Words a, Words b) {
  // Scalars arrive spread over a vector, and so do indices that neighbours share.
  const ir::Word firstLeft = hn::GetLane(asUints(a));
  const ir::Word firstRight = hn::GetLane(asUints(b));
  const Words unlike = hn::Or(hn::Xor(a, spreadWord(firstLeft)), hn::Xor(b, spreadWord(firstRight)));
  if (hn::AllTrue(IntTag(), hn::Eq(asInts(unlike), hn::Zero(IntTag()))))
    return spreadWord(divideWords<kSigned, kRemainder>(firstLeft, firstRight));
  HWY_ALIGN std::array<ir::Word, kVectorLanes> left{};
  HWY_ALIGN std::array<ir::Word, kVectorLanes> right{};
  hn::Store(asUints(a), UintTag(), left.data());
  hn::Store(asUints(b), UintTag(), right.data());
  for (std::size_t lane = 0; lane < kVectorLanes; ++lane)
    left[lane] = divideWords<kSigned, kRemainder>(left[lane], right[lane]);
  return asWords(hn::Load(UintTag(), left.data()));
}

HWY_INLINE Words floatToInt(Words a) {
  const Words limit = hn::Set(FloatTag(), 0x1p31f);
  const Words inRange = hn::IfThenElseZero(hn::Lt(hn::Abs(a), limit), a);
  const Words result = asWords(hn::ConvertTo(IntTag(), inRange));
  return hn::IfThenElse(hn::Ge(a, limit), spreadWord(0x7FFFFFFF),
                        hn::IfThenElse(hn::Le(a, hn::Neg(limit)), spreadWord(0x80000000), result));
}

HWY_INLINE Words floatToUint(Words a) {
  const Words limit = hn::Set(FloatTag(), 0x1p31f);
  const auto high = hn::Ge(a, limit);
  return hn::Xor(floatToInt(hn::Sub(a, hn::IfThenElseZero(high, limit))),
                 hn::IfThenElseZero(high, spreadWord(0x80000000)));
}

// Both halves convert exactly, so the sum rounds once.
HWY_INLINE Words uintToFloat(Words a) {
  const Words high = hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), hn::ShiftRight<16>(asUints(a))));
  const Words low = hn::ConvertTo(FloatTag(), asInts(hn::And(a, spreadWord(0xFFFF))));
  return hn::Add(hn::Mul(high, hn::Set(FloatTag(), 65536.0f)), low);
}

// Highway's portable rounding loses the sign of a zero, so targets with no instruction for it use <cmath>.
template <Primitive kPrimitive>
HWY_INLINE Words roundToWhole(Words a) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || (HWY_ARCH_X86 && HWY_TARGET > HWY_SSE4) || HWY_ARCH_ARM_V7
  HWY_ALIGN std::array<float, kVectorLanes> lanes{};
  hn::Store(a, FloatTag(), lanes.data());
  for (float& x : lanes) {
    if constexpr (kPrimitive == Primitive::Floor) x = std::floor(x);
    if constexpr (kPrimitive == Primitive::Ceil) x = std::ceil(x);
    if constexpr (kPrimitive == Primitive::Trunc) x = std::trunc(x);
    if constexpr (kPrimitive == Primitive::RoundEven) x = std::nearbyint(x);
  }
  return hn::Load(FloatTag(), lanes.data());
#else
  if constexpr (kPrimitive == Primitive::Floor) return hn::Floor(a);
  if constexpr (kPrimitive == Primitive::Ceil) return hn::Ceil(a);
  if constexpr (kPrimitive == Primitive::Trunc) return hn::Trunc(a);
  if constexpr (kPrimitive == Primitive::RoundEven) return hn::Round(a);
#endif
}

// A tie or a NaN gives `b`, which is just what x86's instructions do.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
HWY_INLINE Words lesserOrSecond(Words a, Words b) { return hn::Min(a, b); }
HWY_INLINE Words greaterOrSecond(Words a, Words b) { return hn::Max(a, b); }
#else
HWY_INLINE Words lesserOrSecond(Words a, Words b) { return hn::IfThenElse(hn::Lt(a, b), a, b); }
HWY_INLINE Words greaterOrSecond(Words a, Words b) { return hn::IfThenElse(hn::Gt(a, b), a, b); }
#endif

HWY_INLINE auto shiftCount(Words b) { return hn::And(b, spreadWord(31)); }

template <Primitive kPrimitive>
struct Arithmetic {
  static constexpr std::size_t kOperands = info(kPrimitive).operands;
  static constexpr bool kShort = info(kPrimitive).cost <= 2;

  static HWY_INLINE Words apply(Words a) {
    using P = Primitive;
    if constexpr (kPrimitive == P::Negate) return hn::Xor(a, spreadWord(0x80000000));
    if constexpr (kPrimitive == P::Abs) return hn::And(a, spreadWord(0x7FFFFFFF));
    if constexpr (kPrimitive == P::Sqrt) return hn::Sqrt(a);
    if constexpr (kPrimitive == P::Floor || kPrimitive == P::Ceil || kPrimitive == P::Trunc ||
                  kPrimitive == P::RoundEven) {
      return roundToWhole<kPrimitive>(a);
    }
    if constexpr (kPrimitive == P::FloatToInt) return floatToInt(a);
    if constexpr (kPrimitive == P::FloatToUint) return floatToUint(a);
    if constexpr (kPrimitive == P::IntToFloat) return hn::ConvertTo(FloatTag(), asInts(a));
    if constexpr (kPrimitive == P::UintToFloat) return uintToFloat(a);
  }

  static HWY_INLINE Words apply(Words a, Words b) {
    using P = Primitive;
    if constexpr (kPrimitive == P::Add) return hn::Add(a, b);
    if constexpr (kPrimitive == P::Subtract) return hn::Sub(a, b);
    if constexpr (kPrimitive == P::Multiply) return hn::Mul(a, b);
    if constexpr (kPrimitive == P::Divide) return hn::Div(a, b);
    if constexpr (kPrimitive == P::Min) return hn::IfThenElse(hn::IsNaN(a), b, lesserOrSecond(b, a));
    if constexpr (kPrimitive == P::Max) return hn::IfThenElse(hn::IsNaN(a), b, greaterOrSecond(b, a));
    if constexpr (kPrimitive == P::Less) return fromMask(hn::Lt(a, b));
    if constexpr (kPrimitive == P::LessEqual) return fromMask(hn::Le(a, b));
    if constexpr (kPrimitive == P::Equal) return fromMask(hn::Eq(a, b));
    if constexpr (kPrimitive == P::NotEqual) return fromMask(hn::Not(hn::Eq(a, b)));
    if constexpr (kPrimitive == P::AddInt) return asWords(hn::Add(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::SubtractInt) return asWords(hn::Sub(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::MultiplyInt) return asWords(hn::Mul(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::DivideInt) return divideIntegers<true, false>(a, b);
    if constexpr (kPrimitive == P::DivideUint) return divideIntegers<false, false>(a, b);
    if constexpr (kPrimitive == P::RemainderInt) return divideIntegers<true, true>(a, b);
    if constexpr (kPrimitive == P::RemainderUint) return divideIntegers<false, true>(a, b);
    if constexpr (kPrimitive == P::MinInt) return asWords(hn::Min(asInts(a), asInts(b)));
    if constexpr (kPrimitive == P::MaxInt) return asWords(hn::Max(asInts(a), asInts(b)));
    if constexpr (kPrimitive == P::MinUint) return asWords(hn::Min(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::MaxUint) return asWords(hn::Max(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::LessInt) return fromMask(hn::Lt(asInts(a), asInts(b)));
    if constexpr (kPrimitive == P::LessUint) return fromMask(hn::Lt(asUints(a), asUints(b)));
    if constexpr (kPrimitive == P::EqualInt) return fromMask(hn::Eq(asInts(a), asInts(b)));
    if constexpr (kPrimitive == P::And) return hn::And(a, b);
    if constexpr (kPrimitive == P::Or) return hn::Or(a, b);
    if constexpr (kPrimitive == P::Xor) return hn::Xor(a, b);
    if constexpr (kPrimitive == P::ShiftLeft) return asWords(hn::Shl(asUints(a), asUints(shiftCount(b))));
    if constexpr (kPrimitive == P::ShiftRightInt) return asWords(hn::Shr(asInts(a), asInts(shiftCount(b))));
    if constexpr (kPrimitive == P::ShiftRightUint) return asWords(hn::Shr(asUints(a), asUints(shiftCount(b))));
  }

  static HWY_INLINE Words apply(Words condition, Words ifTrue, Words ifFalse) {
    return selectWords(condition, ifTrue, ifFalse);
  }
};

}  // namespace fragstep::HWY_NAMESPACE::kernels
HWY_AFTER_NAMESPACE();

#endif
