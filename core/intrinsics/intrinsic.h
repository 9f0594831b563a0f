#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fragstep {

// Every operator and built-in over scalars, vectors and matrices, in any language. The operands' types
// choose the float, int or uint form. A component-wise intrinsic applies a scalar operand to every component.
// Where GLSL has `out` parameters, the result is a struct of the return value and those parameters.
// clang-format off
#define FRAGSTEP_INTRINSICS(X) /* name, spelling in listings and messages, and `true` for a derivative */     \
  X(Add, "+") X(Subtract, "-") X(Multiply, "*") /* Component-wise, for matrices too. */ X(Divide, "/")        \
  X(Remainder, "%") X(Negate, "-") X(MatrixMultiply, "*") /* Matrix with matrix or vector. */                 \
  X(RemainderOfBits, "%") /* GLSL: ints divide as uints, as on Mesa, since negative ones are undefined. */    \
  X(BitAnd, "&") X(BitOr, "|") X(BitXor, "^") X(BitNot, "~") /* These four also take bools. */                \
  X(ShiftLeft, "<<") X(ShiftRight, ">>")                                                                      \
  X(Less, "<") X(LessEqual, "<=") X(Greater, ">") X(GreaterEqual, ">=") /* A bool for each component. */      \
  X(Equal, "equal") X(NotEqual, "notEqual") X(Any, "any") X(All, "all")                                       \
  X(Same, "==") X(Different, "!=") /* One bool, for two values of any type. */                                \
  X(Select, "mix") /* if false, if true, bools */                                                             \
  X(Convert, "convert") X(Bitcast, "bitcast") /* To the result's scalar type. */                              \
  X(Radians, "radians") X(Degrees, "degrees") X(Sin, "sin") X(Cos, "cos") X(Tan, "tan")                       \
  X(Asin, "asin") X(Acos, "acos") X(Atan, "atan") X(Atan2, "atan")                                            \
  X(Sinh, "sinh") X(Cosh, "cosh") X(Tanh, "tanh") X(Asinh, "asinh") X(Acosh, "acosh") X(Atanh, "atanh")       \
  X(Pow, "pow") X(Exp, "exp") X(Log, "log") X(Exp2, "exp2") X(Log2, "log2")                                   \
  X(SmallPow, "pow") /* By a constant 1, 2, 3 or 4, which drivers multiply out. See ir::intrinsicToRun. */    \
  X(Sqrt, "sqrt") X(InverseSqrt, "inversesqrt") X(Abs, "abs") X(Sign, "sign")                                 \
  X(Floor, "floor") X(Ceil, "ceil") X(Trunc, "trunc") X(Round, "round") X(RoundEven, "roundEven")             \
  X(Fract, "fract") X(Mod, "mod") /* Floored; ints too. */ X(Fmod, "fmod") /* Truncated. */ X(Modf, "modf")   \
  X(Min, "min") X(Max, "max") X(Clamp, "clamp") X(Saturate, "saturate") X(Mix, "mix") X(Step, "step")         \
  X(SmoothStep, "smoothstep") X(IsNan, "isnan") X(IsInf, "isinf") X(Fma, "fma")                               \
  X(Frexp, "frexp") X(Ldexp, "ldexp") X(QuantizeToHalf, "quantizeToF16")                                      \
  X(PackUnorm2x16, "packUnorm2x16") X(PackSnorm2x16, "packSnorm2x16") X(PackHalf2x16, "packHalf2x16")         \
  X(PackUnorm4x8, "packUnorm4x8") X(PackSnorm4x8, "packSnorm4x8")                                             \
  X(UnpackUnorm2x16, "unpackUnorm2x16") X(UnpackSnorm2x16, "unpackSnorm2x16")                                 \
  X(UnpackHalf2x16, "unpackHalf2x16") X(UnpackUnorm4x8, "unpackUnorm4x8") X(UnpackSnorm4x8, "unpackSnorm4x8") \
  X(Length, "length") X(Distance, "distance") X(Dot, "dot") X(Cross, "cross") X(Normalize, "normalize")       \
  X(FaceForward, "faceforward") X(Reflect, "reflect") X(Refract, "refract")                                   \
  X(OuterProduct, "outerProduct") X(Transpose, "transpose") X(Determinant, "determinant")                     \
  X(Inverse, "inverse") X(AddCarry, "uaddCarry") X(SubtractBorrow, "usubBorrow")                              \
  X(MultiplyExtended, "mulExtended") /* Gives the high half, then the low half. */                            \
  X(BitfieldExtract, "bitfieldExtract") X(BitfieldInsert, "bitfieldInsert")                                   \
  X(BitfieldReverse, "bitfieldReverse") X(BitCount, "bitCount") X(FindLsb, "findLSB") X(FindMsb, "findMSB")   \
  X(DxFine, "dFdx", true) X(DyFine, "dFdy", true) /* The plain derivatives are the fine ones. */              \
  X(WidthFine, "fwidth", true) X(DxCoarse, "dFdxCoarse", true) X(DyCoarse, "dFdyCoarse", true)                \
  X(WidthCoarse, "fwidthCoarse", true)                                                                        \
  X(DivideOrKeep, "/") X(RemainderOrZero, "%") /* WGSL's, for integers: x / 0 is x, and x % 0 is 0. */        \
  X(ConvertSaturating, "convert") /* WGSL's, from floats: to the nearest integer that a float can hold. */    \
  X(ExtractBits, "extractBits") X(InsertBits, "insertBits") /* The field is clamped to 32 bits. */            \
  X(LeadingZeros, "countLeadingZeros") X(TrailingZeros, "countTrailingZeros") /* 32 for zero. */              \
  X(Unpremultiply, "unpremul") X(ToLinearSrgb, "toLinearSrgb") X(FromLinearSrgb, "fromLinearSrgb")
// clang-format on

#define X(name, ...) name,
enum class Intrinsic : std::uint8_t { FRAGSTEP_INTRINSICS(X) };
#undef X

struct IntrinsicInfo {
  std::string_view name;
  std::string_view spelling;
  bool isDerivative = false;
};

#define X(name, ...) IntrinsicInfo{#name, __VA_ARGS__},
inline constexpr std::array kIntrinsics{FRAGSTEP_INTRINSICS(X)};
#undef X

constexpr const IntrinsicInfo& info(Intrinsic intrinsic) { return kIntrinsics[static_cast<std::size_t>(intrinsic)]; }

}  // namespace fragstep
