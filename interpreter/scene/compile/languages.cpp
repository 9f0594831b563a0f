#include "interpreter/scene/compile/languages.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/system/read_file.h"

namespace fragstep {
namespace {

constexpr auto kLanguageExtensions = std::to_array<std::pair<std::string_view, SourceLanguage>>({
    {".sksl", SourceLanguage::Sksl},
    {".agsl", SourceLanguage::Sksl},
    {".rts", SourceLanguage::Sksl},
    {".rtcf", SourceLanguage::Sksl},
    {".rtb", SourceLanguage::Sksl},
    {".spv", SourceLanguage::Spirv},
    {".hlsl", SourceLanguage::Hlsl},
    {".slang", SourceLanguage::Slang},
    {".wgsl", SourceLanguage::Wgsl},
    {".glsl", SourceLanguage::Glsl},
    {".frag", SourceLanguage::Glsl},
    {".fs", SourceLanguage::Glsl},
    {".fsh", SourceLanguage::Glsl},
});

bool lacksAny(const Survey& survey, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return survey.lacks(name); });
}

}  // namespace

bool startsLikeSpirv(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

SourceLanguage languageOfName(const std::string& name) {
  const std::string extension = extensionOf(name);
  for (const auto& [known, language] : kLanguageExtensions) {
    if (extension == known) return language;
  }
  return SourceLanguage::Detect;
}

SourceLanguage detectLanguage(const SourceFile& file, const Survey& survey) {
  const SourceLanguage hint = languageOfName(file.name);
  const Survey::Function* main = survey.function("main");
  const bool returnsColour =
      main != nullptr && (main->returnType == "half4" || main->returnType == "float4" || main->returnType == "vec4");
  if (hint == SourceLanguage::Slang || hint == SourceLanguage::Wgsl) return hint;
  if (survey.mentions("fn") && file.text.find("@fragment") != std::string::npos) return SourceLanguage::Wgsl;
  if (lacksAny(survey, {"SV_Target", "SV_TARGET", "SV_Target0", "SV_TARGET0", "SV_Position", "SV_POSITION"})) {
    return SourceLanguage::Hlsl;
  }
  if (returnsColour && main->parameters > 0 && hint != SourceLanguage::Hlsl) return SourceLanguage::Sksl;
  const bool glslEntry = main != nullptr
                             ? main->returnType == "void" && lacksAny(survey, {"gl_FragCoord", "gl_FragColor"})
                             : survey.function("mainImage") != nullptr;
  if (glslEntry) return SourceLanguage::Glsl;
  if (hint == SourceLanguage::Sksl || hint == SourceLanguage::Hlsl) return hint;
  return hint == SourceLanguage::Detect && lacksAny(survey, {"half4"}) ? SourceLanguage::Sksl : SourceLanguage::Glsl;
}

}  // namespace fragstep
