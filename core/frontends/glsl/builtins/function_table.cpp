#include "core/frontends/glsl/builtins/function_table.h"

#include <algorithm>
#include <array>

namespace fragstep::check {

namespace {

constexpr Since kIntegerMix{450, 310, InSksl::Es3, "GL_EXT_shader_integer_mix"};
constexpr Since kBitcasts{330, 300, InSksl::Es3, "GL_ARB_shader_bit_encoding GL_ARB_gpu_shader5"};
constexpr Since kFma{400, 320, InSksl::Es3, kShader5};
constexpr Since kBitFunctions{400, 310, InSksl::Es3, "GL_ARB_gpu_shader5 GL_MESA_shader_integer_functions"};
constexpr Since kPackUnorm{400, 300, InSksl::Es3, "GL_ARB_shading_language_packing GL_ARB_gpu_shader5"};
constexpr Since kPackHalf{420, 300, InSksl::Es3, "GL_ARB_shading_language_packing"};
constexpr Since kPackBytes{400, 310, InSksl::Es3, "GL_ARB_shading_language_packing GL_ARB_gpu_shader5"};
constexpr Since kDeterminant{150, 300, InSksl::Es3};
constexpr Since kInverse{140, 300, InSksl::Yes};
constexpr Since kDerivatives{110, 300, InSksl::Es3, "GL_OES_standard_derivatives"};
constexpr Since kDerivativeControl{450, 0, InSksl::No, "GL_ARB_derivative_control"};
constexpr Since kDemotion{140, 310};
constexpr Since kInterpolation{400, 320, InSksl::No, "GL_ARB_gpu_shader5 GL_OES_shader_multisample_interpolation"};

constexpr auto makeFunctionRows() {  // NOLINT(readability-function-size): one table.
  using enum Intrinsic;
  using enum FunctionRow::Form;
  return std::to_array<FunctionRow>({
      {"abs", Abs, "T T"},
      {"abs", Abs, "T T", "i", kGlsl130},
      {"acos", Acos, "T T"},
      {"acosh", Acosh, "T T", "f", kGlsl130},
      {"all", All, "b V", "b"},
      {"any", Any, "b V", "b"},
      {"asin", Asin, "T T"},
      {"asinh", Asinh, "T T", "f", kGlsl130},
      {"atan", Atan, "T T"},
      {"atan", Atan2, "T TT"},
      {"atan2", Atan2, "T TT", "f", kEverywhere, HlslSpelling},
      {"atanh", Atanh, "T T", "f", kGlsl130},
      {"bitCount", BitCount, "I T", "iu", kBitFunctions},
      {"bitfieldExtract", BitfieldExtract, "T Tii", "iu", kBitFunctions},
      {"bitfieldInsert", BitfieldInsert, "T TTii", "iu", kBitFunctions},
      {"bitfieldReverse", BitfieldReverse, "T T", "iu", kBitFunctions, Exact},
      {"ceil", Ceil, "T T"},
      {"clamp", Clamp, "T TTT"},
      {"clamp", Clamp, "T Ttt"},
      {"clamp", Clamp, "T TTT", "iu", kGlsl130},
      {"clamp", Clamp, "T Ttt", "iu", kGlsl130},
      {"cos", Cos, "T T"},
      {"cosh", Cosh, "T T", "f", kGlsl130},
      {"cross", Cross, "3 33"},
      {"dFdx", DxFine, "T T", "f", kDerivatives},
      {"dFdxCoarse", DxCoarse, "T T", "f", kDerivativeControl},
      {"dFdxFine", DxFine, "T T", "f", kDerivativeControl},
      {"dFdy", DyFine, "T T", "f", kDerivatives},
      {"dFdyCoarse", DyCoarse, "T T", "f", kDerivativeControl},
      {"dFdyFine", DyFine, "T T", "f", kDerivativeControl},
      {"ddx", DxCoarse, "T T", "f", kEverywhere, HlslSpelling},
      {"ddy", DyCoarse, "T T", "f", kEverywhere, HlslSpelling},
      {"degrees", Degrees, "T T"},
      {"determinant", Determinant, "f Q", "f", kDeterminant},
      {"distance", Distance, "t TT"},
      {"dot", Dot, "t TT"},
      {"equal", Equal, "B VV", "fiub"},
      {"exp", Exp, "T T"},
      {"exp2", Exp2, "T T"},
      {"faceforward", FaceForward, "T TTT"},
      {"findLSB", FindLsb, "I T", "iu", kBitFunctions},
      {"findMSB", FindMsb, "I T", "iu", kBitFunctions},
      {"floatBitsToInt", Bitcast, "I T", "f", kBitcasts, Exact},
      {"floatBitsToUint", Bitcast, "U T", "f", kBitcasts, Exact},
      {"floor", Floor, "T T"},
      {"fma", Fma, "T TTT", "f", kFma},
      {"fmod", Fmod, "T TT", "f", kEverywhere, HlslSpelling},
      {"frac", Fract, "T T", "f", kEverywhere, HlslSpelling},
      {"fract", Fract, "T T"},
      {"frexp", Frexp, "T T&I", "f", kBitFunctions, Exact},
      {"fromLinearSrgb", FromLinearSrgb, "3 3", "f", kOnlySksl},
      {"fwidth", WidthFine, "T T", "f", kDerivatives},
      {"fwidthCoarse", WidthCoarse, "T T", "f", kDerivativeControl},
      {"fwidthFine", WidthFine, "T T", "f", kDerivativeControl},
      {"greaterThan", Greater, "B VV", "fiu"},
      {"greaterThanEqual", GreaterEqual, "B VV", "fiu"},
      {"helperInvocationEXT", Add, "b ", "f", kDemotion, IsHelper},
      {"imulExtended", MultiplyExtended, "v TT&T&T", "i", kBitFunctions, Exact},
      {"intBitsToFloat", Bitcast, "F T", "i", kBitcasts, Exact},
      {"interpolateAtCentroid", Add, "T T", "f", kInterpolation, Interpolate},
      {"interpolateAtOffset", Add, "T T2", "f", kInterpolation, Extrapolate},
      {"interpolateAtSample", Add, "T Ti", "f", kInterpolation, Interpolate},
      {"inverse", Inverse, "M Q", "f", kInverse},
      {"inversesqrt", InverseSqrt, "T T"},
      {"isinf", IsInf, "B T", "f", kGlsl130},
      {"isnan", IsNan, "B T", "f", kGlsl130},
      {"ldexp", Ldexp, "T TI", "f", kBitFunctions, Exact},
      {"length", Length, "t T"},
      {"lerp", Mix, "T TTT", "f", kEverywhere, HlslSpelling},
      {"lerp", Mix, "T TTt", "f", kEverywhere, HlslSpelling},
      {"lessThan", Less, "B VV", "fiu"},
      {"lessThanEqual", LessEqual, "B VV", "fiu"},
      {"log", Log, "T T"},
      {"log2", Log2, "T T"},
      {"matrixCompMult", Multiply, "M MM"},
      {"max", Max, "T TT"},
      {"max", Max, "T Tt"},
      {"max", Max, "T TT", "iu", kGlsl130},
      {"max", Max, "T Tt", "iu", kGlsl130},
      {"min", Min, "T TT"},
      {"min", Min, "T Tt"},
      {"min", Min, "T TT", "iu", kGlsl130},
      {"min", Min, "T Tt", "iu", kGlsl130},
      {"mix", Mix, "T TTT"},
      {"mix", Mix, "T TTt"},
      {"mix", Select, "T TTB", "f", kGlsl130},
      {"mix", Select, "T TTB", "iub", kIntegerMix},
      {"mod", Mod, "T TT"},
      {"mod", Mod, "T Tt"},
      {"modf", Modf, "T T&T", "f", kGlsl130},
      {"noise1", Add, "f T", "f", kDesktop, Zero},
      {"noise2", Add, "2 T", "f", kDesktop, Zero},
      {"noise3", Add, "3 T", "f", kDesktop, Zero},
      {"noise4", Add, "4 T", "f", kDesktop, Zero},
      {"normalize", Normalize, "T T"},
      {"not", BitNot, "V V", "b"},
      {"notEqual", NotEqual, "B VV", "fiub"},
      {"outerProduct", OuterProduct, "o WW", "f", kGlsl120},
      {"packHalf2x16", PackHalf2x16, "u 2", "f", kPackHalf, Exact},
      {"packSnorm2x16", PackSnorm2x16, "u 2", "f", kPackHalf, Exact},
      {"packSnorm4x8", PackSnorm4x8, "u 4", "f", kPackBytes, Exact},
      {"packUnorm2x16", PackUnorm2x16, "u 2", "f", kPackUnorm, Exact},
      {"packUnorm4x8", PackUnorm4x8, "u 4", "f", kPackBytes, Exact},
      {"pow", Pow, "T TT"},
      {"radians", Radians, "T T"},
      {"reflect", Reflect, "T TT"},
      {"refract", Refract, "T TTt"},
      {"round", Round, "T T", "f", kGlsl130},
      {"roundEven", RoundEven, "T T", "f", kGlsl130},
      {"rsqrt", InverseSqrt, "T T", "f", kEverywhere, HlslSpelling},
      {"saturate", Saturate, "T T", "f", kOnlySksl},
      {"sign", Sign, "T T"},
      {"sign", Sign, "T T", "i", kGlsl130},
      {"sin", Sin, "T T"},
      {"sinh", Sinh, "T T", "f", kGlsl130},
      {"smoothstep", SmoothStep, "T TTT"},
      {"smoothstep", SmoothStep, "T ttT"},
      {"sqrt", Sqrt, "T T"},
      {"step", Step, "T TT"},
      {"step", Step, "T tT"},
      {"tan", Tan, "T T"},
      {"tanh", Tanh, "T T", "f", kGlsl130},
      {"toLinearSrgb", ToLinearSrgb, "3 3", "f", kOnlySksl},
      {"transpose", Transpose, "r M", "f", kGlsl120},
      {"trunc", Trunc, "T T", "f", kGlsl130},
      {"uaddCarry", AddCarry, "T TT&T", "u", kBitFunctions, Exact},
      {"uintBitsToFloat", Bitcast, "F T", "u", kBitcasts, Exact},
      {"umulExtended", MultiplyExtended, "v TT&T&T", "u", kBitFunctions, Exact},
      {"unpackHalf2x16", UnpackHalf2x16, "2 u", "f", kPackHalf, Exact},
      {"unpackSnorm2x16", UnpackSnorm2x16, "2 u", "f", kPackHalf, Exact},
      {"unpackSnorm4x8", UnpackSnorm4x8, "4 u", "f", kPackBytes, Exact},
      {"unpackUnorm2x16", UnpackUnorm2x16, "2 u", "f", kPackUnorm, Exact},
      {"unpackUnorm4x8", UnpackUnorm4x8, "4 u", "f", kPackBytes, Exact},
      {"unpremul", Unpremultiply, "4 4", "f", kOnlySksl},
      {"usubBorrow", SubtractBorrow, "T TT&T", "u", kBitFunctions, Exact},
  });
}

constexpr auto kFunctionRows = makeFunctionRows();
static_assert(std::ranges::is_sorted(kFunctionRows, {}, &FunctionRow::name));

}  // namespace

std::span<const FunctionRow> functionRows() { return kFunctionRows; }

std::span<const FunctionRow> functionRowsNamed(std::string_view name) {
  const auto rows = std::ranges::equal_range(kFunctionRows, name, {}, &FunctionRow::name);
  return {rows.begin(), rows.end()};
}

bool needsNeighbours(const FunctionRow& row) {
  using enum Intrinsic;
  using enum FunctionRow::Form;
  constexpr std::array kDerivativeIntrinsics{DxFine, DyFine, DxCoarse, DyCoarse, WidthFine, WidthCoarse};
  return row.form == Interpolate || row.form == Extrapolate || row.form == IsHelper ||
         std::ranges::count(kDerivativeIntrinsics, row.intrinsic) > 0;
}

}  // namespace fragstep::check
