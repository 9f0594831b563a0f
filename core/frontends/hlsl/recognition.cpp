#include "core/frontends/hlsl/recognition.h"

#include <algorithm>
#include <string>

#include "core/support/typed_text.h"

namespace fragstep::hlsl {

namespace {

bool isSystemValue(const std::string& word) {
  const std::string lower = lowerCase(word);
  return lower.starts_with("sv_target") || lower == "sv_position" || lower.starts_with("sv_depth") ||
         lower == "sv_vertexid";
}

// As in `float4 f(...) : COLOR0`. Godot has some of these words as built-ins.
bool hasUsualSemantic(const TextSample& sample) {
  if (!sample.survey.lacksAny({"float3", "float4", "half4"})) return false;
  return sample.survey.lacksAny({"COLOR", "COLOR0", "POSITION", "POSITION0", "TEXCOORD", "TEXCOORD0"}) &&
         !sample.survey.mentions("shader_type");
}

}  // namespace

int detect(const TextSample& sample) {
  const Survey& survey = sample.survey;
  const auto isLackedSystemValue = [&](const std::string& word) {
    return word.size() > 3 && word[2] == '_' && isSystemValue(word) && survey.lacks(word);
  };
  if (std::ranges::any_of(survey.mentioned, isLackedSystemValue) || hasUsualSemantic(sample) ||
      survey.lacksAny({"cbuffer", "SamplerState", "ConstantBuffer", "StructuredBuffer"})) {
    return evidence::kOwnSyntax;
  }
  if (sample.named != Language::Hlsl) return evidence::kNone;
  // `float4 main(float2 p)` begins an SkSL shader too, so the extension decides.
  const Survey::Function* main = survey.function("main");
  return main != nullptr && main->returnType != "void" ? evidence::kOwnSyntax : evidence::kExtension;
}

// Slang's words are among these.
const Vocabulary& vocabulary() {
  static const Vocabulary kWords{
      .keywords =
          "cbuffer centroid class column_major do enum extension extern groupshared import in inline inout interface "
          "let linear namespace nointerpolation noperspective out packoffset precise register row_major shared snorm "
          "static tbuffer template this typedef typename uniform unorm unsigned var volatile",
      .types =
          "void vector matrix dword sampler samplerCUBE Buffer ByteAddressBuffer ConstantBuffer ParameterBlock "
          "SamplerComparisonState StructuredBuffer bool1 int1 uint1 float1 half1",
      .sizedTypes = "bool int uint float half double min16float min10float min16int min12int min16uint",
      .typePrefixes = {"Texture1D", "float1x", "float2x1", "float3x1", "float4x1"},
      .builtIns =
          "abs acos all and any asfloat asin asint assert asuint atan atan2 ceil clamp clip cos cosh countbits cross "
          "D3DCOLORtoUBYTE4 ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot dst exp "
          "exp2 f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fmod frac frexp fwidth isfinite isinf "
          "isnan ldexp length lerp lit log log10 log2 mad max min modf mul normalize or pow printf radians rcp reflect "
          "refract reversebits round rsqrt saturate select sign sin sincos sinh smoothstep sqrt step tan tanh tex1D "
          "tex2D tex2Dbias tex2Dgrad tex2Dlod tex2Dproj tex3D tex3Dlod texCUBE texCUBElod transpose trunc "
          "CalculateLevelOfDetail Gather GatherAlpha GatherBlue GatherCmp GatherGreen GatherRed GetDimensions Load "
          "Sample SampleBias SampleCmp SampleCmpLevelZero SampleGrad SampleLevel",
      .hasGlslBuiltIns = false,
      .extensions = {".hlsl", ".hlsli", ".fx", ".fxh", ".slang"}};
  return kWords;
}

LanguageTraits languageTraits() {
  return {.language = Language::Hlsl,
          .title = "HLSL",
          .extensions = {".hlsl", ".hlsli", ".fx"},
          .vocabulary = &vocabulary(),
          .stages = {ir::Stage::Vertex, ir::Stage::Fragment},
          .notation = ir::Notation::Hlsl,
          .hasOutsideCompiler = true,
          .recordsSymbols = true};
}

}  // namespace fragstep::hlsl
