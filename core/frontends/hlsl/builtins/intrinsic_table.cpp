#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/builders.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"

namespace fragstep::hlsl {
namespace {

struct IntrinsicRow {
  std::string_view declaration;  // T is any scalar, vector or matrix, and V any scalar or vector.
  Value (*build)(IntrinsicCall&);
  Intrinsic intrinsic;
  std::string_view help;
};

constexpr Intrinsic kOwnCode = Intrinsic::Add;  // The builder does not look at the row's intrinsic.

// clang-format off
constexpr auto kIntrinsicRows = [] {
  using namespace builders;
  using enum Intrinsic;
  return std::to_array<IntrinsicRow>({
    {"T abs(T x)", ofNumbers, Abs, "The magnitude of x."},
    {"T acos(T x)", ofFloats, Acos, "The arc cosine, from 0 to pi. NaN outside -1 to 1."},
    {"bool all(T x)", reduceTruths, All, "Whether no component is zero."},
    {"boolN and(T a, T b)", logic, BitAnd, "a && b for each component; both are always evaluated."},
    {"bool any(T x)", reduceTruths, Any, "Whether some component is not zero."},
    {"floatN asfloat(T x)", reinterpret, Bitcast, "The same 32 bits, read as a float."},
    {"T asin(T x)", ofFloats, Asin, "The arc sine, from -pi/2 to pi/2. NaN outside -1 to 1."},
    {"intN asint(T x)", reinterpret, Bitcast, "The same 32 bits, read as an int."},
    {"uintN asuint(T x)", reinterpret, Bitcast, "The same 32 bits, read as a uint."},
    {"T atan(T x)", ofFloats, Atan, "The arc tangent, from -pi/2 to pi/2."},
    {"T atan2(T y, T x)", direction, Atan2, "The direction of the point (x, y), from -pi to pi."},
    {"T ceil(T x)", ofFloats, Ceil, "The least whole number that is not below x."},
    {"bool CheckAccessFullyMapped(uint status)", alwaysOne, kOwnCode, "Whether a read found its tiles; always true here."},
    {"T clamp(T x, T low, T high)", ofNumbers, Clamp, "min(max(x, low), high)."},
    {"T cos(T angle)", ofFloats, Cos, "The cosine; the angle is in radians."},
    {"T cosh(T x)", ofFloats, Cosh, "The hyperbolic cosine."},
    {"uintN countbits(T x)", ofBits, BitCount, "The number of bits that are set."},
    {"float3 cross(float3 a, float3 b)", crossProduct, Cross, "The cross product, at right angles to both."},
    {"int4 D3DCOLORtoUBYTE4(float4 colour)", colourToBytes, kOwnCode, "colour.zyxw, scaled to 0 to 255."},
    {"T ddx(T x)", derivative, DxCoarse, "The change in x to the next pixel on the right; one answer for a quad."},
    {"T ddx_coarse(T x)", derivative, DxCoarse, "As ddx."},
    {"T ddx_fine(T x)", derivative, DxFine, "As ddx, with an answer for each row of a quad."},
    {"T ddy(T x)", derivative, DyCoarse, "The change in x to the next pixel down; one answer for a quad."},
    {"T ddy_coarse(T x)", derivative, DyCoarse, "As ddy."},
    {"T ddy_fine(T x)", derivative, DyFine, "As ddy, with an answer for each column of a quad."},
    {"T degrees(T radians)", ofFloats, Degrees, "Converts radians to degrees."},
    {"float determinant(floatRxC m)", determinantOf, Determinant, "The determinant of m's largest leading square."},
    {"float distance(V a, V b)", measure, Distance, "length(a - b)."},
    {"float dot(V a, V b)", measure, Dot, "The dot product: a.x * b.x + a.y * b.y and so on."},
    {"float4 dst(float4 a, float4 b)", distanceVector, kOwnCode, "(1, a.y * b.y, a.z, b.w), for a light's attenuation."},
    {"T EvaluateAttributeAtSample(T input, uint index)", unchanged, kOwnCode, "The input itself: a pixel has one sample here."},
    {"T EvaluateAttributeCentroid(T input)", unchanged, kOwnCode, "The input itself: a pixel has one sample here."},
    {"T exp(T x)", ofFloats, Exp, "e to the power of x."},
    {"T exp2(T x)", ofFloats, Exp2, "2 to the power of x."},
    {"floatN f16tof32(T bits)", convertHalf, UnpackHalf2x16, "The 16-bit float in the low bits."},
    {"uintN f32tof16(T x)", convertHalf, PackHalf2x16, "The bits of x as a 16-bit float."},
    {"V faceforward(V n, V incident, V reference)", ofVectors, FaceForward, "n if dot(incident, reference) < 0, or else -n."},
    {"uintN firstbithigh(T x)", ofBits, FindMsb, "The place of the highest 1, or of the highest 0 if x < 0; -1 if there is none."},
    {"uintN firstbitlow(T x)", ofBits, FindLsb, "The place of the lowest 1; -1 if there is none."},
    {"T floor(T x)", ofFloats, Floor, "The greatest whole number that is not above x."},
    {"T fmod(T x, T y)", ofFloats, Fmod, "The remainder of x / y, with the sign of x."},
    {"T frac(T x)", ofFloats, Fract, "x - floor(x)."},
    {"T frexp(T x, out T exponent)", split, Frexp, "The mantissa, from 0.5 to 1, and the power of two that make abs(x)."},
    {"T fwidth(T x)", derivative, WidthCoarse, "abs(ddx(x)) + abs(ddy(x))."},
    {"uint GetRenderTargetSampleCount()", alwaysOne, kOwnCode, "Always 1 here."},
    {"boolN isfinite(T x)", isFinite, kOwnCode, "Whether x is neither infinite nor NaN."},
    {"bool IsHelperLane()", helperLane, kOwnCode, "Whether this pixel only runs for its neighbours' derivatives."},
    {"boolN isinf(T x)", testOfFloats, IsInf, "Whether x is infinite."},
    {"boolN isnan(T x)", testOfFloats, IsNan, "Whether x is NaN."},
    {"T ldexp(T x, T exponent)", scaleByPowerOfTwo, kOwnCode, "x * exp2(exponent)."},
    {"float length(V x)", measure, Length, "sqrt(dot(x, x))."},
    {"T lerp(T a, T b, T s)", ofFloats, Mix, "a + s * (b - a); s is not clamped."},
    {"float4 lit(float nDotL, float nDotH, float power)", lighting, kOwnCode, "(1, diffuse, specular, 1), as Blinn and Phong light a surface."},
    {"T log(T x)", ofFloats, Log, "The logarithm to base e. NaN below 0."},
    {"T log10(T x)", log10Of, kOwnCode, "The logarithm to base 10. NaN below 0."},
    {"T log2(T x)", ofFloats, Log2, "The logarithm to base 2. NaN below 0."},
    {"T mad(T a, T b, T c)", multiplyAdd, kOwnCode, "a * b + c."},
    {"T max(T a, T b)", ofNumbers, Max, "The greater of the two; a NaN is dropped."},
    {"T min(T a, T b)", ofNumbers, Min, "The lesser of the two; a NaN is dropped."},
    {"T modf(T x, out T whole)", split, Modf, "The fraction and the whole part of x, both with its sign."},
    {"T mul(T a, T b)", product, kOwnCode, "The matrix product. A vector is a row on the left, and a column on the right."},
    {"T NonUniformResourceIndex(T index)", unchanged, kOwnCode, "The index itself, which may differ between pixels."},
    {"V normalize(V x)", ofVectors, Normalize, "x / length(x). NaN for a zero vector."},
    {"boolN or(T a, T b)", logic, BitOr, "a || b for each component; both are always evaluated."},
    {"T pow(T x, T y)", ofFloats, Pow, "x to the power of y. NaN if x < 0."},
    {"T radians(T degrees)", ofFloats, Radians, "Converts degrees to radians."},
    {"T rcp(T x)", reciprocal, kOwnCode, "1 / x."},
    {"V reflect(V incident, V normal)", ofVectors, Reflect, "The ray after it bounces; the normal must have length 1."},
    {"V refract(V incident, V normal, float ratio)", refraction, Refract, "The ray after it bends, or zero if it is wholly reflected."},
    {"uintN reversebits(T x)", ofBits, BitfieldReverse, "The bits from last to first."},
    {"T round(T x)", ofFloats, RoundEven, "The nearest whole number; a half goes to the even one."},
    {"T rsqrt(T x)", ofFloats, InverseSqrt, "1 / sqrt(x)."},
    {"T saturate(T x)", ofFloats, Saturate, "clamp(x, 0, 1)."},
    {"T select(boolN test, T ifTrue, T ifFalse)", selection, kOwnCode, "Chooses for each component; all three are evaluated."},
    {"intN sign(T x)", signOf, Sign, "-1, 0 or 1, as an int."},
    {"T sin(T angle)", ofFloats, Sin, "The sine; the angle is in radians."},
    {"void sincos(T angle, out T sine, out T cosine)", sineAndCosine, kOwnCode, "Both the sine and the cosine."},
    {"T sinh(T x)", ofFloats, Sinh, "The hyperbolic sine."},
    {"T smoothstep(T low, T high, T x)", ofFloats, SmoothStep, "An S-curve from 0 where x is low to 1 where x is high."},
    {"T sqrt(T x)", ofFloats, Sqrt, "The square root. NaN below 0."},
    {"T step(T edge, T x)", ofFloats, Step, "1 if x >= edge, or else 0."},
    {"T tan(T angle)", ofFloats, Tan, "The tangent; the angle is in radians."},
    {"T tanh(T x)", ofFloats, Tanh, "The hyperbolic tangent."},
    {"floatCxR transpose(floatRxC m)", transposition, kOwnCode, "m with its rows as columns."},
    {"T trunc(T x)", ofFloats, Trunc, "x without its fraction."},
    // These three are not called as expressions are.
    {"void assert(bool condition)", nullptr, kOwnCode, "Reports a pixel for which the condition is false."},
    {"void clip(T x)", nullptr, kOwnCode, "Discards the pixel if any component is below zero."},
    {"void printf(format, ...)", nullptr, kOwnCode, "Prints values as the shader is stepped, with %f, %d or %v3f."},
  });
}();
// clang-format on

struct IntrinsicEntry {
  std::vector<std::string> declarations;
  IntrinsicRow row;
};

void addLegacySamples(std::map<std::string, IntrinsicEntry, std::less<>>& table) {
  const IntrinsicRow row{"", builders::legacySample, kOwnCode,
                         "Samples through a Direct3D 9 sampler. A level, a bias or a divisor is the point's w."};
  for (const auto& [shape, point] :
       {std::pair{"1D", "float"}, std::pair{"2D", "float2"}, std::pair{"3D", "float3"}, std::pair{"CUBE", "float3"}}) {
    const auto add = [&, shapeName = shape](std::string_view ending, const std::string& parameters) {
      IntrinsicEntry& entry = table[fmt::format("tex{}{}", shapeName, ending)];
      entry.declarations.push_back(fmt::format("float4 tex{0}{1}(sampler{0} s, {2})", shapeName, ending, parameters));
      entry.row = row;
    };
    add("", fmt::format("{} point", point));
    for (const char* ending : {"", "grad"}) add(ending, fmt::format("{0} point, {0} ddx, {0} ddy", point));
    for (const char* ending : {"lod", "bias", "proj"}) add(ending, "float4 point");
  }
}

const std::map<std::string, IntrinsicEntry, std::less<>>& intrinsicTable() {
  static const auto kTable = [] {
    std::map<std::string, IntrinsicEntry, std::less<>> table;
    for (const IntrinsicRow& row : kIntrinsicRows) {
      const std::size_t start = row.declaration.find(' ') + 1;
      table[std::string(row.declaration.substr(start, row.declaration.find('(') - start))] = {
          {std::string(row.declaration)}, row};
    }
    addLegacySamples(table);
    return table;
  }();
  return kTable;
}

}  // namespace

bool isIntrinsic(std::string_view name) { return intrinsicTable().contains(name); }

std::vector<std::string_view> intrinsicNames() {
  std::vector<std::string_view> names;
  for (const auto& entry : intrinsicTable()) names.emplace_back(entry.first);
  return names;
}

std::optional<SymbolInfo> describeIntrinsic(std::string_view name) {
  const auto found = intrinsicTable().find(name);
  if (found == intrinsicTable().end()) return std::nullopt;
  return SymbolInfo{SymbolKind::Function, found->first, found->second.declarations,
                    std::string(found->second.row.help)};
}

Value callIntrinsic(Context& context, const syntax::Name& name, std::span<Value> arguments, Span span) {
  notes::useOfBuiltIn(context, name, [&] { return describeIntrinsic(name.text); });
  if (anyFailed(arguments)) return failure(span);
  const IntrinsicEntry& entry = intrinsicTable().find(name.text)->second;
  const auto takesAsMany = [&](const std::string& declaration) {
    return std::ssize(arguments) == (declaration.ends_with("()") ? 0 : std::ranges::count(declaration, ',') + 1);
  };
  if (name.text == "asuint" && arguments.size() == 3) {
    context.refuseFeature(span, "asuint(double, low, high)", "64-bit types are");
  } else if (entry.row.build == nullptr) {
    context.error(span, "'{}' must be a statement by itself", name.text);
  } else if (std::ranges::none_of(entry.declarations, takesAsMany)) {
    context.error(span, "'{}' cannot take {}; it is declared as '{}'", name.text, typesOf(arguments),
                  entry.declarations.front());
  } else {
    IntrinsicCall call{context, name.text, entry.row.intrinsic, arguments, {span}};
    return entry.row.build(call);
  }
  return failure(span);
}

std::string_view refusalOfFunction(std::string_view name) {
  static constexpr auto kPrefixes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Interlocked", "atomics are"},
      {"Wave", "wave operations are"},
      {"QuadRead", "wave operations are"},
      {"QuadAny", "wave operations are"},
      {"QuadAll", "wave operations are"},
      {"AllMemoryBarrier", "compute shaders are"},
      {"DeviceMemoryBarrier", "compute shaders are"},
      {"GroupMemoryBarrier", "compute shaders are"},
      {"TraceRay", "ray tracing is"},
      {"asdouble", "64-bit types are"},
      {"AddUint64", "64-bit types are"},
      {"asfloat16", "true 16-bit types are"},
      {"asint16", "true 16-bit types are"},
      {"asuint16", "true 16-bit types are"},
      {"dot2add", "true 16-bit types are"},
      {"dot4add_", "packed 8-bit arithmetic is"},
      {"msad4", "packed 8-bit arithmetic is"},
      {"pack_", "packed 8-bit arithmetic is"},
      {"unpack_", "packed 8-bit arithmetic is"},
      {"EvaluateAttributeSnapped", "interpolation away from a pixel's centre is"},
      {"GetAttributeAtVertex", "interpolation away from a pixel's centre is"},
      {"GetRenderTargetSamplePosition", "multisampling is"},
  });
  if (name == "fma") return "64-bit types are";
  if (name == "noise") return "Direct3D 9's texture shaders are";
  if (name == "abort" || name == "errorf") return "the reference rasteriser's messages are";
  const auto row = std::ranges::find_if(kPrefixes, [&](const auto& one) { return name.starts_with(one.first); });
  return row == kPrefixes.end() ? "" : row->second;
}

std::string_view hlslNameFor(std::string_view name) {
  static constexpr auto kNames = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"mix", "lerp"},
      {"fract", "frac"},
      {"inversesqrt", "rsqrt"},
      {"dFdx", "ddx"},
      {"dFdy", "ddy"},
      {"vec2", "float2"},
      {"vec3", "float3"},
      {"vec4", "float4"},
      {"ivec2", "int2"},
      {"ivec3", "int3"},
      {"ivec4", "int4"},
      {"mat2", "float2x2"},
      {"mat3", "float3x3"},
      {"mat4", "float4x4"},
  });
  const auto row = std::ranges::find_if(kNames, [&](const auto& one) { return one.first == name; });
  return row == kNames.end() ? "" : row->second;
}

}  // namespace fragstep::hlsl
