#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fragstep {

// The scalar operations that every operator and built-in is made of. Each has one result for every
// input, the same on every CPU. Comparisons give 0 or ir::kTrue. `cost` is in additions.
// clang-format off
#define FRAGSTEP_ARITHMETIC_PRIMITIVES(X) /* name, operands, cost, gives a float */                        \
  X(Add, 2, 1, true) X(Subtract, 2, 1, true) X(Multiply, 2, 1, true) X(Divide, 2, 4, true)                 \
  X(Min, 2, 1, true) X(Max, 2, 1, true) /* Drop a NaN on either side; a tie gives the first operand. */    \
  X(Negate, 1, 1, true) X(Abs, 1, 1, true) X(Sqrt, 1, 5, true)                                             \
  X(Floor, 1, 1, true) X(Ceil, 1, 1, true) X(Trunc, 1, 1, true) X(RoundEven, 1, 1, true)                   \
  X(Less, 2, 1, false) X(LessEqual, 2, 1, false) X(Equal, 2, 1, false) X(NotEqual, 2, 1, false)            \
  X(AddInt, 2, 1, false) X(SubtractInt, 2, 1, false) X(MultiplyInt, 2, 1, false) /* These wrap. */         \
  X(DivideInt, 2, 8, false) X(DivideUint, 2, 8, false) /* x / 0 is all ones; INT_MIN / -1 is INT_MIN. */   \
  X(RemainderInt, 2, 8, false) X(RemainderUint, 2, 8, false) /* As in C; x % 0 is all ones. */             \
  X(MinInt, 2, 1, false) X(MaxInt, 2, 1, false) X(MinUint, 2, 1, false) X(MaxUint, 2, 1, false)            \
  X(LessInt, 2, 1, false) X(LessUint, 2, 1, false) X(EqualInt, 2, 1, false)                                \
  X(And, 2, 1, false) X(Or, 2, 1, false) X(Xor, 2, 1, false)                                               \
  X(ShiftLeft, 2, 1, false) X(ShiftRightInt, 2, 1, false) X(ShiftRightUint, 2, 1, false) /* Count & 31. */ \
  X(FloatToInt, 1, 1, false)  /* Truncates and saturates; NaN gives 0. */                                  \
  X(FloatToUint, 1, 2, false) /* Likewise, but a negative value converts as an int. */                     \
  X(IntToFloat, 1, 1, true) X(UintToFloat, 1, 2, true)                                                     \
  X(Select, 3, 1, false) /* condition, if true, if false */

#define FRAGSTEP_MATH_PRIMITIVES(X) /* Special values are those of <cmath>. */ \
  X(Sin, 1, 12, true) X(Cos, 1, 12, true) X(Tan, 1, 16, true)            \
  X(Asin, 1, 16, true) X(Acos, 1, 16, true) X(Atan, 1, 14, true) X(Atan2, 2, 18, true)                     \
  X(Sinh, 1, 18, true) X(Cosh, 1, 16, true) X(Tanh, 1, 16, true)                                           \
  X(Asinh, 1, 24, true) X(Acosh, 1, 24, true) X(Atanh, 1, 20, true)                                        \
  X(Exp, 1, 10, true) X(Exp2, 1, 8, true) X(Log, 1, 12, true) X(Log2, 1, 12, true) X(Pow, 2, 24, true)     \
  X(FloatToHalf, 1, 6, false) /* To the low 16 bits, rounding to nearest even. */                          \
  X(HalfToFloat, 1, 4, true)  /* From the low 16 bits. */

// Differences across the 2x2 quad. Where a lane of the usual pair is masked off they use the quad's
// other pair, and where that has one masked off too they give 0.
#define FRAGSTEP_QUAD_PRIMITIVES(X) \
  X(DxFine, 1, 2, true) X(DyFine, 1, 2, true) X(DxCoarse, 1, 2, true) X(DyCoarse, 1, 2, true)

#define FRAGSTEP_PRIMITIVES(ARITHMETIC, MATH, QUAD) \
  FRAGSTEP_ARITHMETIC_PRIMITIVES(ARITHMETIC) FRAGSTEP_MATH_PRIMITIVES(MATH) FRAGSTEP_QUAD_PRIMITIVES(QUAD)
// clang-format on

#define X(name, operands, cost, givesFloat) name,
enum class Primitive : std::uint8_t { FRAGSTEP_PRIMITIVES(X, X, X) };
#undef X

enum class PrimitiveFamily : std::uint8_t { Arithmetic, Math, Quad };

struct PrimitiveInfo {
  std::string_view name;
  int operands;
  int cost;
  bool givesFloat;
  PrimitiveFamily family;
};

#define ARITHMETIC(name, ...) PrimitiveInfo{#name, __VA_ARGS__, PrimitiveFamily::Arithmetic},
#define MATH(name, ...) PrimitiveInfo{#name, __VA_ARGS__, PrimitiveFamily::Math},
#define QUAD(name, ...) PrimitiveInfo{#name, __VA_ARGS__, PrimitiveFamily::Quad},
inline constexpr std::array kPrimitives{FRAGSTEP_PRIMITIVES(ARITHMETIC, MATH, QUAD)};
#undef ARITHMETIC
#undef MATH
#undef QUAD

constexpr const PrimitiveInfo& info(Primitive primitive) { return kPrimitives[static_cast<std::size_t>(primitive)]; }
constexpr bool isMath(Primitive primitive) { return info(primitive).family == PrimitiveFamily::Math; }
constexpr bool readsQuad(Primitive primitive) { return info(primitive).family == PrimitiveFamily::Quad; }

}  // namespace fragstep
