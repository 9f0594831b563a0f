#include "core/intrinsics/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "core/source/characters.h"

namespace fragstep {
namespace {

// An empty form leaves GLSL's words as they are.
struct Wording {
  std::string_view glsl;
  std::string_view hlsl;
  std::string_view wgsl;

  std::string_view in(ir::Notation notation) const {
    const std::string_view own = notation == ir::Notation::Hlsl ? hlsl : notation == ir::Notation::Wgsl ? wgsl : "";
    return own.empty() ? glsl : own;
  }
};

// The first that fits is used, so a phrase comes before its first word.
constexpr auto kWordings = std::to_array<Wording>({
    {"int(mod(float(a), float(b)))", "(a % b + b) % b", "(a % b + b) % b"},
    {"uint(int(x))", "(uint)(int)x", "u32(i32(x))"},
    {"atan(0, 0)", "atan2(0, 0)", "atan2(0, 0)"},
    {"textureSize() - 1", "one less than GetDimensions gives", "textureDimensions() - 1"},
    {"test with isinf first", "", "clamp it first"},
    {"test the sample with isnan", "", "test the sample's bits with bitcast"},
    {"gl_FragCoord.z", "SV_Position's z", "the position's z"},
    {"declare the varying flat", "declare the varying nointerpolation", "give the varying @interpolate(flat)"},
    {"declare it highp, or write 'precision highp int;'", "declare it int", ""},
    {"texelFetch", "Load", "textureLoad"},
    {"textureLod", "SampleLevel", "textureSampleLevel"},
    {"textureGrad", "SampleGrad", "textureSampleGrad"},
    {"textureSize", "GetDimensions", "textureDimensions"},
    {"gl_FragCoord", "SV_Position", "the position"},
    {"gl_FragDepth", "SV_Depth", "frag_depth"},
    {"gl_Position", "SV_Position", "the position"},
    {"highp", "float", "f32"},
    {"mediump", "min16float", "f16"},
    {"vec2", "float2", "vec2f"},
    {"vec3", "float3", "vec3f"},
    {"vec4", "float4", "vec4f"},
    {"mix", "lerp", ""},
    {"fract", "frac", ""},
    {"mod", "fmod", "%"},
    {"inversesqrt", "rsqrt", "inverseSqrt"},
    {"faceforward", "", "faceForward"},
    {"roundEven", "round", "round"},
    {"equal", "==", "=="},
    {"notEqual", "!=", "!="},
    {"dFdx", "ddx", "dpdx"},
    {"dFdy", "ddy", "dpdy"},
    {"dFdxCoarse", "ddx_coarse", "dpdxCoarse"},
    {"dFdyCoarse", "ddy_coarse", "dpdyCoarse"},
    {"bitCount", "countbits", "countOneBits"},
    {"bitfieldReverse", "reversebits", "reverseBits"},
    {"findLSB", "firstbitlow", "firstTrailingBit"},
    {"findMSB", "firstbithigh", "firstLeadingBit"},
    {"packUnorm2x16", "", "pack2x16unorm"},
    {"packSnorm2x16", "", "pack2x16snorm"},
    {"packHalf2x16", "f32tof16", "pack2x16float"},
    {"packUnorm4x8", "", "pack4x8unorm"},
    {"packSnorm4x8", "", "pack4x8snorm"},
    {"unpackUnorm2x16", "", "unpack2x16unorm"},
    {"unpackSnorm2x16", "", "unpack2x16snorm"},
    {"unpackHalf2x16", "f16tof32", "unpack2x16float"},
    {"unpackUnorm4x8", "", "unpack4x8unorm"},
    {"unpackSnorm4x8", "", "unpack4x8snorm"},
});

// `equal` is also English.
bool beginsAdvice(std::string_view text, const Wording& wording) {
  const std::string_view words = wording.glsl;
  if (!text.starts_with(words) || words == "equal") return false;
  return text.size() == words.size() || !isWordByte(words.back()) || !isWordByte(text[words.size()]);
}

std::string nameOfCall(const Signature& signature, ir::Notation notation) {
  const ir::Type& result = signature.result;
  const Intrinsic intrinsic = signature.intrinsic;
  if (intrinsic == Intrinsic::Convert || intrinsic == Intrinsic::ConvertSaturating) return result.name(notation);
  if (intrinsic == Intrinsic::Bitcast && notation == ir::Notation::Hlsl) {
    return "as" + ir::Type::scalar(result.shape().scalar).name(notation);
  }
  if (intrinsic == Intrinsic::Bitcast && notation == ir::Notation::Wgsl) {
    return fmt::format("bitcast<{}>", result.name(notation));
  }
  return std::string(spellingOf(intrinsic, notation));
}

}  // namespace

std::string_view spellingOf(Intrinsic intrinsic, ir::Notation notation) {
  const std::string_view glsl = info(intrinsic).spelling;
  if (notation == ir::Notation::Glsl) return glsl;
  if (intrinsic == Intrinsic::Select) return "select";
  if (intrinsic == Intrinsic::Atan2) return "atan2";
  if (intrinsic == Intrinsic::MatrixMultiply && notation == ir::Notation::Hlsl) return "mul";
  if (intrinsic == Intrinsic::Fma && notation == ir::Notation::Hlsl) return "mad";
  // Direct3D's plain derivatives are the coarse ones.
  if (notation == ir::Notation::Hlsl && glsl.starts_with("dFd")) {
    if (intrinsic == Intrinsic::DxFine || intrinsic == Intrinsic::DyFine)
      return intrinsic == Intrinsic::DxFine ? "ddx_fine" : "ddy_fine";
    return intrinsic == Intrinsic::DxCoarse ? "ddx" : "ddy";
  }
  if (intrinsic == Intrinsic::Fmod && notation == ir::Notation::Wgsl) return "%";
  const auto known = std::ranges::find(kWordings, glsl, &Wording::glsl);
  return known == kWordings.end() ? glsl : known->in(notation);
}

std::string describeApplication(const Signature& signature, std::span<const std::string> values) {
  const ir::Notation notation = signature.result.notation();
  const std::string name = nameOfCall(signature, notation);
  const bool isOperator = std::isalpha(static_cast<unsigned char>(name.front())) == 0;
  if (isOperator && values.size() == 2) return fmt::format("{} {} {}", values[0], name, values[1]);
  std::vector<std::string> written(values.begin(), values.end());
  // HLSL's matrices are held by row, which swaps the factors, and its `select` takes the condition first.
  if (notation == ir::Notation::Hlsl && (name == "mul" || name == "select")) std::ranges::reverse(written);
  return fmt::format("{}({})", name, fmt::join(written, ", "));
}

std::string reworded(std::string_view advice, ir::Notation notation) {
  if (notation == ir::Notation::Glsl) return std::string(advice);
  std::string text;
  while (!advice.empty()) {
    const auto known = std::ranges::find_if(kWordings, [&](const Wording& one) { return beginsAdvice(advice, one); });
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(advice, isWordByte) - advice.begin());
    const std::size_t length = known != kWordings.end() ? known->glsl.size() : std::max<std::size_t>(word, 1);
    text += known != kWordings.end() ? known->in(notation) : advice.substr(0, length);
    advice.remove_prefix(length);
  }
  return text;
}

}  // namespace fragstep
