#include "core/frontends/wgsl/builtins/function_table.h"

#include <algorithm>
#include <array>

namespace fragstep::wgsl {
namespace {

constexpr std::string_view kFloats = "abstract-float f32 f16";
constexpr std::string_view kIntegers = "i32 u32";
constexpr std::string_view kSigned = "abstract-int abstract-float f32 f16 i32";
constexpr std::string_view kNumbers = "abstract-int abstract-float f32 f16 i32 u32";
constexpr std::string_view kScalars = "abstract-int abstract-float f32 f16 i32 u32 bool";

constexpr auto makeFunctionTable() {
  using enum Intrinsic;
  using enum BuiltInFunction::Shapes;
  // clang-format off
  return std::to_array<BuiltInFunction>({
    {"abs", "e: T", "T", kNumbers, Abs, "e without its sign."},
    {"acos", "e: T", "T", kFloats, Acos, "The angle, 0 to pi, whose cosine is e, which lies from -1 to 1."},
    {"acosh", "e: T", "T", kFloats, Acosh, "The inverse of cosh, for e from 1 up."},
    {"all", "e: T", "bool", "bool", All, "Whether no component is false."},
    {"any", "e: T", "bool", "bool", Any, "Whether some component is true."},
    {"asin", "e: T", "T", kFloats, Asin, "The angle, -pi/2 to pi/2, whose sine is e, which lies from -1 to 1."},
    {"asinh", "e: T", "T", kFloats, Asinh, "The number whose sinh is e."},
    {"atan", "e: T", "T", kFloats, Atan, "The angle, -pi/2 to pi/2, of the slope e."},
    {"atan2", "y: T, x: T", "T", kFloats, Atan2, "The angle of the point (x, y), -pi to pi."},
    {"atanh", "e: T", "T", kFloats, Atanh, "The inverse of tanh, for e strictly between -1 and 1."},
    {"ceil", "e: T", "T", kFloats, Ceil, "The least whole number that is not below e."},
    {"clamp", "e: T, low: T, high: T", "T", kNumbers, Clamp, "min(max(e, low), high)."},
    {"cos", "angle: T", "T", kFloats, Cos, "The cosine; the angle is in radians."},
    {"cosh", "e: T", "T", kFloats, Cosh, "The hyperbolic cosine."},
    {"countLeadingZeros", "e: T", "T", kIntegers, LeadingZeros,
     "How many 0 bits stand above the highest 1; 32 for zero."},
    {"countOneBits", "e: T", "T", kIntegers, BitCount, "How many of the 32 bits are 1."},
    {"countTrailingZeros", "e: T", "T", kIntegers, TrailingZeros,
     "How many 0 bits stand below the lowest 1; 32 for zero."},
    {"cross", "a: T, b: T", "T", kFloats, Cross, "The cross product, at right angles to a and b.", Vector3},
    {"degrees", "radians: T", "T", kFloats, Degrees, "radians * 180 / pi."},
    {"determinant", "m: T", "S", kFloats, Determinant, "The determinant of a square matrix.", SquareMatrix},
    {"distance", "a: T, b: T", "S", kFloats, Distance, "length(a - b)."},
    {"dot", "a: T, b: T", "S", kNumbers, Dot, "The sum of the components' products.", Vector},
    {"dot4I8Packed", "a: u32, b: u32", "i32", "", Dot, "The dot product of two sets of four signed bytes."},
    {"dot4U8Packed", "a: u32, b: u32", "u32", "", Dot, "The dot product of two sets of four unsigned bytes."},
    {"dpdx", "e: T", "T", "f32", DxFine, "How e changes from this pixel to its neighbour along x."},
    {"dpdxCoarse", "e: T", "T", "f32", DxCoarse, "As dpdx, with one answer for the whole quad."},
    {"dpdxFine", "e: T", "T", "f32", DxFine, "As dpdx, with an answer for each row of the quad."},
    {"dpdy", "e: T", "T", "f32", DyFine, "How e changes from this pixel to its neighbour along y, which points down."},
    {"dpdyCoarse", "e: T", "T", "f32", DyCoarse, "As dpdy, with one answer for the whole quad."},
    {"dpdyFine", "e: T", "T", "f32", DyFine, "As dpdy, with an answer for each column of the quad."},
    {"exp", "x: T", "T", kFloats, Exp, "Euler's number to the power of x."},
    {"exp2", "e: T", "T", kFloats, Exp2, "2 to the power of e."},
    {"extractBits", "e: T, offset: u32, count: u32", "T", kIntegers, ExtractBits,
     "count bits of e, from offset up; an i32 keeps their sign."},
    {"faceForward", "normal: T, incident: T, reference: T", "T", kFloats, FaceForward,
     "normal if dot(incident, reference) < 0, or else -normal.", Vector},
    {"firstLeadingBit", "e: T", "T", kIntegers, FindMsb,
     "The place of the highest bit that differs from the sign; all ones if none does."},
    {"firstTrailingBit", "e: T", "T", kIntegers, FindLsb, "The place of the lowest 1 bit; all ones for zero."},
    {"floor", "e: T", "T", kFloats, Floor, "The greatest whole number that is not above e."},
    {"fma", "a: T, b: T, c: T", "T", kFloats, Fma, "a * b + c."},
    {"fract", "e: T", "T", kFloats, Fract, "e - floor(e)."},
    {"frexp", "e: T", "frexp_result", kFloats, Frexp,
     "A struct of fract, from 0.5 up to 1 in size, and exp: e is fract * 2^exp."},
    {"fwidth", "e: T", "T", "f32", WidthFine, "abs(dpdx(e)) + abs(dpdy(e))."},
    {"fwidthCoarse", "e: T", "T", "f32", WidthCoarse, "abs(dpdxCoarse(e)) + abs(dpdyCoarse(e))."},
    {"fwidthFine", "e: T", "T", "f32", WidthFine, "abs(dpdxFine(e)) + abs(dpdyFine(e))."},
    {"insertBits", "e: T, newbits: T, offset: u32, count: u32", "T", kIntegers, InsertBits,
     "e with count bits, from offset up, taken from the low end of newbits."},
    {"inverseSqrt", "e: T", "T", kFloats, InverseSqrt, "1 / sqrt(e)."},
    {"ldexp", "e: T, exponent: I", "T", kFloats, Ldexp, "e * 2^exponent."},
    {"length", "e: T", "S", kFloats, Length, "sqrt(dot(e, e))."},
    {"log", "e: T", "T", kFloats, Log, "The natural logarithm, for e above 0."},
    {"log2", "e: T", "T", kFloats, Log2, "The logarithm to base 2, for e above 0."},
    {"max", "a: T, b: T", "T", kNumbers, Max, "The greater of a and b."},
    {"min", "a: T, b: T", "T", kNumbers, Min, "The lesser of a and b."},
    {"mix", "a: T, b: T, t: T", "T", kFloats, Mix, "a * (1 - t) + b * t."},
    {"mix", "a: T, b: T, t: S", "T", kFloats, Mix, "", Vector},
    {"modf", "e: T", "modf_result", kFloats, Modf, "A struct of fract and whole, both with the sign of e."},
    {"normalize", "e: T", "T", kFloats, Normalize, "e / length(e).", Vector},
    {"pack2x16float", "e: vec2f", "u32", "", PackHalf2x16, "Two f16 in a word, e.x in the low half."},
    {"pack2x16snorm", "e: vec2f", "u32", "", PackSnorm2x16, "Two numbers from -1 to 1 in a word, e.x in the low half."},
    {"pack2x16unorm", "e: vec2f", "u32", "", PackUnorm2x16, "Two numbers from 0 to 1 in a word, e.x in the low half."},
    {"pack4x8snorm", "e: vec4f", "u32", "", PackSnorm4x8, "Four numbers from -1 to 1 in a word, e.x in the low byte."},
    {"pack4x8unorm", "e: vec4f", "u32", "", PackUnorm4x8, "Four numbers from 0 to 1 in a word, e.x in the low byte."},
    {"pack4xI8", "e: vec4i", "u32", "", Dot, "The low byte of each component in a word, e.x lowest."},
    {"pack4xI8Clamp", "e: vec4i", "u32", "", Dot, "As pack4xI8, after clamping from -128 to 127."},
    {"pack4xU8", "e: vec4u", "u32", "", Dot, "The low byte of each component in a word, e.x lowest."},
    {"pack4xU8Clamp", "e: vec4u", "u32", "", Dot, "As pack4xU8, after clamping to 255."},
    {"pow", "base: T, exponent: T", "T", kFloats, Pow, "exp2(exponent * log2(base)), so base must not be negative."},
    {"quantizeToF16", "e: T", "T", "f32", QuantizeToHalf, "e rounded to what an f16 can hold."},
    {"radians", "degrees: T", "T", kFloats, Radians, "degrees * pi / 180."},
    {"reflect", "incident: T, normal: T", "T", kFloats, Reflect,
     "incident - 2 * dot(normal, incident) * normal.", Vector},
    {"refract", "incident: T, normal: T, eta: S", "T", kFloats, Refract,
     "The direction after refraction by the ratio eta; zero if all is reflected.", Vector},
    {"reverseBits", "e: T", "T", kIntegers, BitfieldReverse, "e with its bits in reverse."},
    {"round", "e: T", "T", kFloats, RoundEven, "The nearest whole number; a half goes to the even one."},
    {"saturate", "e: T", "T", kFloats, Saturate, "clamp(e, 0, 1)."},
    {"select", "ifFalse: T, ifTrue: T, condition: bool", "T", kScalars, Select,
     "ifTrue where condition holds, and ifFalse elsewhere. Both are evaluated."},
    {"select", "ifFalse: T, ifTrue: T, condition: B", "T", kScalars, Select, "", Vector},
    {"sign", "e: T", "T", kSigned, Sign, "-1, 0 or 1."},
    {"sin", "angle: T", "T", kFloats, Sin, "The sine; the angle is in radians."},
    {"sinh", "e: T", "T", kFloats, Sinh, "The hyperbolic sine."},
    {"smoothstep", "edge0: T, edge1: T, x: T", "T", kFloats, SmoothStep,
     "0 at edge0 and 1 at edge1, with a smooth curve between."},
    {"sqrt", "e: T", "T", kFloats, Sqrt, "The square root, for e from 0 up."},
    {"step", "edge: T, x: T", "T", kFloats, Step, "1 if edge <= x, or else 0."},
    {"tan", "angle: T", "T", kFloats, Tan, "The tangent; the angle is in radians."},
    {"tanh", "e: T", "T", kFloats, Tanh, "The hyperbolic tangent."},
    {"transpose", "m: T", "transposed", kFloats, Transpose, "The matrix whose columns are m's rows.", Matrix},
    {"trunc", "e: T", "T", kFloats, Trunc, "e rounded towards zero."},
    {"unpack2x16float", "e: u32", "vec2f", "", UnpackHalf2x16, "Undoes pack2x16float."},
    {"unpack2x16snorm", "e: u32", "vec2f", "", UnpackSnorm2x16, "Undoes pack2x16snorm."},
    {"unpack2x16unorm", "e: u32", "vec2f", "", UnpackUnorm2x16, "Undoes pack2x16unorm."},
    {"unpack4x8snorm", "e: u32", "vec4f", "", UnpackSnorm4x8, "Undoes pack4x8snorm."},
    {"unpack4x8unorm", "e: u32", "vec4f", "", UnpackUnorm4x8, "Undoes pack4x8unorm."},
    {"unpack4xI8", "e: u32", "vec4i", "", ExtractBits, "The four bytes as signed numbers, lowest first."},
    {"unpack4xU8", "e: u32", "vec4u", "", ExtractBits, "The four bytes as unsigned numbers, lowest first."},
  });
  // clang-format on
}

constexpr auto kFunctionTable = makeFunctionTable();
static_assert(std::ranges::is_sorted(kFunctionTable, {}, &BuiltInFunction::name));

}  // namespace

std::span<const BuiltInFunction> builtInFunctions() { return kFunctionTable; }

}  // namespace fragstep::wgsl
