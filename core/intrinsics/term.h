#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/intrinsics/expansion.h"

// Lets expansions be written as formulas. Arithmetic and comparison operators act on floats, and bitwise
// operators on words; other integer operations are named. Rounding follows the brackets.
namespace fragstep::expansion {

struct Term {
  ScalarBuilder* builder = nullptr;
  ScalarId id = 0;

  // Constants, made by this term's builder.
  Term word(ir::Word bits) const { return {builder, builder->constant(bits)}; }
  Term real(float value) const { return word(std::bit_cast<ir::Word>(value)); }
};
using Terms = std::vector<Term>;

inline constexpr ir::Word kSignBit = 0x80000000U;
inline constexpr ir::Word kInfinityBits = 0x7F800000U;
inline constexpr ir::Word kNanBits = 0x7FC00000U;

template <class... Rest>
Term emit(Primitive primitive, Term first, Rest... rest) {
  const std::array ids{first.id, rest.id...};
  return {first.builder, first.builder->apply(primitive, ids)};
}

inline Term operator+(Term a, Term b) { return emit(Primitive::Add, a, b); }
inline Term operator-(Term a, Term b) { return emit(Primitive::Subtract, a, b); }
inline Term operator*(Term a, Term b) { return emit(Primitive::Multiply, a, b); }
inline Term operator/(Term a, Term b) { return emit(Primitive::Divide, a, b); }
inline Term operator-(Term a) { return emit(Primitive::Negate, a); }
inline Term operator+(Term a, float b) { return a + a.real(b); }
inline Term operator-(float a, Term b) { return b.real(a) - b; }
inline Term operator*(Term a, float b) { return a * a.real(b); }
inline Term operator/(Term a, float b) { return a / a.real(b); }
inline Term operator/(float a, Term b) { return b.real(a) / b; }

inline Term operator<(Term a, Term b) { return emit(Primitive::Less, a, b); }
inline Term operator<=(Term a, Term b) { return emit(Primitive::LessEqual, a, b); }
inline Term operator<(Term a, float b) { return a < a.real(b); }
inline Term operator<=(Term a, float b) { return a <= a.real(b); }
inline Term operator>(Term a, float b) { return a.real(b) < a; }
inline Term operator>=(Term a, float b) { return a.real(b) <= a; }
inline Term equal(Term a, Term b) { return emit(Primitive::Equal, a, b); }
inline Term isZero(Term a) { return equal(a, a.real(0)); }

inline Term operator&(Term a, Term b) { return emit(Primitive::And, a, b); }
inline Term operator|(Term a, Term b) { return emit(Primitive::Or, a, b); }
inline Term operator^(Term a, Term b) { return emit(Primitive::Xor, a, b); }
inline Term operator~(Term a) { return a ^ a.word(ir::kTrue); }
inline Term operator&(Term a, ir::Word b) { return a & a.word(b); }
inline Term operator<<(Term a, ir::Word count) { return count == 0 ? a : emit(Primitive::ShiftLeft, a, a.word(count)); }
inline Term operator>>(Term a, ir::Word count) {
  return count == 0 ? a : emit(Primitive::ShiftRightUint, a, a.word(count));
}

inline Term addInt(Term a, Term b) { return emit(Primitive::AddInt, a, b); }
inline Term subtractInt(Term a, Term b) { return emit(Primitive::SubtractInt, a, b); }
inline Term multiplyInt(Term a, Term b) { return emit(Primitive::MultiplyInt, a, b); }
inline Term isZeroInt(Term a) { return emit(Primitive::EqualInt, a, a.word(0)); }
inline Term isNegativeInt(Term a) { return emit(Primitive::LessInt, a, a.word(0)); }
inline Term exceedsUint(Term a, ir::Word most) { return emit(Primitive::LessUint, a.word(most), a); }

inline Term select(Term condition, Term ifTrue, Term ifFalse) {
  return emit(Primitive::Select, condition, ifTrue, ifFalse);
}
inline Term absolute(Term a) { return emit(Primitive::Abs, a); }
inline Term squareRoot(Term a) { return emit(Primitive::Sqrt, a); }
inline Term clamp(Term x, float low, float high) {
  return emit(Primitive::Min, emit(Primitive::Max, x, x.real(low)), x.real(high));
}

// `terms` must not be empty.
inline Term reduce(Primitive primitive, const Terms& terms) {
  Term result = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) result = emit(primitive, result, terms[i]);
  return result;
}

}  // namespace fragstep::expansion
